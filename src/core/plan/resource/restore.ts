import type { Path, PathStep } from "../../base/index.ts";
import {
  annotateParts,
  isRecord,
  isSequence,
  joinMarks,
  partAt,
  sameValue,
  unknownsIn,
  type Cause,
  type Mark,
  type Origin,
  type SequenceValue,
  type UnknownValue,
  type Value,
} from "../../values/index.ts";

export interface Sources {
  readonly address: string;
  readonly config: Value;
  readonly prior?: Value;
  /** Why what the provider leaves unknown is so. */
  readonly reason?: "computed" | "deferred-read";
}

/**
 * A provider knows nothing of marks, origins and causes. Each part of its answer gets the marks of the configuration at
 * the same path, and the origin of the configuration or the prior state if it is what they had there.
 */
export function restore(answer: Value, sources: Sources): Value {
  return restorePart(answer, sources.config, sources.prior, [], sources);
}

function restorePart(
  value: Value,
  config: Value | undefined,
  prior: Value | undefined,
  path: Path,
  sources: Sources,
): Value {
  if (value === config && !config.marks && value.kind !== "object") return value;
  const unset = !config || config.kind === "null";
  const marks = joinMarks(lasting(config?.marks), unset ? assumed(prior?.marks) : undefined);
  if (value.kind === "null") return marks ? { ...value, marks } : value;
  if (value.kind === "unknown") {
    return { ...value, marks, cause: causeOf(value, config, path, sources), origin: config?.origin ?? value.origin };
  }
  const own = (): Origin => value.origin ?? { source: "provider", instance: sources.address, path };
  if (!isSequence(value) && !isRecord(value)) {
    const origin =
      config && sameValue(value, config)
        ? config.origin
        : value.origin?.source !== "default" && prior && sameValue(value, prior)
          ? prior.origin
          : own();
    return { ...value, marks, origin };
  }
  const counterpart = (whole: Value | undefined, part: Value, step: PathStep): Value | undefined =>
    whole?.kind === "set" ? memberLike(whole, part, step) : whole && partAt(whole, step);
  const parts = annotateParts(value, (part, step) =>
    part.kind === "null" && !(config && partAt(config, step)?.marks)
      ? part
      : restorePart(part, counterpart(config, part, step), counterpart(prior, part, step), [...path, step], sources),
  );
  return { ...parts, marks, origin: (unset ? prior?.origin : config.origin) ?? own() };
}

/** Ephemeral values go only to write-only arguments, which are planned as null. */
function lasting(marks: readonly Mark[] | undefined): readonly Mark[] | undefined {
  return marks?.includes("ephemeral")
    ? joinMarks(
        undefined,
        marks.filter((mark) => mark !== "ephemeral"),
      )
    : marks;
}

function assumed(marks: readonly Mark[] | undefined): readonly Mark[] | undefined {
  return marks?.filter((mark) => mark.startsWith("assumed:"));
}

function causeOf(
  value: UnknownValue,
  config: Value | undefined,
  path: Path,
  { address, reason = "computed" }: Sources,
): Cause | undefined {
  if (config?.kind === "unknown") return config.cause;
  // The legacy SDK gives up on a whole collection if one element is unknown.
  const from = config ? unknownsIn(config).flatMap(({ unknown }) => unknown.cause ?? []) : [];
  if (from.length > 0) return { reason: "derived", range: config?.origin?.range, from };
  return value.cause?.reason === reason ? value.cause : { reason, address, path };
}

/** The member that became this one, if any. Most often it is at the same place. */
function memberLike(set: SequenceValue, member: Value, step: PathStep): Value | undefined {
  const atSamePlace = partAt(set, step);
  if (atSamePlace && couldBecome(atSamePlace, member)) return atSamePlace;
  return set.items.length > MOST_SEARCHED ? undefined : set.items.find((item) => couldBecome(item, member));
}

/** Past this, searching would cost more than the colours in the plan are worth. */
const MOST_SEARCHED = 500;

function couldBecome(given: Value, answer: Value): boolean {
  if (isRecord(given) && isRecord(answer)) {
    for (const [name, part] of given.entries) {
      const other = answer.entries.get(name);
      if (part.kind !== "null" && !(other && couldBecome(part, other))) return false;
    }
    return true;
  }
  if (!isSequence(given)) return sameValue(given, answer);
  if (!isSequence(answer)) return answer.kind === "unknown" || given.items.length === 0;
  return given.items.every((item, index) =>
    (given.kind === "set" ? answer.items : answer.items.slice(index, index + 1)).some((other) =>
      couldBecome(item, other),
    ),
  );
}
