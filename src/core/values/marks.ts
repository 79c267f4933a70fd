import { annotateParts, someDeep } from "./parts.ts";
import type { Mark, Value } from "./value.ts";

type Marks = readonly Mark[] | undefined;

export function joinMarks(a: Marks, b: Marks): Marks {
  if (!b?.length) return a;
  if (!a?.length) return b;
  const added = b.filter((mark) => !a.includes(mark));
  return added.length === 0 ? a : [...a, ...added];
}

/** Adds to the marks that the value has. */
export function withMarks<V extends Value>(value: V, marks: Marks): V {
  const joined = joinMarks(value.marks, marks);
  return joined === value.marks ? value : { ...value, marks: joined };
}

/** Takes one mark, or all, from the value itself. Its parts keep theirs. */
export function unmarked<V extends Value>(value: V, only?: Mark): V {
  if (!value.marks) return value;
  const kept = only ? value.marks.filter((mark) => mark !== only) : [];
  return { ...value, marks: kept.length > 0 ? kept : undefined };
}

export function unmarkedDeep(value: Value): Value {
  return annotateParts(unmarked(value), unmarkedDeep);
}

/** The marks of the value and of all its parts. */
export function deepMarks(value: Value): Marks {
  let marks: Marks;
  someDeep(value, (part) => {
    marks = joinMarks(marks, part.marks);
    return false;
  });
  return marks;
}

export function hasMark(value: Value, mark: Mark): boolean {
  return value.marks?.includes(mark) ?? false;
}

export function isSensitive(value: Value): boolean {
  return hasMark(value, "sensitive");
}

export function holdsMark(value: Value, mark: Mark): boolean {
  return someDeep(value, (part) => hasMark(part, mark));
}

/** Ids of the stand-ins that these marks name. */
export function standInsOf(marks: Marks): string[] {
  return (marks ?? []).filter((mark) => mark.startsWith("assumed:")).map((mark) => mark.slice("assumed:".length));
}
