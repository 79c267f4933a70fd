import { checkLimit, error, type Diagnostic, type ErrorCode, type Work } from "../../../base/index.ts";
import type { Repeatable } from "../../../config/index.ts";
import { givenAs, restsOn } from "../../../evaluate/index.ts";
import type { Expression } from "../../../syntax/index.ts";
import {
  BOOL,
  convert,
  countValue,
  hasMark,
  isRecord,
  isSensitive,
  isWhole,
  isWhollyKnown,
  NUMBER,
  numToDouble,
  partsOf,
  partTypes,
  STRING,
  stringValue,
  typeName,
  unknownValue,
  withType,
  withMarks,
  withOrigin,
  type Value,
} from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import { isAccident } from "../stand-in/accidents.ts";
import type { EvalContext } from "./eval-context.ts";
import type { Repetition } from "./module-instance.ts";

interface Refusal {
  readonly problem: Diagnostic;
  readonly unknown?: boolean;
}

/** Undefined where the value is not known, but nothing else is wrong with it. */
type Expansion = readonly Repetition[] | Refusal | undefined;

type Repeated = Pick<Repeatable, "count" | "forEach" | "enabled">;

const ONCE: readonly Repetition[] = [{}];

/** The instances that `count` or `for_each` asks for. Undefined after an error. */
export function expand(block: Repeated, evalContext: EvalContext): readonly Repetition[] | undefined {
  const { count, forEach, enabled } = block;
  const expression = count ?? forEach;
  const isEnabled = !enabled || readEnabled(enabled, evalContext);
  if (!isEnabled) return isEnabled === false ? [] : undefined;
  if (!expression) {
    evalContext.walk.countInstances(1);
    return ONCE;
  }
  const by = count ? "count" : "for_each";
  const work = evalContext.workAt(expression.range, by);
  const value = evalContext.evaluate(expression, work);
  if (!value) return undefined;
  const expansion =
    (count ? readCount : readForEach)(value, expression, evalContext, work) ?? notKnownYet(by, expression);
  const event = { kind: "instances-expanded", by, range: expression.range, value } as const;
  if (!("problem" in expansion)) {
    evalContext.walk.countInstances(expansion.length);
    work.trace?.({ keys: expansion.map(({ key }) => key), unknown: false, ...event }, work.site);
    return expansion;
  }
  work.trace?.({ ...event, unknown: Boolean(expansion.unknown) && !isAccident(value) }, work.site);
  const ids = restsOn(value);
  const tolerated =
    (expansion.unknown && isAccident(value)) || evalContext.walk.report([{ ...expansion.problem, restsOn: ids }]);
  return tolerated ? [assumedInstance(by, value, expression, evalContext)] : undefined;
}

/** Checks what can be checked while values are unknown, and gives the one instance that validation looks at. */
export function validateRepetition({ count, forEach, enabled }: Repeated, evalContext: EvalContext): Repetition {
  if (enabled) readEnabled(enabled, evalContext);
  const expression = count ?? forEach;
  if (!expression) return {};
  const by = count ? "count" : "for_each";
  const work = evalContext.workAt(expression.range, by);
  const value = evalContext.evaluate(expression, work);
  const expansion = value && (count ? readCount : readForEach)(value, expression, evalContext, work);
  if (expansion && "problem" in expansion) evalContext.walk.report([{ ...expansion.problem, restsOn: restsOn(value) }]);
  const unknown = unknownValue(undefined, {
    reason: "validation",
    address: count ? "count.index" : "each",
    range: expression.range,
  });
  return count ? { index: withType(unknown, NUMBER) } : { eachKey: withType(unknown, STRING), eachValue: unknown };
}

/** Undefined after an error. */
function readEnabled(expression: Expression, evalContext: EvalContext): boolean | undefined {
  const { walk } = evalContext;
  const written = evalContext.evaluate(expression, evalContext.workAt(expression.range, "enabled"));
  if (!written) return undefined;
  const result = convert(written, BOOL, evalContext.work);
  const isHidden = isSensitive(written) || hasMark(written, "ephemeral");
  if (result.ok && !isHidden && result.value.kind === "bool") return result.value.value;
  if (result.ok && !isHidden && written.kind === "unknown" && (walk.validating || isAccident(written))) return true;
  const detail = "enabled must be true or false, known while planning, and neither sensitive nor ephemeral.";
  return walk.refuse("Invalid enabled argument", detail, expression.range, written) || undefined;
}

function readCount(written: Value, { range }: Expression, evalContext: EvalContext, work: Work<PlanEvent>): Expansion {
  const refuse = (problem: string): Refusal => ({
    problem: error(
      "Invalid count argument",
      `count must be a whole number, zero or more, and this value ${problem}.`,
      range,
      { code: written.kind === "null" ? "null-value" : "repetition-type", by: "count", ...givenAs(written) },
    ),
  });
  const converted = convert(written, NUMBER, work);
  if (!converted.ok)
    return {
      problem: error("Incorrect value type", `count must be a number: ${converted.message}.`, range, {
        code: "repetition-type",
        by: "count",
        ...givenAs(written),
      }),
    };
  const { value } = converted;
  if (hasMark(value, "ephemeral") && !evalContext.host.release.does("ownEphemeralErrors"))
    return refuse("is ephemeral, so it may differ between plan and apply");
  if (value.kind === "unknown") return undefined;
  if (value.kind !== "number") return refuse("is null");
  const length = numToDouble(value.value);
  if (!isWhole(value.value) || length < 0) return refuse(`is ${length}`);
  if (evalContext.walk.validating) return [];
  checkLimit("instances", length);
  return Array.from({ length }, (_, key) => ({
    key,
    restsOn: key > 0 ? restsOn(written) : undefined,
    index: withOrigin(countValue(key), { source: "configuration", range, instance: evalContext.instance, path: [key] }),
  }));
}

function readForEach(value: Value, { range }: Expression, evalContext: EvalContext): Expansion {
  const code: ErrorCode = isSensitive(value)
    ? "sensitive-refused"
    : value.kind === "null"
      ? "null-value"
      : "repetition-type";
  const refuse = (problem: string, title = "Invalid for_each argument"): Refusal => ({
    problem: error(title, `for_each takes a map or a set of strings, and this value ${problem}.`, range, {
      code,
      by: "for_each",
      ...givenAs(value),
    }),
  });
  const { kind } = value.type;
  if (isSensitive(value)) return refuse("is sensitive, so its keys cannot be shown in addresses");
  if (hasMark(value, "ephemeral")) return refuse("is ephemeral, so it may differ between plan and apply");
  if (value.kind === "null") return refuse("is null");
  if (value.kind === "unknown" && !evalContext.host.release.does("checksUnknownForEachType")) return undefined;
  if (kind === "list" || kind === "tuple")
    return refuse(
      `is a ${typeName(value.type)}. ${partTypes(value.type).every((type) => type.kind === "string") ? "Turn it into a set with toset()" : "Give each element a key with a for expression"}`,
    );
  if (kind === "string" || kind === "number" || kind === "bool") return refuse(`is a ${kind}`);
  if (value.kind === "unknown" || (kind === "set" && !isWhollyKnown(value))) return undefined;

  const { marks } = value;
  if (isRecord(value)) {
    return Array.from(value.entries, ([key, entry]) => {
      const eachKey = stringValue(key, { source: "configuration", range, instance: evalContext.instance, path: [key] });
      return { key, eachKey: withMarks(eachKey, marks), eachValue: withMarks(entry, marks) };
    });
  }
  const repetitions: Repetition[] = [];
  for (const item of partsOf(value)) {
    if (item.kind !== "string")
      return refuse(
        item.kind === "null" ? "holds a null" : `is a ${typeName(value.type)}`,
        evalContext.host.release.does("oneForEachTitle") ? undefined : "Invalid for_each set argument",
      );
    repetitions.push({ key: item.value, eachKey: withMarks(item, marks), eachValue: withMarks(item, marks) });
  }
  return repetitions;
}

function notKnownYet(by: "count" | "for_each", { range }: Expression): Refusal {
  const detail =
    by === "count"
      ? "The number of instances must be known while planning, but this value depends on something that only apply can give. Base it on configuration alone, or apply what it depends on first with -target."
      : "The instance keys must be known while planning, but they depend on something that only apply can give. Use a map with fixed keys, and keep what is unknown in its values.";
  return { problem: error(`Invalid ${by} argument`, detail, range, { code: "unknown-repetition", by }), unknown: true };
}

function assumedInstance(
  by: "count" | "for_each",
  { marks }: Value,
  { range }: Expression,
  evalContext: EvalContext,
): Repetition {
  const text = `The ${by} of ${evalContext.instance} cannot be worked out from stand-ins, so one instance is planned.`;
  evalContext.work.assume({ id: `instances:${evalContext.instance}`, text, range });
  if (by === "count") return { key: 0, index: countValue(0) };
  return {
    key: "stand-in",
    eachKey: withMarks(stringValue("stand-in"), marks),
    eachValue: withMarks(unknownValue(), marks),
  };
}
