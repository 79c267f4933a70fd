import type { Work } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { listValue } from "./build.ts";
import { convert, type Converted } from "./convert.ts";
import type { ValueEvent } from "./events.ts";
import { annotated, withRefinement } from "./copy.ts";
import { annotateParts, hasKnownLength, isWhollyKnown } from "./parts.ts";
import { settled } from "./refinement.ts";
import { sameType, type Type } from "./type.ts";
import { partTypes } from "./unify.ts";
import type { Value } from "./value.ts";

/** `convert`, with what this release makes of unknowns. */
export function convertIn(
  release: Release,
  value: Value,
  to: Type,
  work: Work<ValueEvent>,
  unified?: boolean,
): Converted {
  if (to.kind === "dynamic" || sameType(value.type, to)) return { ok: true, value };
  if (isWhollyKnown(value)) return convert(value, to, work, unified);
  const converted = convert(to.kind === "list" ? asCounted(release, value) : value, to, work, unified);
  if (!converted.ok) return converted;
  return { ok: true, value: finishUnknowns(converted.value, release.does("refinesUnknowns") ? settled : unrefined) };
}

function finishUnknowns(value: Value, finish: (unknown: Value) => Value): Value {
  if (value.kind === "unknown") return finish(value);
  if (value.kind === "set" || isWhollyKnown(value)) return value;
  return annotateParts(value, (part) => finishUnknowns(part, finish));
}

function unrefined(value: Value): Value {
  return value.kind === "unknown" && value.refinement ? withRefinement(value, undefined) : value;
}

/** Early releases count a set's unknown members as distinct, and so treat the set as a list of known length. */
export function asCounted(release: Release, value: Value): Value {
  if (value.kind !== "set" || hasKnownLength(value) || release.does("setLengthMayBeUnknown")) return value;
  return annotated(listValue(value.items, partTypes(value.type)[0]), value.marks, value.origin);
}
