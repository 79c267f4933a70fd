import type { Range } from "../base/index.ts";
import type { ResourceMode } from "./module.ts";

export type InstanceKey = string | number;

/** A module call or a resource, or an instance of one, relative to the module that names it. */
export interface Target {
  readonly modules: readonly { readonly name: string; readonly key?: InstanceKey }[];
  /** Without it, the target is the last of `modules`. */
  readonly resource?: {
    readonly mode: ResourceMode;
    readonly type: string;
    readonly name: string;
    readonly key?: InstanceKey;
  };
  readonly range: Range;
}

export function resourceAddress(mode: ResourceMode, type: string, name: string): string {
  return mode === "managed" ? `${type}.${name}` : `${mode}.${type}.${name}`;
}
