import { parseReference } from "../../config/index.ts";
import { traversalsIn } from "../../syntax/index.ts";
import { isSequence, isSensitive } from "../../values/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted, shortType, withArticle } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import { citeShapes, otherShape, type OtherShape } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import { rangeKey, within } from "../read/source.ts";
import type { Trace, TracedOf } from "../read/trace.ts";
import { callOn, fix } from "./edits.ts";

type Indexing = TracedOf<"set-indexed">;

/** A set is indexed like a list. Within try() or can() that is no error, and no finding. */
export function setNotIndexable(trace: Trace): Suspect[] {
  const refused = trace.events("set-indexed").filter(({ event }) => trace.errorAt(event.range));
  return refused.map((indexing) => {
    const argument = trace.receiver(indexing.site, indexing.event.range);
    return { kind: "set-not-indexable", argument, tell: () => tell(trace, indexing, argument, refused) };
  });
}

function tell(
  trace: Trace,
  indexing: Indexing,
  argument: Argument,
  all: readonly Indexing[],
): ReturnType<Suspect["tell"]> {
  const { set, key, range, collectionRange } = indexing.event;
  const board = new Storyboard(trace.isSecret(argument, set) || isSensitive(key));
  const source = board.derived(trace.source.text(collectionRange), "This value");
  const name = /[\w-]+$/.exec(source)?.[0] ?? "This value";
  const asList = formerList(trace, indexing);
  const shapes = asList ? ` ${citeShapes(asList, "set")}` : "";
  const children = isSequence(set)
    ? excerpt("set", set.items, (item, index) => board.tellApart(set.items).item(`e${index}`, item))
    : undefined;
  const size = isSequence(set) ? `a set of ${counted(set.items.length, "element")}` : withArticle(shortType(set.type));
  const index = board.text(key);

  board.column("set", source, [{ id: "set", text: "set", note: "no order, no indexes", children }]);
  board.step("set", "A set", `${source} is ${size}.${shapes}`, collectionRange);
  board.column("asked", "Asked for", [{ id: "index", text: `[${index}]`, note: "no such place", state: "error" }]);
  board.step(
    "indexed",
    "Indexed",
    `You ask for element ${index}. A set knows its elements only by their values, so Terraform stops with "${trace.errorAt(range)?.title}".`,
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
  const whole = trace.source.expression(site.range);
  const traversal = whole && traversalsIn(whole).find(({ range }) => within(event.collectionRange, range));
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
  if (collectionRange.file.endsWith(".json")) return [];
  const alike = all
    .map(({ event }) => event.collectionRange)
    .filter((range) => source.text(range) === source.text(collectionRange));
  const places = [...new Map(alike.map((range) => [rangeKey(range), range])).values()];
  if (key.kind !== "number") return [];
  const listed = fix("Convert it with tolist()", ...places.flatMap((range) => callOn(range, "tolist")));
  if (!isSequence(set) || set.items.length !== 1) return [listed];
  const firsts = places.flatMap((range) => {
    const index = /^(\[0\]|\.0\b)/.exec(source.text({ ...range, start: range.end, end: range.end + 4 }))?.[0];
    return index ? { range: { ...range, end: range.end + index.length }, text: `one(${source.text(range)})` } : [];
  });
  return firsts.length === places.length ? [fix("Take its only element with one()", ...firsts), listed] : [listed];
}
