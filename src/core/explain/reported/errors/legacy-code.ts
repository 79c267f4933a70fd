import type { Operands } from "../../../base/index.ts";
import { isInDownloadedModule, type Context, type Meaning } from "./meaning.ts";

// Terraform 0.12 refuses much that 0.11 let pass, with errors that say nothing of releases.

/** From 0.12 on, nobody writes a whole argument as one interpolation. */
function isInStyleOf011({ source = "" }: Operands): boolean {
  return /^\s*[\w-]+\s*=\s*\[?\s*"\$\{(?:[^{}]|\$\{[^{}]*\})*\}"\s*\]?\s*$/.test(source);
}

/** What Terraform 0.11 let pass, for the errors that 0.12 gives in its place. */
const LENIENCY = new Map(
  Object.entries({
    "argument-type": "flattened a list inside a list, and converted loosely between types",
    "variable-type": "flattened a list inside a list, and took a type for no more than list, map or string",
    "operand-type": "converted freely between strings, numbers and bools",
    "function-refused": "flattened a list inside a list, and converted freely between strings, numbers and bools",
    "conditional-types": "converted both results to strings",
    "index-out-of-range": "divided whole numbers without a remainder, and did not fail an output while planning",
    "set-indexed": "let a set be indexed like a list",
    "no-attributes": "read a resource with count = 1 without an index",
    "missing-instance-key": "read a resource with count = 1 without an index",
    "block-as-argument": "took a block and an argument for the same",
    "argument-as-block": "took a block and an argument for the same",
  }),
);

/** Adds that the code is written for 0.11, where the thread or the style of a published module's line says so. */
export function withLegacyOrigin(meaning: Meaning, { error, blamed }: Context): Meaning {
  const { code = "", operands = {} } = error;
  const leniency = LENIENCY.get(code);
  if (!leniency || meaning.cause.includes("0.11")) return meaning;
  const isTold = blamed === "code for 0.11";
  if (!isTold && !(isInStyleOf011(operands) && isInDownloadedModule(operands))) return meaning;
  return {
    ...meaning,
    cause: `${meaning.cause.trim()} ${isTold ? "By what the thread says" : "By the style of this line"}, the code is written for Terraform 0.11, which ${leniency}.`,
    advice: `${meaning.advice ?? ""} For a module, use a release that is written for 0.12 or later.`.trim(),
  };
}
