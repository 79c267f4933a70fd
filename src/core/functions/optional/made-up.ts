import type { Assumption } from "../../base/index.ts";
import { STRING, stringValue, unknownValue, withMarks, type Value } from "../../values/index.ts";
import type { Caller } from "../builtin.ts";

/** A text that depends on the machine or the moment, and so has to be assumed. */
export function assumedText(text: string, assumption: Assumption, { work, origin }: Caller): Value {
  work.assume({ ...assumption, range: origin.range });
  return withMarks(stringValue(text), [`assumed:${assumption.id}`]);
}

/** An impure function is unknown until apply, and there gives a made-up result that is the same in every run. */
export function duringApply(name: string, { work, origin }: Caller, make: () => string): Value {
  if (work.site.phase !== "apply")
    return unknownValue(STRING, { reason: "impure", address: name, range: origin.range });
  return stringValue(make());
}
