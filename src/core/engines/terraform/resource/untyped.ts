import { untraced, type Work } from "../../../base/index.ts";
import type { Block } from "../../../schema/index.ts";
import {
  convert,
  hasDynamicParts,
  isRecord,
  isSequence,
  partAt,
  sameValue,
  valueToJson,
  visitDeep,
  type Value,
} from "../../../values/index.ts";
import { rebuilt } from "./rebuild.ts";

/**
 * In `terraform show -json`, an attribute of any type does not say whether it is a set, a list or a tuple. It is taken
 * to have the type that the configuration gives it, and so is a computed copy of it, such as `terraform_data.output`.
 */
export function withConfiguredTypes(saved: Value, config: Value, schema: Block, work: Work): Value {
  const loose = [...schema.attributes].filter(([, { type }]) => hasDynamicParts(type)).map(([name]) => name);
  if (loose.length === 0) return saved;
  return rebuilt(saved, (part, step) => {
    if (part.kind === "null" || !loose.includes(String(step))) return part;
    const isWritten = (name: string): boolean =>
      partAt(config, name)!.kind !== "null" && sameValue(partAt(saved, name)!, part);
    const source = [String(step), ...loose].find(isWritten);
    const result = source === undefined ? undefined : convert(part, partAt(config, source)!.type, untraced(work));
    return result?.ok && leavesOf(result.value) === leavesOf(part) ? result.value : part;
  });
}

/** Differs if a conversion has dropped a part, or turned a number into a string: those are real changes. */
function leavesOf(value: Value): string {
  const leaves: string[] = [];
  visitDeep(value, (part) => {
    if (!isRecord(part) && !isSequence(part)) leaves.push(valueToJson(part));
  });
  return leaves.sort().join();
}
