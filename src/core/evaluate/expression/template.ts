import { checkLimit, type Range } from "../../base/index.ts";
import type { Join, Template } from "../../syntax/index.ts";
import {
  isPrimitiveType,
  isSequence,
  joinMarks,
  marksOf,
  safePrefix,
  STRING,
  stringValue,
  unknownValue,
  withMarks,
  type Value,
} from "../../values/index.ts";
import type { Evaluator } from "./evaluator.ts";
import { givenAs } from "./misfit.ts";

/** Terraform remembers no more than this of the known start of an unknown string. */
const LONGEST_PREFIX = 128;

export function evaluateTemplate({ parts, range }: Template, evaluator: Evaluator): Value {
  const errorsBefore = evaluator.run.errors.length;
  const values: Value[] = [];
  let text = "";
  let known = true;
  for (const part of parts) {
    const value = evaluator.value(part);
    values.push(value);
    // An unknown part passes whatever its type: it is checked once it is known.
    const piece = value.kind === "unknown" ? undefined : textOf(value, part.range, evaluator);
    known &&= piece !== undefined;
    if (known && evaluator.run.errors.length === errorsBefore) text += piece;
    checkLimit("stringSize", text.length);
  }
  evaluator.work.budget.spend(text.length >> 4);
  const prefix = known ? "" : safePrefix(text.slice(0, LONGEST_PREFIX));
  const result = known ? stringValue(text) : evaluator.unknown(STRING, { notNull: true, prefix: prefix || undefined });
  return evaluator.made(withMarks(result, marksOf(values)), range, values);
}

/** The rounds of a `%{ for }`, joined. */
export function evaluateJoin({ tuple, range }: Join, evaluator: Evaluator): Value {
  const rounds = evaluator.value(tuple);
  if (!isSequence(rounds)) return evaluator.made(unknownValue(STRING), range, [rounds]);
  let text = "";
  for (const round of rounds.items) {
    if (round.kind === "unknown") return evaluator.made(withMarks(unknownValue(STRING), rounds.marks), range, [round]);
    text += textOf(round, range, evaluator);
    checkLimit("stringSize", text.length);
  }
  evaluator.work.budget.spend(text.length >> 4);
  return evaluator.made(withMarks(stringValue(text), joinMarks(rounds.marks, marksOf(rounds.items))), range);
}

function textOf(value: Value, range: Range, evaluator: Evaluator): string {
  const converted = evaluator.convert(value, STRING);
  if (converted.ok && converted.value.kind === "string") return converted.value.value;
  const detail =
    value.kind === "null"
      ? "This is null, which cannot be put into a string."
      : `Only a string, number or bool can be put into a string, and this is a ${value.kind}. Try ${isSequence(value) && value.items.every(({ type }) => isPrimitiveType(type)) ? "join()" : "jsonencode()"}.`;
  evaluator.fail("Invalid template interpolation value", detail, range, value.marks, {
    code: value.kind === "null" ? "null-value" : "operand-type",
    by: "template",
    wanted: "string",
    ...givenAs(value),
  });
  return "";
}
