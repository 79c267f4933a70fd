import { originKey, visitDeep, type Value } from "../../values/index.ts";

/** What tells a value again further on: it keeps its origin wherever it is passed. */
export function identityOf({ origin }: Value): string | undefined {
  return origin && originKey(origin);
}

export function identitiesIn(value: Value, found = new Set<string | undefined>()): Set<string | undefined> {
  visitDeep(value, (part) => void found.add(identityOf(part)));
  return found;
}
