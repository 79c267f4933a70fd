import type { Range } from "../../base/index.ts";
import type { Mark } from "../../values/index.ts";

/** Terraform 0.11 gives up on a whole block at its first error. The walk catches this and names the block. */
export class Failure extends Error {
  /** Our own explanation; the message is Terraform's. */
  readonly detail: string;
  readonly range: Range | undefined;
  /** Those of the values that the failed expression read. */
  marks: readonly Mark[] | undefined;
  unsupported = false;

  constructor(message: string, detail: string, range: Range | undefined) {
    super(message);
    this.detail = detail;
    this.range = range;
  }
}
