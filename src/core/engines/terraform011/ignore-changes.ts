import type { Lifecycle } from "../../config/index.ts";
import type { FlatChange } from "../../providers/index.ts";
import { keysAround } from "./attributes.ts";

/** An entry matches every flat key that starts with its text, so "name" also covers "name_prefix". */
export function isIgnored(ignoreChanges: Lifecycle["ignoreChanges"], key: string): boolean {
  return ignoreChanges === "all" || ignoreChanges.some(({ path }) => key.startsWith(String(path[0])));
}

function changes({ old, new: after, computed, removed }: FlatChange): boolean {
  return !computed && (old !== after || removed);
}

/**
 * Takes the ignored lines out of a diff. A replacement stays whole if any known cause of it is not ignored. Otherwise it
 * becomes an update, and loses the lines that only the replacement had added.
 */
export function withoutIgnored(
  lines: ReadonlyMap<string, FlatChange>,
  ignoreChanges: Lifecycle["ignoreChanges"],
): ReadonlyMap<string, FlatChange> {
  if (ignoreChanges !== "all" && ignoreChanges.length === 0) return lines;
  const all = [...lines].filter(([key]) => key !== "id");
  const watched = all.filter(([key]) => !isIgnored(ignoreChanges, key));
  if (!lines.has("id")) return new Map(watched);
  const changed = watched.filter(([, line]) => changes(line));
  if (changed.some(([, line]) => line.requiresNew)) return lines;

  // A collection with a change that counts keeps all of its lines, since the provider needs it whole.
  const touched = new Set(changed.flatMap(([key]) => keysAround(key)));
  const isKept = (outer: string): boolean => touched.has(outer) && (lines.has(`${outer}.#`) || lines.has(`${outer}.%`));
  const counted = new Set(changed.map(([key]) => key));
  return new Map(all.filter(([key]) => counted.has(key) || keysAround(key).some(isKept)));
}
