import { pathTo, samePath, type Path } from "../../base/index.ts";
import { isNestedBlock, memberOf, type Block, type Member, type Nesting } from "../../schema/index.ts";
import { isWhollyKnown, nullValue, sameValue, unknownValue, withOrigin, type Value } from "../../values/index.ts";
import { get, mapParts, withAttributes } from "../access.ts";
import type { ResourceDiff, Resource } from "../model.ts";
import type { Call, Planned, Problem } from "../provider.ts";
import { replacedInProbes } from "../rules/replacement.ts";
import { suppressor } from "../rules/text.ts";
import { filledValue } from "../setting.ts";

type PlanCall = Call & { readonly prior: Value; readonly proposed: Value };

/** One member of a body, with what the configuration and the state have in its place. */
interface Spot {
  readonly member: Member;
  readonly config: Value;
  readonly prior: Value;
  readonly path: Path;
}

/**
 * A plan by the plugin framework: defaults first; then, if anything differs from the state, every computed attribute
 * that is not configured becomes unknown; then each attribute's plan modifiers, and last the resource's own.
 */
export function planFramework(resource: Resource, call: PlanCall): Planned {
  const { config, prior, address } = call;
  const creating = prior.kind === "null";
  const requiresReplace: Path[] = [];
  const pass = (value: Value, visit: (planned: Value, spot: Spot) => Value): Value =>
    visitBody(resource.schema.block, value, config, prior, [], visit);

  let planned = pass(call.proposed, (value, { member, config: written }) => {
    if ("writeOnly" in member && member.writeOnly) return nullValue(value.type);
    return written.kind === "null" && member.default
      ? withOrigin(member.default, { source: "default", instance: address })
      : value;
  });
  const differs = creating || !sameValue(planned, prior);
  planned = pass(planned, (value, spot) => {
    const { member, path } = spot;
    const filled = creating && spot.config.kind === "null" && member.filled;
    const modified =
      (filled && filledValue(filled, String(path.at(-1)), value.type, { resource, ...call })) ||
      modify(differs && isLeftToProvider(spot) ? unknownValue(value.type) : value, spot, creating);
    if (!creating && replaces(modified, spot, resource, call)) requiresReplace.push(path);
    return modified.kind === "unknown" && !modified.cause
      ? { ...modified, cause: { reason: "computed", address, path } }
      : modified;
  });

  const problems: Problem[] = [];
  const set = (name: string, value: Value): void => {
    planned = withAttributes(planned, [[name, value]]);
  };
  const diff: ResourceDiff = {
    setup: resource.setup,
    schema: resource.schema,
    creating,
    config,
    work: call.work,
    has: (name) => memberOf(resource.schema.block, name) !== undefined,
    before: (name) => get(prior, name),
    after: (name) => get(planned, name),
    changed: (name) => !isSame(get(planned, name), get(prior, name)),
    set,
    setUnknown: (name) =>
      set(name, unknownValue(get(planned, name).type, { reason: "computed", address, path: [name] })),
    replace(path) {
      if (!requiresReplace.some((other) => samePath(other, path))) requiresReplace.push(path);
    },
    fail: (title) => void problems.push({ severity: "error", title, detail: "" }),
  };
  for (const [name, { invalidates }] of creating ? [] : resource.schema.block.attributes) {
    if (!invalidates || !diff.changed(name)) continue;
    for (const other of invalidates) if (get(config, other).kind === "null") diff.setUnknown(other);
  }
  for (const entry of resource.entries) entry.customizeDiff?.(diff);
  return { planned, requiresReplace: creating ? [] : requiresReplace, problems, legacy: false };
}

function isSame(a: Value, b: Value): boolean {
  return isWhollyKnown(a) && sameValue(a, b);
}

function isLeftToProvider({ member, config }: Spot): boolean {
  return member.computed === true && !isNestedBlock(member) && config.kind === "null" && !member.default;
}

/** In an update, UseStateForUnknown takes the state's null even for a member of a block that is new. */
function modify(planned: Value, { member, config, prior }: Spot, creating: boolean): Value {
  if (planned.kind === "unknown" && config.kind !== "unknown" && member.useStateForUnknown && !creating) {
    return prior.kind === "null" && member.useStateForUnknown === "non-null" ? planned : prior;
  }
  if (!member.suppress || planned.kind !== "string" || prior.kind !== "string") return planned;
  const place = { key: "", unset: config.kind === "null", creating: false, top: () => "", sibling: () => "" };
  return suppressor(member.suppress, false)(prior.value, planned.value, place) ? prior : planned;
}

function replaces(after: Value, { member, config, prior, path }: Spot, resource: Resource, { work }: Call): boolean {
  if (!(member.forcesReplacement ?? member.replacesIf) || isSame(after, prior)) return false;
  if (member.forcesReplacement) return true;
  if (member.replacesIf === "configured") return config.kind !== "null";
  const name = path.filter((step) => typeof step === "string").join(".");
  return replacedInProbes({ member, name, before: prior, after }, resource, work);
}

/** Visits the members within a member before the member itself. Elements of a set are paired by position. */
function visitBody(
  block: Block,
  object: Value,
  config: Value,
  prior: Value,
  parent: Path,
  visit: (planned: Value, spot: Spot) => Value,
): Value {
  return mapParts(object, (value, name) => {
    const member = memberOf(block, name as string);
    if (!member) return value;
    const spot = {
      member,
      config: get(config, name),
      prior: get(prior, name),
      path: pathTo(parent, name),
    };
    const nested: { nesting: Nesting; block: Block } | undefined = isNestedBlock(member) ? member : member.nested;
    if (!nested || spot.config.kind === "null") return visit(value, spot);
    const inner =
      nested.nesting === "single" || nested.nesting === "group"
        ? visitBody(nested.block, value, spot.config, spot.prior, spot.path, visit)
        : mapParts(value, (element, step) =>
            visitBody(
              nested.block,
              element,
              get(spot.config, step),
              get(spot.prior, step),
              pathTo(spot.path, step),
              visit,
            ),
          );
    return visit(inner, spot);
  });
}
