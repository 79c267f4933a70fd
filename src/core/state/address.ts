import { compareText, goQuote } from "../base/index.ts";

/** An index from `count`, a key from `for_each`, or nothing. */
export type InstanceKey = number | string | undefined;

export interface ModuleStep {
  readonly name: string;
  readonly key?: InstanceKey;
}

export interface InstanceAddress {
  readonly module: readonly ModuleStep[];
  readonly mode: "managed" | "data" | "ephemeral";
  readonly type: string;
  readonly name: string;
  readonly key?: InstanceKey;
}

export function formatKey(key: InstanceKey): string {
  if (key === undefined) return "";
  return `[${typeof key === "number" ? key : goQuote(key).replaceAll(/([$%])\{/g, "$1$1{")}]`;
}

export function formatModule(module: readonly ModuleStep[]): string {
  return module.map((step) => `module.${step.name}${formatKey(step.key)}`).join(".");
}

export function formatAddress({ module, mode, type, name, key }: InstanceAddress): string {
  const prefix = (module.length > 0 ? `${formatModule(module)}.` : "") + (mode === "managed" ? "" : `${mode}.`);
  return `${prefix}${type}.${name}${formatKey(key)}`;
}

/** The resource as it is declared: no key on it, nor on any module. */
export function declaredAddress({ module, mode, type, name }: InstanceAddress): string {
  return formatAddress({ module: module.map((step) => ({ name: step.name })), mode, type, name });
}

/** The order of a printed plan: shallow modules first, data sources before resources, and indexes by number. */
export function compareAddresses(a: InstanceAddress, b: InstanceAddress): number {
  if (a.module.length !== b.module.length) return a.module.length - b.module.length;
  for (let depth = 0; depth < a.module.length; depth++) {
    const step = a.module[depth]!;
    const other = b.module[depth]!;
    const order = compareText(step.name, other.name) || compareKeys(step.key, other.key);
    if (order !== 0) return order;
  }
  return (
    compareText(a.mode, b.mode) ||
    compareText(a.type, b.type) ||
    compareText(a.name, b.name) ||
    compareKeys(a.key, b.key)
  );
}

function compareKeys(a: InstanceKey, b: InstanceKey): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (typeof a === "string" && typeof b === "string") return compareText(a, b);
  const rank = (key: InstanceKey): number => (key === undefined ? 0 : typeof key === "number" ? 1 : 2);
  return rank(a) - rank(b);
}
