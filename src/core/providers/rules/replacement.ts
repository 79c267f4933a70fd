import type { Work } from "../../base/index.ts";
import type { Member, Transition } from "../../schema/index.ts";
import type { Value } from "../../values/index.ts";
import { isTrue, isZero, numberOf, textOf } from "../access.ts";
import type { Resource } from "../model.ts";

export interface Edit {
  readonly member: Member;
  /** Without positions. */
  readonly name: string;
  readonly before: Value;
  readonly after: Value;
}

/** For a member whose replacement the provider's code decides: whether probes saw an edit of this kind replace. */
export function replacedInProbes(edit: Edit, { schema, setup }: Resource, work: Work): boolean {
  const replaces = isSeen(edit);
  const taken = replaces ? "does" : "does not";
  work.assume({
    id: `replaces:${schema.type}.${edit.name}`,
    text: `Whether a change to ${edit.name} of ${schema.type} forces replacement depends on code in ${setup.name} that is not modelled. It is taken that this one ${taken}, like similar changes in the probes.`,
  });
  return replaces;
}

function isSeen({ member: { replacesIf, replacesOn, replacesBetween }, before, after }: Edit): boolean {
  const transition = transitionOf(before, after);
  if (transition === "change" && replacesBetween && after.kind === "string") {
    return replacesBetween.some(([from, to]) => from === textOf(before) && to === after.value);
  }
  return replacesOn ? replacesOn.includes(transition) : replacesIf === "seen";
}

function transitionOf(before: Value, after: Value): Transition {
  if (before.kind === "bool" && after.kind === "bool") return isTrue(after) ? "up" : "down";
  if (isZero(before)) return "set";
  if (isZero(after)) return "unset";
  if (after.kind === "number") return numberOf(after) > numberOf(before) ? "up" : "down";
  return "change";
}
