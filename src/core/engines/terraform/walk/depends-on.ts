import { parseReference } from "../../../config/index.ts";
import type { Traversal } from "../../../syntax/index.ts";
import type { EvalContext } from "./eval-context.ts";

/** `depends_on` names whole things: a resource or an instance, a module or one of its outputs. */
export function checkDependsOn(traversals: readonly Traversal[], evalContext: EvalContext): void {
  for (const traversal of traversals) {
    const reference = parseReference(traversal);
    const steps = reference.kind === "invalid" ? [] : reference.rest;
    const named = reference.kind === "resource" || reference.kind === "module";
    const extra = steps[(named && steps[0]?.kind === "index" ? 1 : 0) + (reference.kind === "module" ? 1 : 0)];
    if (extra)
      evalContext.walk.refuse(
        "Invalid depends_on reference",
        "depends_on takes whole objects. Leave out the attribute.",
        extra.range,
      );
    else evalContext.refersWell(() => [traversal]);
  }
}
