import type { Path } from "../base/index.ts";
import type { Value } from "../values/index.ts";
import type { InstanceAddress } from "./address.ts";

/** One remote object, as a state records it. */
export interface StoredObject {
  readonly instance: InstanceAddress;
  /** The provider's source address, and the alias of the configuration that manages it. */
  readonly provider: string;
  readonly alias?: string;
  /** Its key, if OpenTofu repeats that configuration. */
  readonly providerKey?: string;
  /** The module that holds that configuration, as in `module.a.`; absent for the root. */
  readonly configuredIn?: string;
  /** Parsed JSON. Only a schema can tell its lists from its sets. */
  readonly attributes: unknown;
  /** The attributes are flat keys such as `tags.%`, as up to 0.11. */
  readonly flat?: boolean;
  /** They are from `terraform show -json`, which leaves out the type of a value that may have any. */
  readonly untyped?: boolean;
  readonly sensitive: readonly Path[];
  /** The same as terraform.tfstate has them, where each step says whether it leads into an object or a map. */
  readonly sensitiveSteps?: unknown;
  readonly schemaVersion: number;
  readonly tainted?: boolean;
  /** The key of an object that was replaced but is not destroyed yet. */
  readonly deposed?: string;
  readonly dependencies: readonly string[];
  readonly createBeforeDestroy?: boolean;
  /** Its address in the file, if this plan moves it. */
  readonly movedFrom?: string;
}

export interface StoredOutput {
  readonly value: Value;
  readonly sensitive: boolean;
}

export interface State {
  readonly serial: number;
  readonly lineage: string;
  /** The release that the file names as its writer. */
  readonly writtenBy?: string;
  readonly objects: readonly StoredObject[];
  readonly outputs: ReadonlyMap<string, StoredOutput>;
}

export const EMPTY_STATE: State = {
  serial: 0,
  lineage: "00000000-0000-4000-8000-000000000000",
  objects: [],
  outputs: new Map(),
};
