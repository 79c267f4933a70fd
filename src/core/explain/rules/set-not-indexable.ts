import type { Diagnostic, Range } from "../../base/index.ts";
import { parseReference } from "../../config/index.ts";
import { isSequence, isSensitive } from "../../values/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import { citeShapes, otherShape, type OtherShape } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import { shownAs } from "../read/given.ts";
import { rangeKey, within } from "../read/source.ts";
import type { Trace, TracedOf } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import type { Item } from "../step.ts";
import { callOn, fix } from "./edits.ts";

type Indexing = TracedOf<"set-indexed">;

/** A set is indexed like a list. Within try() or can() that is no error, and no finding. */
export const rule: Rule = {
  kind: "set-not-indexable",
  rank: 30,
  detect: ({ trace }) => (trace ? setNotIndexable(trace) : []),
};

function setNotIndexable(trace: Trace): Suspect[] {
  const refused = trace.events("set-indexed").flatMap(({ event, site }) => {
    const start = trace.source.traversalWith(event.range)?.range.start ?? event.collectionRange.start;
    return errorsOf(trace, event.range).length > 0
      ? { site, event: { ...event, collectionRange: { ...event.collectionRange, start } } }
      : [];
  });
  // All indexings of one set in one resource are the same mistake.
  const nameOf = ({ event, site }: Indexing): string => `${site.address} ${trace.source.text(event.collectionRange)}`;
  const lastFirst = refused.toSorted((a, b) => b.event.range.start - a.event.range.start);
  return [...new Map(lastFirst.map((indexing) => [nameOf(indexing), indexing])).values()].reverse().map((indexing) => {
    const argument = trace.receiver(indexing.site, indexing.event.range);
    const errors = refused
      .filter((other) => nameOf(other) === nameOf(indexing))
      .flatMap(({ event }) => errorsOf(trace, event.range));
    return { argument, errors, tell: () => tell(trace, indexing, argument, refused) };
  });
}

function errorsOf({ errors }: Trace, range: Range): Diagnostic[] {
  return errors.allAt(range, "set-indexed", "function-refused").filter(({ operands }) => operands?.by !== "try");
}

function tell(
  trace: Trace,
  indexing: Indexing,
  argument: Argument,
  all: readonly Indexing[],
): ReturnType<Suspect["tell"]> {
  const { key, range, collectionRange } = indexing.event;
  const set = shownAs(trace, indexing.event.set);
  const board = new Storyboard(trace.isSecret(argument, set) || isSensitive(key));
  const source = board.derived(trace.source.text(collectionRange), "This value");
  const name = /(?<![\w-])[\w-]+$/.exec(source)?.[0] ?? "This value";
  const asList = formerList(trace, indexing);
  const shapes = asList ? ` ${citeShapes(asList, "set")}` : "";
  if (isSequence(set)) board.tellApart(set.items);
  const children: Item[] = isSequence(set)
    ? excerpt("set", set.items, (item, index) => board.item(`e${index}`, item))
    : [{ id: "elements", text: "its elements", note: "not known yet", state: "unknown" }];
  const size = isSequence(set) ? `a set of ${counted(set.items.length, "element")}` : "a set";
  const index = board.text(key);

  board.column("set", source, [{ id: "set", text: "set", note: "no order, no indexes", children }]);
  board.step("set", "A set", asList ? shapes.replace(" It", () => source) : `${source} is ${size}.`, collectionRange);
  board.column("asked", "Asked for", [
    { id: "index", text: `[${index}]`, note: "no such place", state: "error", from: ["set"] },
  ]);
  board.step(
    "indexed",
    "Indexed",
    `You ask for element ${index}. A set knows its elements only by their values, so Terraform stops with "${trace.errors.at(range)?.title}".`,
    range,
  );
  if (isSequence(set) && key.kind === "number") {
    board.column(
      "listed",
      "After tolist()",
      excerpt("listed", set.items, (item, position) => board.item(`e${position}`, item, { note: `index ${position}` })),
    );
    const caption =
      set.items.length === 1
        ? "With a single element there is no doubt which is meant: tolist() or one() gives it."
        : "tolist() gives the elements indexes, but in sorted order. To be sure of getting a certain one, pick it by its value with a for expression.";
    board.step("listed", "As a list", caption, collectionRange);
  }
  return {
    title: `${name} is a set, and has no element ${index}`,
    summary: `A set has no order, so its elements cannot be taken by index.${shapes}`,
    layer: "configuration",
    shows: "error",
    fixes: fixes(trace, indexing, all),
    ...board.done(),
  };
}

/** Where the set is a resource's attribute, the release in which that is a list. */
function formerList(trace: Trace, { event, site }: Indexing): OtherShape | undefined {
  const whole = trace.source.traversalWith(event.range) ?? trace.source.expression(event.collectionRange);
  const traversal = whole?.kind === "traversal" ? whole : undefined;
  const reference = traversal && parseReference(traversal);
  if (reference?.kind !== "resource") return undefined;
  const path = reference.rest.flatMap((step) =>
    step.kind === "attribute" && within(step.range, event.collectionRange) ? step.name : [],
  );
  return otherShape(trace, { address: trace.place(site.address).prefix + reference.address, path }, "list");
}

/** Every indexing of the same set is mended at once, since any one that is left still fails the plan. */
function fixes(trace: Trace, indexing: Indexing, all: readonly Indexing[]): Fix[] {
  const { source } = trace;
  const { set, key, collectionRange } = indexing.event;
  if (key.kind !== "number" || collectionRange.file.endsWith(".json")) return [];
  const alike = all
    .map(({ event }) => event.collectionRange)
    .filter((range) => source.text(range) === source.text(collectionRange));
  const places = [...new Map(alike.map((range) => [rangeKey(range), range])).values()];
  const listed = fix("Convert it with tolist()", ...places.flatMap((range) => callOn(range, "tolist")));
  if (!isSequence(set) || set.items.length !== 1) return [listed];
  const firsts = places.flatMap((range) => {
    const index = /^(\[0\]|\.0\b)/.exec(source.text({ ...range, start: range.end, end: range.end + 4 }))?.[0];
    return index ? { range: { ...range, end: range.end + index.length }, text: `one(${source.text(range)})` } : [];
  });
  return firsts.length === places.length ? [fix("Take its only element with one()", ...firsts), listed] : [listed];
}
