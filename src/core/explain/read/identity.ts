import { originKey, visitDeep, type Value } from "../../values/index.ts";

/**
 * What tells a value again further on, since it keeps its origin wherever it is passed. Never compare origins as
 * objects: after an edit, some events are played back and hold the objects of an earlier run.
 */
export function identityOf({ origin }: Value): string | undefined {
  return origin && originKey(origin);
}

export function identitiesIn(value: Value, found = new Set<string | undefined>()): Set<string | undefined> {
  visitDeep(value, (part) => void found.add(identityOf(part)));
  return found;
}
