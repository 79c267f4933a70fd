import type { Repeatable } from "../../../config/index.ts";
import {
  listType,
  mapType,
  nullValue,
  objectValue,
  tupleValue,
  unknownValue,
  withType,
  type Value,
} from "../../../values/index.ts";
import type { CallNode } from "../graph/node.ts";
import type { ModuleInstance, Repetition } from "./module-instance.ts";
import type { Walk } from "./walk.ts";

/** What a reference to a resource or module call reads: its one instance, a tuple by index, or an object by key. */
export function joinInstances(
  { count, forEach, enabled }: Repeatable,
  repetitions: readonly Repetition[],
  values: readonly Value[],
): Value {
  if (count) return tupleValue(values);
  if (forEach) return objectValue(repetitions.map(({ key }, index) => [String(key), values[index]!]));
  return values[0] ?? (enabled ? nullValue() : unknownValue());
}

/** A module call as a whole. It is kept once all of its outputs are there. */
export function moduleValue(walk: Walk, parent: ModuleInstance, address: string): Value {
  const kept = parent.values.get(address);
  const node = parent.node.members.get(address) as CallNode | undefined;
  if (kept || !node?.child) return kept ?? unknownValue();
  const names = [...node.child.outputs.keys()];
  const children = [...(parent.children?.get(address)?.values() ?? [])];
  walk.work.budget.spend(children.length * (1 + names.length));

  const hidden = walk.validating && walk.project.release.does("moduleOutputsInValidation");
  const unknown = unknownValue(
    undefined,
    hidden ? { reason: "validation", address: parent.prefix + address } : undefined,
  );
  const outputsOf = (child?: ModuleInstance): Value =>
    objectValue(names.map((name) => [name, child?.outputs.get(name) ?? unknown]));
  const { count, forEach, enabled } = node.call;
  const inValidation = (): Value =>
    count || forEach
      ? withType(unknown, (count ? listType : mapType)(outputsOf().type))
      : enabled
        ? unknown
        : outputsOf();
  const value = hidden
    ? inValidation()
    : joinInstances(
        node.call,
        children.map(({ repetition }) => repetition),
        children.map(outputsOf),
      );
  if (hidden || children.every(({ outputs }) => outputs.size === names.length)) parent.values.set(address, value);
  return value;
}
