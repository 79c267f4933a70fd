import { EMPTY_BLOCK } from "../../schema/index.ts";
import { isWhollyKnown, type Value } from "../../values/index.ts";
import type { ResourceChange } from "../plan.ts";
import { readAddress } from "./address.ts";
import { NOTHING } from "./printed.ts";

/** Something that was read from the lines before `end`. */
export interface Found<T> {
  readonly found: T;
  readonly end: number;
}

type Facts = Omit<ResourceChange, "instance" | "provider" | "schema">;

/** A change that was read from text. It has no schema, and its values hold only what was printed. */
export function printedChange(facts: Facts): ResourceChange {
  const instance = readAddress(facts.address);
  const unless = (absent: boolean, value: Value): Value => (absent ? NOTHING : value);
  return {
    ...facts,
    instance,
    provider: instance.type.split("_")[0]!,
    schema: EMPTY_BLOCK,
    before: unless(facts.action === "create" || (facts.action === "read" && !isWhollyKnown(facts.after)), facts.before),
    after: unless(facts.action === "delete" || facts.action === "forget", facts.after),
  };
}
