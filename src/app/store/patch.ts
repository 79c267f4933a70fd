/** What to put in place of the part of a text from `start` to `end`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** How one JSON value differs from another. Setting a key to undefined removes it. */
export type Patch =
  { readonly set: unknown } | Splice | { readonly keys: readonly (readonly [key: string, patch: Patch])[] };

type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A file may be called `constructor`. */
export function fieldOf(fields: Fields, key: string): unknown {
  return Object.hasOwn(fields, key) ? fields[key] : undefined;
}

/** One splice that leaves the texts' shared start and end alone. */
export function spliceBetween(before: string, after: string): Splice {
  const shared = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shared && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  while (
    tail < shared - start &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

/** Undefined if the two are equal. */
export function patchBetween(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (typeof before === "string" && typeof after === "string") return spliceBetween(before, after);
  if (!isFields(before) || !isFields(after))
    return Array.isArray(after) && JSON.stringify(before) === JSON.stringify(after) ? undefined : { set: after };
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) => {
    const patch = patchBetween(fieldOf(before, key), fieldOf(after, key));
    return patch ? [[key, patch] as const] : [];
  });
  return keys.length > 0 ? { keys } : undefined;
}

export function patched(before: unknown, patch: Patch): unknown {
  if ("set" in patch) return patch.set;
  if ("text" in patch)
    return (before as string).slice(0, patch.start) + patch.text + (before as string).slice(patch.end);
  const fields = new Map(Object.entries(before as Fields));
  for (const [key, inner] of patch.keys) {
    const value = patched(fields.get(key), inner);
    if (value === undefined) fields.delete(key);
    else fields.set(key, value);
  }
  return Object.fromEntries(fields);
}

/** How many characters a patch takes out of `before`, and how many it puts in. */
export function sizeOf(before: unknown, patch: Patch | undefined): { removed: number; inserted: number } {
  if (!patch) return { removed: 0, inserted: 0 };
  if ("text" in patch) return { removed: patch.end - patch.start, inserted: patch.text.length };
  if ("set" in patch)
    return { removed: JSON.stringify(before)?.length ?? 0, inserted: JSON.stringify(patch.set)?.length ?? 0 };
  const sizes = patch.keys.map(([key, inner]) => sizeOf(fieldOf(before as Fields, key), inner));
  return {
    removed: sizes.reduce((sum, { removed }) => sum + removed, 0),
    inserted: sizes.reduce((sum, { inserted }) => sum + inserted, 0),
  };
}
