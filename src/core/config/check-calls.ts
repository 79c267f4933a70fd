import type { Range } from "../base/index.ts";
import { isConfigured } from "./check-providers.ts";
import { layout, readBody } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Module, ModuleCall, ModuleTree } from "./module.ts";
import { providerKey, providerSource } from "./provider.ts";

/** Holds a call's arguments against the variables of the module that it calls. */
export function checkArguments(loading: Loading, call: ModuleCall, child: Module): void {
  const members = [...child.variables.values()].map(
    ({ name, default: fallback }) => [name, { required: !fallback }] as const,
  );
  readBody(loading, call.body, { ...layout({}), attributes: new Map(members) });
}

/** `repeated` is the place of the count, for_each or depends_on under which this module stands, if any. */
export function checkNesting(loading: Loading, { module, children }: ModuleTree, repeated?: Range): void {
  for (const [name, child] of children) {
    const call = module.calls.get(name)!;
    const cause = (call.count ?? call.forEach ?? call.enabled ?? call.dependsOn[0])?.range ?? repeated;
    const configured = [...child.module.providers.values()].filter(isConfigured).map(providerKey);
    if (cause && configured.length > 0) {
      const detail = `Module "${name}" has a provider block of its own. Move that to the root module, and pass it in.`;
      const others = loading.release.does("enabledArgument") ? "enabled and depends_on" : "and depends_on";
      loading.error(`Module is incompatible with count, for_each, ${others}`, detail, cause);
    }
    const passesAny = call.providers.length > 0 || aliasesOf(child.module).length > 0;
    if (passesAny && loading.release.does("checksPassedProviders"))
      checkPassed(loading, module, call, child.module, configured);
    const [firstImport] = child.module.imports;
    if (firstImport && !loading.release.does("skipsModuleChecks"))
      loading.error("Invalid import configuration", "Only the root module can import.", firstImport.range);
    checkNesting(loading, child, cause);
  }
}

function aliasesOf(module: Module): string[] {
  return [...module.requiredProviders.values()].flatMap(({ aliases }) => aliases.map(providerKey));
}

function checkPassed(
  loading: Loading,
  parent: Module,
  call: ModuleCall,
  child: Module,
  configured: readonly string[],
): void {
  const passed = call.providers.map(({ inChild }) => providerKey(inChild));
  for (const alias of aliasesOf(child)) {
    if (passed.includes(alias) || configured.includes(alias)) continue;
    loading.error(
      "Missing required provider configuration",
      `Pass ${alias} in this module's providers argument.`,
      call.range,
    );
  }
  for (const { inChild, inParent } of call.providers) {
    const key = providerKey(inChild);
    const [wanted, given] = [providerSource(child, inChild.name), providerSource(parent, inParent.name)];
    if (configured.includes(key)) {
      loading.error("Cannot override provider configuration", `The module configures ${key} itself.`, inChild.range);
    } else if (wanted !== given && (inChild.name === inParent.name || child.requiredProviders.has(inChild.name))) {
      const detail = `The module means ${wanted} by "${inChild.name}", and is given ${given}. Name the source in its required_providers.`;
      loading.error("Provider type mismatch", detail, inParent.range);
    }
  }
}
