import { formatPath } from "../../../base/index.ts";
import { parseReference } from "../../../config/index.ts";
import type { ResourceChange } from "../../../plans/index.ts";
import { formatKey } from "../../../state/index.ts";
import { asCode, keyOf, type Expression, type Traversal } from "../../../syntax/index.ts";
import { numToDouble, sameValue, valueAt } from "../../../values/index.ts";
import type { ResourceNode } from "../graph/node.ts";
import { checkAttributes } from "../walk/check-references.ts";
import type { EvalContext } from "../walk/eval-context.ts";
import type { Changes } from "./changes.ts";
import type { ResourceInstance } from "./instance.ts";

/** The first entry of `replace_triggered_by` whose resource, instance or attribute changes in this plan. */
export function findTrigger(
  { node, evalContext }: ResourceInstance,
  changes: Changes,
): ResourceChange["triggeredBy"] | "failed" {
  for (const expression of node.resource.lifecycle.replaceTriggeredBy) {
    const traversal = withKeys(asCode(expression), evalContext);
    const found = traversal ? changeNamedBy(traversal, evalContext, changes) : "failed";
    if (found) return found === "failed" ? found : { address: found.address, range: expression.range };
  }
  return undefined;
}

function changeNamedBy(
  traversal: Traversal,
  evalContext: EvalContext,
  changes: Changes,
): { address: string } | "failed" | undefined {
  const { walk, module } = evalContext;
  const reference = parseReference(traversal);
  const target =
    reference.kind === "resource"
      ? (module.node.members.get(reference.address) as ResourceNode | undefined)
      : undefined;
  if (!target || reference.kind === "invalid") {
    walk.refuse(
      "Reference to undeclared resource",
      "replace_triggered_by must name a resource of this module.",
      traversal.range,
    );
    return "failed";
  }
  const { rest } = reference;
  const keyed = rest[0]?.kind === "index";
  const key = keyed ? keyOf(rest[0]!) : undefined;
  const planned = changes.of(target, module);
  const named = rest.length === 0 ? [...planned.values()] : [planned.get(key) ?? []].flat();
  walk.work.budget.spend(named.length >> 3);
  if (named.length === 0) {
    const place = module.parent ? module.prefix.slice(0, -1) : "the root module";
    walk.refuse(
      `no change found for ${reference.address}${formatKey(key)} in ${place}`,
      "replace_triggered_by names an instance that does not exist.",
    );
    return "failed";
  }
  const changed = named.find(({ action }) => action === "update" || action.includes("-then-"));
  const steps = rest.slice(keyed ? 1 : 0);
  if (!changed || steps.length === 0) return changed;
  if (!walk.report(checkAttributes(target, steps, evalContext))) return "failed";
  const path = steps.map(keyOf);
  const [before, after] = [valueAt(changed.before, path), valueAt(changed.after, path)];
  const same = before && after ? sameValue(before, after) : before === after;
  return same ? undefined : { address: `${changed.address}.${formatPath(path)}` };
}

/** The address with `count.index` and `each.key` filled in. */
function withKeys(expression: Expression, evalContext: EvalContext): Traversal | undefined {
  if (expression.kind === "traversal") return expression;
  if (expression.kind !== "relative" && expression.kind !== "index") return undefined;
  const start = withKeys(expression.kind === "index" ? expression.collection : expression.source, evalContext);
  const { range } = expression;
  if (!start || expression.kind === "relative")
    return (
      start && { ...start, range, steps: [...start.steps, ...(expression.kind === "relative" ? expression.steps : [])] }
    );
  const value = evalContext.evaluate(expression.key);
  if (value?.kind !== "string" && value?.kind !== "number") return undefined;
  const key =
    value.kind === "string"
      ? ({ kind: "string", value: value.value, range } as const)
      : ({ kind: "number", text: String(numToDouble(value.value)), range } as const);
  return { ...start, range, steps: [...start.steps, { kind: "index", key, range: expression.bracketRange }] };
}
