import {
  assumedMarks,
  deepMarks,
  deepMarksOf,
  joinMarks,
  marksOf,
  refine,
  summaryOf,
  unknownValue,
  unmarkedDeep,
  withMarks,
  type Value,
} from "../values/index.ts";
import { Refusal, type Builtin, type Caller, type Parameter, type Tolerance } from "./builtin.ts";

export function parameterAt({ params, rest }: Builtin, index: number): Parameter | undefined {
  return params[index] ?? rest;
}

/** Calls a function, dealing first with the null, unknown and marked arguments that it does not handle itself. */
export function callFunction(builtin: Builtin, given: readonly Value[], caller: Caller): Value | Refusal {
  caller.work.budget.spend(20);
  const takes = (index: number, what: Tolerance): boolean => parameterAt(builtin, index)!.takes.includes(what);
  const marks = joinMarks(
    deepMarksOf(given.filter((_, index) => !takes(index, "marked"))),
    assumedMarks(marksOf(given)),
  );
  for (let index = 0; index < given.length; index++) {
    const { kind, type } = given[index]!;
    if (kind === "null" && !takes(index, "null")) return new Refusal("it must not be null", index);
    if (type.kind === "dynamic" && !takes(index, "untyped"))
      return withMarks(unknownValue(), keptByUnknown(marks, caller));
  }
  const args = given.map((arg, index) => {
    if (takes(index, "marked")) return arg;
    if (deepMarks(arg)) caller.work.budget.spend(summaryOf(arg).size);
    if (arg.kind === "string") caller.work.budget.spend(arg.value.length >> 2);
    return unmarkedDeep(arg);
  });
  try {
    const { returns } = builtin;
    const type = typeof returns === "function" ? returns(args, caller) : returns;
    const seesUnknown = (index: number): boolean =>
      takes(index, "unknown") || (takes(index, "refinable") && caller.host.release.does("refinesUnknowns"));
    const waits = args.some(({ kind }, index) => kind === "unknown" && !seesUnknown(index));
    const { host, work, origin, render, constant } = caller;
    const result = waits ? unknownValue(type) : builtin.run(args, { host, work, origin, render, constant, type });
    if (result.kind === "string") caller.work.budget.spend(result.value.length >> 4);
    const refined = builtin.maybeNull ? result : refine(result, { notNull: true });
    return withMarks(refined, waits ? keptByUnknown(marks, caller) : marks);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    caller.work.budget.spend(200);
    return thrown;
  }
}

function keptByUnknown(marks: Value["marks"], { host }: Caller): Value["marks"] {
  return marks && host.release.does("unknownResultsKeepMarks") ? marks : assumedMarks(marks);
}
