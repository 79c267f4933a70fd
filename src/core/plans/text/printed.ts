import {
  DYNAMIC,
  listType,
  mapValue,
  nullValue,
  objectValue,
  setType,
  stringValue,
  type Value,
} from "../../values/index.ts";

/** What a plan prints of one value. A side that is absent has no such attribute or element. */
export interface Sides {
  readonly before?: Value;
  readonly after?: Value;
}

/** Printed elements need not share a type, and stay in printed order, so these two are not built as others are. */
export function printedSequence(kind: "list" | "set", items: readonly Value[]): Value {
  return { kind, type: kind === "set" ? setType(DYNAMIC) : listType(DYNAMIC), items };
}

/**
 * A member that one side lacks is null there in an `object`, as in plan JSON. It is left out of a `map`, and out of a
 * `document`, which is an object of JSON.
 */
export function printedRecord(
  kind: "object" | "map" | "document",
  members: ReadonlyMap<string, Sides>,
): Required<Sides> {
  const side = (name: keyof Sides): Value => {
    const entries = new Map<string, Value>();
    for (const [key, { [name]: value }] of members) if (value || kind === "object") entries.set(key, value ?? NOTHING);
    return kind === "map" ? mapValue(entries, DYNAMIC) : objectValue(entries);
  };
  return { before: side("before"), after: side("after") };
}

const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g;

/** The text of a quoted string as Go prints it. What a reporter has mangled is taken as it stands. */
export function unquoted(text: string): string {
  const inner = text.slice(/^["“]/.test(text) ? 1 : 0, text.endsWith('"') || text.endsWith("”") ? -1 : undefined);
  return inner.includes("\\") ? inner.replaceAll(ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string) : inner;
}

/** Stands for a value that is not printed. Where it changes, the new one is `OTHER_SENSITIVE`, so that the two differ. */
export const SENSITIVE: Value = { ...stringValue("(sensitive value)"), marks: ["sensitive"] };
export const OTHER_SENSITIVE: Value = { ...stringValue("(another sensitive value)"), marks: ["sensitive"] };
export const NOTHING: Value = nullValue();
