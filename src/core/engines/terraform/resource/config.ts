import { error, type Diagnostic, type Path } from "../../../base/index.ts";
import { placeOf } from "../../../evaluate/index.ts";
import { memberAt, type Block } from "../../../schema/index.ts";
import { hasMark, holdsMark, visitDeep, type Value } from "../../../values/index.ts";
import { holds, POSTCONDITION, PRECONDITION } from "../walk/conditions.ts";
import { payForInstance } from "./cost.ts";
import type { ResourceInstance } from "./instance.ts";
import type { Model } from "./model.ts";

/** The configuration, if its preconditions hold. */
export function configOf(resourceInstance: ResourceInstance): Value | undefined {
  return holds(resourceInstance.node.resource.lifecycle.preconditions, PRECONDITION, resourceInstance.evalContext)
    ? evaluateConfig(resourceInstance)
    : undefined;
}

export function meetsPostconditions({ node, evalContext }: ResourceInstance, value: Value): boolean {
  const { postconditions } = node.resource.lifecycle;
  return (
    postconditions.length === 0 || holds(postconditions, POSTCONDITION, evalContext.with({ self: { node, value } }))
  );
}

/** The resource's arguments and blocks. Undefined after an error. */
export function evaluateConfig(resourceInstance: ResourceInstance): Value | undefined {
  const { walk, node, model, evalContext } = resourceInstance;
  const config = evalContext.evaluateBody(node.resource.body, model.block, model.soften);
  if (config) payForInstance(config, model.block, walk.work.budget, !walk.validating);
  if (!config || node.resource.mode === "ephemeral" || !holdsMark(config, "ephemeral")) return config;
  const title = walk.project.release.does("ownEphemeralErrors")
    ? "Ephemeral value used in non-ephemeral context"
    : "Invalid use of ephemeral value";
  const misplaced: Diagnostic[] = [];
  visitDeep(config, (part, path) => {
    if (isWriteOnly(model, path)) return false;
    if (!hasMark(part, "ephemeral")) return true;
    const detail =
      "This argument is saved in the state, so it cannot take an ephemeral value. Only write-only arguments can.";
    misplaced.push({
      ...error(title, detail, placeOf(node.resource.body, toArgument(model.block, path))),
      address: resourceInstance.address,
    });
    return false;
  });
  return walk.report(misplaced) ? config : undefined;
}

/** The start of a path, up to the argument that it leads into. */
function toArgument(schema: Block, path: Path): Path {
  const end = path.findIndex((_, index) => "type" in (memberAt(schema, path.slice(0, index + 1)) ?? {}));
  return end < 0 ? path : path.slice(0, end + 1);
}

/** Without a schema, the providers' habit of ending such names in `_wo` is all there is to go by. */
export function isWriteOnly({ block, inferred }: Model, path: Path): boolean {
  const member = memberAt(block, path);
  return inferred
    ? String(path.at(-1)).endsWith("_wo")
    : member !== undefined && "writeOnly" in member && Boolean(member.writeOnly);
}
