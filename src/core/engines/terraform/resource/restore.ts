import type { Path, PathStep } from "../../../base/index.ts";
import {
  annotateParts,
  assumedMarks,
  deepMarks,
  isRecord,
  isSequence,
  joinMarks,
  partAt,
  sameValue,
  unknownsIn,
  unknownValue,
  unmarked,
  withCause,
  withMarks,
  withOrigin,
  type Mark,
  type Origin,
  type SequenceValue,
  type UnknownValue,
  type Value,
} from "../../../values/index.ts";

export interface Sources {
  readonly address: string;
  readonly config: Value;
  readonly prior?: Value;
  /** Why what the provider leaves unknown is so. */
  readonly reason?: "computed" | "deferred-read";
}

interface Restoring extends Sources {
  readonly reason: NonNullable<Sources["reason"]>;
  readonly marked: boolean;
}

/**
 * A provider knows nothing of marks, origins and causes. Each part of its answer gets the marks of the configuration at
 * the same path, and the origin of the configuration or the prior state if it is what they had there.
 */
export function restore(answer: Value, sources: Sources): Value {
  const { address, config, prior, reason = "computed" } = sources;
  const marked = Boolean(deepMarks(config) ?? (prior && deepMarks(prior)));
  return restorePart(answer, config, prior, [], { address, config, reason, marked });
}

/** This runs for every attribute of every resource, so it copies a value, or the shared `trail`, only if it must. */
function restorePart(
  value: Value,
  config: Value | undefined,
  prior: Value | undefined,
  trail: PathStep[],
  sources: Restoring,
): Value {
  const written = config?.kind === "null" ? undefined : config;
  const marks = joinMarks(lasting(config?.marks), written ? undefined : assumedMarks(prior?.marks));
  if (value.kind === "null") return withMarks(value, marks);
  if (value === config && value.kind !== "object") return value;
  if (value.kind === "unknown") return withMarks(caused(value, written, trail, sources), marks);

  if (!isSequence(value) && !isRecord(value)) {
    if (written && sameValue(value, written)) return written;
    const kept = prior && value.origin?.source !== "default" && sameValue(value, prior);
    return withMarks(kept ? unmarked(prior) : withOrigin(value, value.origin ?? fromProvider(trail, sources)), marks);
  }
  const parts = annotateParts(value, (part, step) => {
    if (part.kind === "null" && !sources.marked) return part;
    const given = counterpart(written, part, step);
    if (part.kind === "unknown" && !sources.marked && given?.kind === "null" && part.cause?.reason === sources.reason)
      return part;
    trail.push(step);
    const restored = restorePart(part, given, counterpart(prior, part, step), trail, sources);
    trail.pop();
    return restored;
  });
  return withMarks(
    withOrigin(parts, (written ?? prior)?.origin ?? value.origin ?? fromProvider(trail, sources)),
    marks,
  );
}

function counterpart(whole: Value | undefined, part: Value, step: PathStep): Value | undefined {
  return whole?.kind === "set" ? memberLike(whole, part, step) : whole && partAt(whole, step);
}

function fromProvider(trail: Path, { address }: Sources): Origin {
  return { source: "provider", instance: address, path: trail.slice() };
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

function caused(value: UnknownValue, written: Value | undefined, trail: Path, sources: Restoring): UnknownValue {
  const { address, reason } = sources;
  if (written?.kind === "unknown") return withCause(value, written.cause, written.origin);
  // The legacy SDK gives up on a whole collection if one element is unknown.
  const from = written && unknownsIn(written).flatMap(({ unknown }) => unknown.cause ?? []);
  if (from?.length) return withCause(value, { reason: "derived", range: written?.origin?.range, from });
  if (value.cause?.reason === reason) return value;
  return unknownValue(value.type, { reason, address, path: trail.slice() }, value.refinement);
}

/** The member that became this one, if any. Most often it is at the same place. */
function memberLike(set: SequenceValue, member: Value, step: PathStep): Value | undefined {
  const atSamePlace = partAt(set, step);
  if (atSamePlace && couldBecome(atSamePlace, member)) return atSamePlace;
  return set.items.length > MOST_SEARCHED ? undefined : set.items.find((item) => couldBecome(item, member));
}

/** In a larger set a member gets its origin back only if it kept its position, since searching takes quadratic time. */
const MOST_SEARCHED = 100;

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
