import type { HilValue } from "../../functions/hil/index.ts";
import type { Host } from "../../functions/index.ts";
import type { Traversal } from "../../syntax/index.ts";

export interface HilScope {
  readonly host: Host;
  /** The full address of what is being evaluated, for origins. */
  readonly instance: string;
  /** It may throw a `Failure`. */
  read(traversal: Traversal): ReferenceValue;
}

/** What a reference gives, and the address that an unknown's cause names. */
export interface ReferenceValue {
  readonly value: HilValue;
  readonly address: string;
}
