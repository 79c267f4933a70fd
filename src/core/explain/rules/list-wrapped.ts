import type { Diagnostic, Site } from "../../base/index.ts";
import { canConvert, isSequence, partTypes, STRING, valueAt, type Type, type Value } from "../../values/index.ts";
import { withArticle } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import type { Argument } from "../read/flow.ts";
import { identityOf } from "../read/identity.ts";
import { bare, within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { drawBrackets, innerList, isListLike, wrappedItem, type Brackets } from "../stories/brackets.ts";
import { nameOf } from "../stories/untold.ts";
import { callOn, fix } from "./edits.ts";

/** A list was found where an element of another type was wanted. */
interface Misfit {
  readonly site: Site;
  readonly outer: Value;
  readonly inner: Value;
  readonly wanted: Type;
}

/** From 0.12, brackets around a list nest it. That is a finding where the nested list is then refused. */
export const rule: Rule = {
  kind: "list-wrapped",
  rank: 20,
  detect: ({ trace }) => (trace ? listWrapped(trace) : []),
};

function listWrapped(trace: Trace): Suspect[] {
  if (trace.errors.all.length === 0) return [];
  const nesting = trace.events("bracketed").filter(({ event }) => !event.flattened);
  const byOrigin = new Map<string | undefined, Brackets>(
    nesting.map((brackets) => [identityOf(brackets.event.result), brackets]),
  );
  byOrigin.delete(undefined);
  const byElement = new Map(
    nesting.flatMap((brackets) => brackets.event.elements.map(({ value }) => [identityOf(value) ?? value, brackets])),
  );
  return misfits(trace).flatMap((misfit): Suspect | [] => {
    const { site, outer, inner } = misfit;
    const brackets = byOrigin.get(identityOf(outer)) ?? byElement.get(identityOf(inner) ?? inner);
    const place = site.range ?? brackets?.event.range;
    const errors = [
      ...trace.errors.allAt(place, "argument-type", "variable-type", "function-refused", "repetition-type"),
      // Some releases report a variable's wrong value at its declaration.
      ...trace.errors.allAt(trace.source.variable(site.address)?.range, "variable-type"),
    ];
    if (!brackets || errors.length === 0 || !fitsFlat(inner.type, misfit.wanted)) return [];
    const argument = trace.receiver(site);
    return { argument, errors, tell: () => tell(trace, brackets, misfit, argument, errors[0]!) };
  });
}

/** The brackets are to blame only if the inner list's elements would fit without them. */
function fitsFlat(inner: Type, wanted: Type): boolean {
  return partTypes(inner).every(
    (element) =>
      canConvert(element, wanted) || (["list", "set", "tuple"].includes(element.kind) && fitsFlat(element, wanted)),
  );
}

function misfits(trace: Trace): Misfit[] {
  const converted = trace
    .events("conversion-failed")
    .flatMap(({ event: { value, path, part, partWanted }, site }): Misfit | [] => {
      const wanted = "element" in partWanted && isSequence(part) ? partWanted.element : partWanted;
      const outer = wanted === partWanted ? (path.length > 0 ? valueAt(value, path.slice(0, -1)) : undefined) : part;
      const inner = wanted === partWanted ? part : isSequence(part) ? part.items.find(isListLike) : undefined;
      return outer && inner && isListLike(outer) && isListLike(inner) ? { site, outer, inner, wanted } : [];
    });
  const keyed = trace.events("instances-expanded").flatMap(({ event: { value, keys, range }, site }): Misfit | [] => {
    const inner = !keys && value.kind === "set" ? value.items.find(isListLike) : undefined;
    return inner ? { site: { ...site, range }, outer: value, inner, wanted: STRING } : [];
  });
  return [...converted, ...keyed];
}

function tell(
  trace: Trace,
  brackets: Brackets,
  { site, wanted, inner }: Misfit,
  argument: Argument,
  { title }: Diagnostic,
): ReturnType<Suspect["tell"]> {
  const board = drawBrackets(trace, brackets);
  const position = innerList(brackets);
  const name = trace.place(site.address).local.startsWith("var.") ? trace.place(site.address).local : nameOf(argument);
  const element = wanted.kind === "dynamic" ? "of one type" : withArticle(wanted.kind);
  const taker = within(brackets.event.range, site.range) && isInCall(trace, brackets) ? "The function" : name;
  board.column("wanted", `${taker} needs`, [
    wrappedItem(board, trace, brackets, { state: "error", note: `must be ${element}` }),
  ]);
  const caption = `${taker} needs each element to be ${element}, but element ${position} is ${inner.type.kind === "set" ? "a set" : "a list"}. Terraform stops with "${title}". Up to 0.11 the brackets were flattened away.`;
  board.step("refused", "Refused", caption, site.range);
  return {
    title: `The brackets in ${nameOf(argument)} make a list inside a list`,
    summary:
      "What stands in the brackets is already a list. Terraform 0.11 flattened that, but from 0.12 it stays nested.",
    layer: "configuration",
    shows: "error",
    fixes: fixes(trace, brackets),
    ...board.done(),
  };
}

function isInCall({ source }: Trace, { event }: Brackets): boolean {
  const parent = source.parent(source.expression(event.range));
  return parent?.kind === "call" && parent.name !== "toset";
}

function fixes({ source }: Trace, { event: { range, elements } }: Brackets): Fix[] {
  if (!source.expression(range)) return [];
  const only = elements.length === 1 ? source.expression(elements[0]!.range) : undefined;
  return [
    only
      ? fix("Drop the brackets", { range, text: source.text(bare(only).range) })
      : fix("Flatten it with flatten()", ...callOn(range, "flatten")),
  ];
}
