import { bodyOf, isNestedBlock, type Block, type Member } from "../../schema/index.ts";
import { isWhollyKnown, partAt, type Value } from "../../values/index.ts";
import { get, isZero } from "../access.ts";
import type { Fault } from "./wording.ts";

type Presence = "unset" | "unknown" | "known";

export function isRequired(member: Member): boolean {
  return isNestedBlock(member) ? Boolean(member.minItems) : member.required === true;
}

export function isGiven(value: Value, isBlock: boolean): boolean {
  return value.kind !== "null" && !(isBlock && value.kind !== "object" && isZero(value));
}

/** What is wrong with a member being written or left out, given the other arguments of the resource `root`. */
export function combinationFault(
  schema: Block,
  root: Value,
  member: Member,
  value: Value,
  key: string,
): Fault | undefined {
  const given = isGiven(value, isNestedBlock(member));
  const state = (other: string): Presence => presenceOf(schema, root, other);
  const withKey = (keys: readonly string[]): string[] => [...new Set([...keys, key])].sort();
  if (member.exactlyOneOf) {
    const keys = member.exactlyOneOf.includes(key) ? member.exactlyOneOf : [...member.exactlyOneOf, key];
    const states = keys.map(state);
    const set = keys.filter((_, index) => states[index] === "known");
    if (set.some((other) => other !== set[0]) || states.every((each) => each === "unset"))
      return { kind: "one-of", key, keys: withKey(keys), set: [...new Set(set)].sort() };
  }
  if (member.atLeastOneOf && !given && member.atLeastOneOf.every((other) => state(other) === "unset")) {
    return { kind: "at-least-one", key, keys: withKey(member.atLeastOneOf), set: [] };
  }
  if (!given) return isRequired(member) ? { kind: "required", key } : undefined;
  if (member.requiredWith?.some((other) => state(other) === "unset")) {
    return { kind: "together", key, keys: withKey(member.requiredWith), set: [] };
  }
  const other = member.conflictsWith?.find((conflicting) => state(conflicting) === "known");
  return other !== undefined && isWhollyKnown(value) ? { kind: "conflict", key, other } : undefined;
}

/** Of the argument at a flat key from the root. */
function presenceOf(schema: Block, root: Value, key: string): Presence {
  let value = root;
  if (partAt(value, key)?.kind === "null") return "unset";
  let block: Block | undefined = schema;
  for (const step of key.split(".")) {
    if (value.kind === "unknown") return "unknown";
    const index = /^\d+$/.test(step);
    value = get(value, index ? Number(step) : step);
    if (index) continue;
    const member: Member | undefined = block?.attributes.get(step) ?? block?.blocks.get(step);
    if (!member || !isGiven(value, isNestedBlock(member))) return "unset";
    block = bodyOf(member);
  }
  return isWhollyKnown(value) ? "known" : "unknown";
}
