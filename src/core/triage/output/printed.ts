import { DYNAMIC, listType, nullValue, objectValue, setType, stringValue, type Value } from "../../values/index.ts";

/** What a plan prints of one value. A side that is absent has no such attribute or element. */
export interface Sides {
  readonly before?: Value;
  readonly after?: Value;
}

/** Printed elements need not share a type, and stay in printed order, so these two are not built as others are. */
export function printedSequence(kind: "list" | "set", items: readonly Value[]): Value {
  return { kind, type: kind === "set" ? setType(DYNAMIC) : listType(DYNAMIC), items };
}

export function printedObject(members: ReadonlyMap<string, Sides>, side: keyof Sides): Value {
  const entries = new Map<string, Value>();
  for (const [name, { [side]: value }] of members) if (value) entries.set(name, value);
  return objectValue(entries);
}

const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g;

/** The text of a quoted string as Go prints it. What a reporter has mangled is taken as it stands. */
export function unquoted(text: string): string {
  const inner = text.slice(/^["“]/.test(text) ? 1 : 0, text.endsWith('"') || text.endsWith("”") ? -1 : undefined);
  return inner.includes("\\") ? inner.replaceAll(ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string) : inner;
}

export const SENSITIVE: Value = { ...stringValue("(sensitive value)"), marks: ["sensitive"] };
export const NOTHING: Value = nullValue();
