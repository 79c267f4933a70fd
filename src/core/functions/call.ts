import {
  assumedMarks,
  deepMarks,
  joinMarks,
  marksOf,
  refine,
  summaryOf,
  unknownValue,
  unmarkedDeep,
  withMarks,
  type Refinement,
  type Value,
} from "../values/index.ts";
import { Refusal, type Builtin, type Caller, type Parameter, type Tolerance } from "./builtin.ts";

export function parameterAt({ params, rest }: Builtin, index: number): Parameter | undefined {
  return params[index] ?? rest;
}

function takes(builtin: Builtin, index: number, what: Tolerance): boolean {
  return parameterAt(builtin, index)!.takes.includes(what);
}

const NOT_NULL: Refinement = { notNull: true };

/** Calls a function, dealing first with the null, unknown and marked arguments that it does not handle itself. */
export function callFunction(builtin: Builtin, given: readonly Value[], caller: Caller): Value | Refusal {
  const { host, work, origin, render, constant } = caller;
  work.budget.spend(20);
  const marks = joinMarks(marksTakenOff(builtin, given), assumedMarks(marksOf(given)));
  const args = given.slice();
  let waits = false;
  for (let index = 0; index < given.length; index++) {
    const arg = given[index]!;
    if (arg.kind === "null" && !takes(builtin, index, "null")) return new Refusal("it must not be null", index);
    if (arg.type.kind === "dynamic" && !takes(builtin, index, "untyped"))
      return withMarks(unknownValue(), keptByUnknown(marks, caller));
    waits ||= arg.kind === "unknown" && !seesUnknown(builtin, index, caller);
    if (takes(builtin, index, "marked")) continue;
    if (arg.kind === "string") work.budget.spend(arg.value.length >> 2);
    if (!marks || !deepMarks(arg)) continue;
    work.budget.spend(summaryOf(arg).size);
    args[index] = unmarkedDeep(arg);
  }
  try {
    const { returns } = builtin;
    const type = typeof returns === "function" ? returns(args, caller) : returns;
    const result = waits ? unknownValue(type) : builtin.run(args, { host, work, origin, render, constant, type });
    if (result.kind === "string") work.budget.spend(result.value.length >> 4);
    const refined = builtin.maybeNull ? result : refine(result, NOT_NULL);
    return withMarks(refined, waits ? keptByUnknown(marks, caller) : marks);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    work.budget.spend(200);
    return thrown;
  }
}

/** Those anywhere in the arguments that the function gets without their marks. */
function marksTakenOff(builtin: Builtin, given: readonly Value[]): Value["marks"] {
  let marks: Value["marks"];
  for (let index = 0; index < given.length; index++)
    if (!takes(builtin, index, "marked")) marks = joinMarks(marks, deepMarks(given[index]!));
  return marks;
}

function seesUnknown(builtin: Builtin, index: number, { host }: Caller): boolean {
  return (
    takes(builtin, index, "unknown") || (takes(builtin, index, "refinable") && host.release.does("refinesUnknowns"))
  );
}

function keptByUnknown(marks: Value["marks"], { host }: Caller): Value["marks"] {
  return marks && host.release.does("unknownResultsKeepMarks") ? marks : assumedMarks(marks);
}
