import { annotated } from "./copy.ts";
import { annotateParts } from "./parts.ts";
import { joinMarks, summaryOf } from "./summary.ts";
import type { Mark, Value } from "./value.ts";

export type Marks = readonly Mark[] | undefined;

/** Adds to the marks that the value has. */
export function withMarks<V extends Value>(value: V, marks: Marks): V {
  const joined = joinMarks(value.marks, marks);
  return joined === value.marks ? value : annotated(value, joined, value.origin);
}

/** Takes one mark, or all, from the value itself. Its parts keep theirs. */
export function unmarked<V extends Value>(value: V, only?: Mark): V {
  if (!value.marks) return value;
  const kept = only ? value.marks.filter((mark) => mark !== only) : [];
  return annotated(value, kept.length > 0 ? kept : undefined, value.origin);
}

export function unmarkedDeep(value: Value): Value {
  return deepMarks(value) ? annotateParts(unmarked(value), unmarkedDeep) : value;
}

/** The marks of the value and of all its parts. */
export function deepMarks(value: Value): Marks {
  return summaryOf(value).marks;
}

export function hasMark(value: Value, mark: Mark): boolean {
  return value.marks?.includes(mark) ?? false;
}

export function isSensitive(value: Value): boolean {
  return hasMark(value, "sensitive");
}

export function holdsMark(value: Value, mark: Mark): boolean {
  return deepMarks(value)?.includes(mark) ?? false;
}

export function isAssumed(mark: Mark): boolean {
  return mark.startsWith("assumed:");
}

/** Ids of the stand-ins that these marks name. */
export function standInsOf(marks: Marks): string[] {
  return (marks ?? []).filter(isAssumed).map((mark) => mark.slice("assumed:".length));
}

/** Only the marks that name stand-ins. They must survive even where Terraform drops its own marks. */
export function assumedMarks(marks: Marks): Marks {
  const assumed = marks?.filter(isAssumed);
  return assumed?.length ? assumed : undefined;
}

/** The marks on these values themselves, not on their parts. */
export function marksOf(values: readonly Value[]): Marks {
  let marks: Marks;
  for (let index = 0; index < values.length; index++) marks = joinMarks(marks, values[index]!.marks);
  return marks;
}

export function deepMarksOf(values: readonly Value[]): Marks {
  return values.reduce<Marks>((marks, value) => joinMarks(marks, deepMarks(value)), undefined);
}
