import type { Path } from "../../../base/index.ts";
import type { Lifecycle } from "../../../config/index.ts";
import { memberAt, isNestedBlock, type Block } from "../../../schema/index.ts";
import { keyOf, type Step, type Traversal } from "../../../syntax/index.ts";
import {
  isRecord,
  mapValue,
  nullValue,
  partAt,
  withMarks,
  type CollectionType,
  type Value,
} from "../../../values/index.ts";
import { rebuilt } from "./rebuild.ts";

interface Ignoring {
  readonly ignoreChanges: Lifecycle["ignoreChanges"];
  /** An ignored map key is added or removed to match the prior state. Otherwise it counts only where both have it. */
  readonly wholeKeys: boolean;
  /** Given when the result must pass for a configuration, which has nothing that is only computed. */
  readonly schema?: Block;
}

/** Puts the prior values back at the paths that `ignore_changes` names. */
export function withIgnored(value: Value, prior: Value, { ignoreChanges, wholeKeys, schema }: Ignoring): Value {
  if (prior.kind === "null") return value;
  if (ignoreChanges === "all") return schema ? withoutComputed(prior, schema, []) : prior;
  return ignoreChanges.reduce(
    (result, { traversal }) => ignoreAt(result, prior, [rootStep(traversal), ...traversal.steps], wholeKeys),
    value,
  );
}

export function rootStep({ root, rootRange }: Traversal): Step {
  return { kind: "attribute", name: root, range: rootRange };
}

/** Unlike in an expression, a dot reaches only into an object, and brackets only into a map or a list. */
function ignoreAt(value: Value, prior: Value, [step, ...rest]: readonly Step[], wholeKeys: boolean): Value {
  if (!step) return value.kind === "unknown" && value.type.kind === "map" && wholeKeys ? value : prior;
  const key = keyOf(step);
  if (wholeKeys && rest.length === 0 && step.kind === "index" && typeof key === "string") {
    // A key at the end is meant for a map. Of anything else, Terraform ignores the whole.
    if (value.type.kind !== "map") return prior;
    return value.kind === "unknown" ? value : withKey(value, key, partAt(prior, key));
  }
  const before = partAt(prior, key);
  if (
    !before ||
    !partAt(value, key) ||
    value.kind === "set" ||
    (value.kind === "object") !== (step.kind === "attribute")
  )
    return value;
  return rebuilt(value, (part, at) => (at === key ? ignoreAt(part, before, rest, wholeKeys) : part));
}

function withKey(map: Value, key: string, before: Value | undefined): Value {
  const entries = new Map(isRecord(map) ? map.entries : []);
  if (before) entries.set(key, before);
  else entries.delete(key);
  if (entries.size === 0 && map.kind === "null") return map;
  return withMarks({ ...mapValue(entries, (map.type as CollectionType).element), origin: map.origin }, map.marks);
}

function withoutComputed(value: Value, schema: Block, path: Path): Value {
  const member = typeof path.at(-1) === "string" ? memberAt(schema, path) : undefined;
  if (member && !isNestedBlock(member)) {
    if (member.computed && !member.optional) return nullValue(value.type);
    if (!member.nested) return value;
  }
  return rebuilt(value, (part, step) => withoutComputed(part, schema, [...path, step]));
}
