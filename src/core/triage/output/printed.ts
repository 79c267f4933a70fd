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
  return objectValue([...members].flatMap(([name, sides]) => (sides[side] ? [[name, sides[side]] as const] : [])));
}

/** A quoted string as Go prints it. One that a reporter has mangled is taken as it stands. */
export function unquoted(text: string): string {
  try {
    return String(JSON.parse(text));
  } catch {
    return text.replaceAll(/^["“]|["”]$/g, "");
  }
}

export const SENSITIVE: Value = { ...stringValue("(sensitive value)"), marks: ["sensitive"] };
export const NOTHING: Value = nullValue();
