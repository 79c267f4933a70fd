import type { PathStep } from "../../base/index.ts";
import type { Step } from "../../syntax/index.ts";

/** The name, key or index that a step of a traversal asks for. No value has the one given for `[true]` or `[null]`. */
export function keyOf(step: Step): PathStep {
  if (step.kind === "attribute") return step.name;
  return step.key.kind === "string" ? step.key.value : step.key.kind === "number" ? Number(step.key.text) : Number.NaN;
}
