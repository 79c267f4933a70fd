import { recorded } from "../releases/index.ts";
import { get } from "./access.ts";
import type { Draft, Entry } from "./model.ts";

/** `number` is the old name of `numeric`, and each follows the other. */
function planDigits(draft: Draft): void {
  const given = [get(draft.config, "numeric"), get(draft.config, "number")].find(({ kind }) => kind !== "null");
  if (given) for (const name of ["number", "numeric"]) draft.set(name, given);
}

export const RANDOM_STRINGS: Entry = {
  types: ["random_string", "random_password"],
  from: "3.3.0",
  evidence: recorded("random 3.9.0"),
  plan: planDigits,
};
