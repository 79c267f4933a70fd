import type { Work } from "../../base/index.ts";
import { asValue, findHilFunction, Refusal, type HilValue } from "../../functions/hil/index.ts";
import type { Release } from "../../releases/index.ts";
import { traversalsIn, type Expression, type Traversal, type Unquoted } from "../../syntax/index.ts";
import {
  annotated,
  annotateParts,
  deepMarks,
  isWhollyKnown,
  joinMarks,
  listType,
  STRING,
  unknownValue,
  withMarks,
  withOrigin,
} from "../../values/index.ts";
import type { Cause, Mark, UnknownValue, Value } from "../../values/index.ts";
import type { ExpressionEvent } from "../expression/events.ts";
import { firstCauses } from "./causes.ts";
import { Checker } from "./check.ts";
import { Evaluator } from "./evaluator.ts";
import { Failure } from "./failure.ts";
import type { HilScope, ReferenceValue } from "./scope.ts";

const UNKNOWN = unknownValue(STRING);

/**
 * One string with its interpolations. It gives a string, a list, a map, or one unknown with no trace of what it would
 * have been: evaluation stops at the first unknown, and a result with an unknown anywhere in it is unknown as a whole.
 */
export function interpolate(root: Expression, source: Unquoted, scope: HilScope, work: Work<ExpressionEvent>): Value {
  const { release } = scope.host;
  const readings = new Map(traversalsIn(root).map((traversal) => [traversal, scope.read(traversal)]));
  const read = (traversal: Traversal): HilValue => {
    const { value } = readings.get(traversal)!;
    return !isWhollyKnown(asValue(value)) && !release.does("partlyUnknownVariables") ? UNKNOWN : value;
  };
  const evaluator = new Evaluator(read, scope, work);
  const marksSoFar = (): readonly Mark[] | undefined =>
    [...readings.values()].reduce((all, { value }) => joinMarks(all, deepMarks(asValue(value))), evaluator.marks);
  let result: Value | undefined;
  try {
    result = evaluator.known(new Checker(source, read, release).check(root)) as Value | undefined;
  } catch (thrown) {
    if (!(thrown instanceof Failure || thrown instanceof Refusal)) throw thrown;
    const { detail = "", range = root.range, unsupported } = thrown as Partial<Failure>;
    throw Object.assign(new Failure(`${thrown.message} in:\n\n${source.text}`, detail, range), {
      marks: marksSoFar(),
      unsupported,
    });
  }
  const origin = { source: "configuration", range: root.range, instance: scope.instance } as const;
  if (result && isWhollyKnown(result)) return marked(result.origin ? result : withOrigin(result, origin), marksSoFar());
  const unknown = annotated(collapsed(root, readings, release), marksSoFar(), origin);
  work.trace?.({ kind: "evaluated", range: root.range, value: unknown }, work.site);
  return unknown;
}

/** Terraform keeps nothing of an unknown. This keeps its cause, and whether it should have been a list, to explain it. */
function collapsed(root: Expression, readings: ReadonlyMap<Traversal, ReferenceValue>, release: Release): UnknownValue {
  const from = [...readings].flatMap(([{ range }, { value, address }]): Cause[] => {
    const given = asValue(value);
    return isWhollyKnown(given) ? [] : [{ reason: "reference", address, range, from: firstCauses(given) }];
  });
  const inner = root.kind === "wrap" ? root.inner : root;
  const passed = inner.kind === "traversal" ? asValue(readings.get(inner)!.value).type.kind : undefined;
  const returned = inner.kind === "call" ? findHilFunction(inner.name, release)?.returns : undefined;
  const type = passed === "list" || passed === "tuple" || returned === "list" ? listType(STRING) : STRING;
  return unknownValue(type, passed ? from[0] : { reason: "derived", range: root.range, from });
}

/** Marks go on every part, since brackets and providers take lists apart. */
function marked(value: Value, marks: readonly Mark[] | undefined): Value {
  return marks ? annotateParts(withMarks(value, marks), (part) => marked(part, marks)) : value;
}
