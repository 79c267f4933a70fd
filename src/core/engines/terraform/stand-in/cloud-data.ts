import { isNestedBlock, memberOf, nestedBlockType } from "../../../schema/index.ts";
import { isRecord, isSequence, keyedPartsOf, partAt, sameValue, withMarks, type Value } from "../../../values/index.ts";
import type { DataResult } from "../resource/changes.ts";
import type { ResourceInstance } from "../resource/instance.ts";
import { priorValue } from "../resource/prior.ts";
import { rebuilt } from "../resource/rebuild.ts";

/** What a data source that needs the cloud returns: the user's values, then those in the state, then made-up ones. */
export function cloudResult(
  { walk, node, model, address }: ResourceInstance,
  config: Value,
): Pick<DataResult, "value" | "madeUp"> {
  const { priorState, usage } = walk.project;
  const { type: owner, range } = node.resource;
  const stored = priorState.at(address);
  const saved = stored && priorValue(walk, stored, model);
  const current = saved !== undefined && agrees(config, saved);
  const used = usage.ofInstance(node);
  const source = !saved
    ? "is a stand-in"
    : current
      ? "is taken from the state"
      : "is taken from the state, where other arguments gave it";
  if (used.escapes || used.attributes.size === 0) {
    walk.work.assume({ id: address, text: `${address} needs the cloud, so what it returns ${source}.`, range });
  }

  const value = rebuilt(config, (written, step) => {
    const name = String(step);
    const member = memberOf(model.block, name)!;
    if (!isUnset(written) || !member.computed) return written;
    const id = `${address}.${name}`;
    const shape = used.attributes.get(name);
    const before = saved && partAt(saved, name);
    const guess =
      before && (before.kind !== "null" || !model.inferred)
        ? withMarks(before, current ? undefined : [`assumed:${id}`])
        : undefined;
    const type = isNestedBlock(member) ? nestedBlockType(member) : member.type;
    return walk.standIns.value({
      id,
      name,
      owner,
      type,
      shape,
      guess,
      range,
      text: shape && `${id} needs the cloud, so it ${source}.`,
    });
  });
  return { value, madeUp: !current };
}

function isUnset(value: Value): boolean {
  return value.kind === "null" || (isSequence(value) && value.items.length === 0);
}

/** Everything that is written is so in the saved result. */
function agrees(config: Value, saved: Value | undefined): boolean {
  if (isUnset(config)) return true;
  if (!saved || !(isSequence(config) || isRecord(config))) return saved !== undefined && sameValue(config, saved);
  return [...keyedPartsOf(config)].every(([step, part]) => agrees(part, partAt(saved, step)));
}
