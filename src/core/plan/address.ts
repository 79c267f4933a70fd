import { goQuote } from "../base/index.ts";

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
