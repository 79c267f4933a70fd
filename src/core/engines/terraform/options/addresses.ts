import { error, type Diagnostic } from "../../../base/index.ts";
import { parseTarget, type Target } from "../../../config/index.ts";
import type { PlanOptions } from "../../../plans/index.ts";
import type { Release } from "../../../releases/index.ts";
import { formatAddress, type InstanceAddress } from "../../../state/index.ts";
import { parseExpression } from "../../../syntax/index.ts";

/** The addresses that `-target` and `-replace` name. */
export interface AddressFlags {
  readonly targets: readonly Target[];
  readonly replace: readonly InstanceAddress[];
  readonly diagnostics: readonly Diagnostic[];
}

export function addressFrom(text: string): Target | undefined {
  const { tree, diagnostics } = parseExpression("", text);
  return diagnostics.length === 0 && tree.kind === "traversal" ? parseTarget(tree) : undefined;
}

export function readAddressFlags({ targets = [], replace = [], destroy }: PlanOptions, release: Release): AddressFlags {
  const diagnostics: Diagnostic[] = [];
  const refuse = (title: string, detail: string): [] => (diagnostics.push(error(title, detail)), []);
  const keys = 'A key in brackets needs its quotes, as in a.b["key"], and a shell must be kept from removing them.';
  const readTarget = (text: string): Target | [] =>
    addressFrom(text) ??
    refuse(`Invalid target ${JSON.stringify(text)}`, `Name a resource, an instance or a module. ${keys}`);
  const readReplace = (text: string): InstanceAddress | [] => {
    const { modules = [], resource } = addressFrom(text) ?? {};
    if (!release.does("replaceFlag"))
      return refuse("flag provided but not defined: -replace", "In this release, taint the object instead.");
    if (resource?.mode === "managed") return { module: modules, ...resource };
    return refuse(
      `Invalid force-replace address ${JSON.stringify(text)}`,
      `Name one instance of a resource block. ${keys}`,
    );
  };
  const read = { targets: targets.flatMap(readTarget), replace: replace.flatMap(readReplace) };
  if (destroy && diagnostics.length === 0 && replace.length > 0)
    refuse("Unsupported plan mode", "A plan that destroys everything has nothing to replace.");
  return { ...read, diagnostics };
}

/** Whether a target takes in an instance. Only its last step may leave a key out to mean all of them. */
export function contains({ modules, resource }: Target, address: InstanceAddress): boolean {
  if (resource) {
    const key = resource.key ?? address.key;
    return formatAddress({ module: modules, ...resource, key }) === formatAddress(address);
  }
  return modules.every(({ name, key }, depth) => {
    const step = address.module[depth];
    return step?.name === name && (step.key === key || (key === undefined && depth === modules.length - 1));
  });
}

/** The same question about a resource block, whatever the keys. */
export function containsBlock({ modules, resource }: Target, declared: string): boolean {
  const prefix = modules.map(({ name }) => `module.${name}.`).join("");
  if (!resource) return declared.startsWith(prefix);
  return declared === prefix + formatAddress({ ...resource, module: [], key: undefined });
}
