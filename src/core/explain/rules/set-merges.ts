import type { Diagnostic } from "../../base/index.ts";
import { isRecord, type Value } from "../../values/index.ts";
import { counted, listing } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import { differingFields } from "../read/compare.ts";
import { citeShapes, otherShape, shapeFixes } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import { membersOf, restsOnStandIn, setTrails, type Member, type SetTrail } from "../read/sets.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { SetSteps } from "../stories/set.ts";
import { nameOf } from "../stories/untold.ts";
import { dropCall, fix, retype } from "./edits.ts";

/** Equal elements, or elements with equal hashes, became one. */
export const rule: Rule = {
  kind: "set-merges",
  rank: 110,
  detect: ({ trace }) => (trace ? setMerges(trace) : []),
};

function setMerges(trace: Trace): Suspect[] {
  return setTrails(trace).flatMap((trail): Suspect | [] => {
    const { built, hashed, written } = trail;
    const merges = built && built.event.set.items.length < written.length;
    if (!merges && !(hashed && hashed.order.length < hashed.members.length)) return [];
    const lost = membersOf(trail).written.find(
      (member) => member.collides ?? (member.equal && isUnasked(trace, trail, member)),
    );
    if (!lost || restsOnStandIn([lost.value])) return [];
    const argument = trace.receiver({ ...trail.argument, phase: trace.phase, attribute: trail.argument.path });
    return { argument, errors: errorsFrom(trace, argument), tell: () => tell(trace, { ...trail, argument }, lost) };
  });
}

/**
 * Calling toset() on something computed is how one asks for repeats to go, and a module's own data sources are not
 * its user's concern. A repeat within one pair of brackets is a surprise even to toset().
 */
function isUnasked(trace: Trace, { built, argument }: SetTrail, { value, equal }: Member): boolean {
  const place = trace.place(argument.address);
  if (place.resource?.mode === "data" && place.modules.length > 0) return false;
  if (built?.outcome?.kind !== "called") return true;
  const brackets = trace.source.expression(built.outcome.args[0]?.origin?.range);
  const isWritten = ({ origin }: Value): boolean => within(origin?.range, brackets?.range);
  return built.outcome.name === "toset" && brackets?.kind === "tuple" && isWritten(value) && isWritten(equal!.value);
}

/** The complaints that too few elements are left. */
function errorsFrom(trace: Trace, argument: Argument): Diagnostic[] {
  return trace.errors
    .allAt(trace.source.resource(argument.address)?.blockRange, "too-few-blocks", "too-few-elements")
    .filter(({ operands }) => (operands?.name ?? operands?.path?.at(-1)) === nameOf(argument));
}

function tell(trace: Trace, trail: SetTrail, lost: Member): ReturnType<Suspect["tell"]> {
  const steps = new SetSteps(trace, trail);
  const { board, members } = steps;
  const name = nameOf(trail.argument);
  const left = (members.sent ?? members.printed).length;
  const kept = (lost.equal ?? lost.collides)!;
  const [keptText, lostText] = [board.text(kept.value), board.text(lost.value)];
  const ignored = isRecord(lost.value) ? differingFields(kept.value, lost.value) : [];
  const repeated = lost.equal ?? (keptText === lostText && ignored.length === 0);
  const asList = otherShape(trace, trail.argument, "list");
  const cause = repeated
    ? `${lostText} is given more than once, and a set holds each value once.`
    : ignored.length > 0
      ? `The provider's hash leaves out ${listing(ignored)}, so ${keptText} and ${lostText} are one element to it.`
      : `${keptText} and ${lostText} have the same hash code, so they are one element to the provider.`;
  return {
    title: `${name} has ${counted(left, "element")}, not ${members.written.length}`,
    summary: asList?.later ? `${cause} ${citeShapes(asList, "set")}` : cause,
    layer: repeated ? "configuration" : ignored.length > 0 ? "provider" : "SDK",
    shows: errorsFrom(trace, trail.argument).length > 0 ? "error" : lost.equal || trace.terraform011 ? "plan" : "apply",
    fixes: [...shapeFixes(trace, asList), ...(repeated ? repeatFixes(trace, trail, members.written) : [])],
    ...steps.all(),
  };
}

function repeatFixes(trace: Trace, { built }: SetTrail, written: readonly Member[]): Fix[] {
  const keepRepeats = !built
    ? []
    : built.outcome?.kind === "called"
      ? dropCall(trace, built.outcome.range)
      : retype(trace, built.site.address, /\bset\(/, "list(");
  const edits = written.flatMap(({ value, equal, collides }, index) => {
    const element = (equal ?? collides) ? trace.source.expression(value.origin?.range) : undefined;
    const brackets = trace.source.parent(element);
    const previous =
      element && brackets?.kind === "tuple" && brackets.items[index] === element
        ? brackets.items[index - 1]
        : undefined;
    return previous ? { range: { ...element!.range, start: previous.range.end }, text: "" } : [];
  });
  return [...keepRepeats, ...(edits.length > 0 ? [fix("Write each element once", ...edits)] : [])];
}
