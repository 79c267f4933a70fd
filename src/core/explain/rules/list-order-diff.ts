import { capitalised } from "../../base/index.ts";
import { hasSchema, isReplacement } from "../../plans/index.ts";
import { isRecord, objectValue, valueAt, type Value } from "../../values/index.ts";
import { causeFromSuspects } from "../causes/from-suspects.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { choose, windowed } from "../draw/window.ts";
import { ordinal } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import { perInquiry } from "../inquiry.ts";
import { argumentOf, notesOn, plansOf, type Changes } from "../read/changes.ts";
import { fingerprint, isEmpty, matchUp, overlap, type EditedSequence } from "../read/compare.ts";
import { citeShapes, cloudOf, otherShape, shapeFixes } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import { rangesOf } from "../read/sets.ts";
import type { Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import type { Item } from "../step.ts";
import { nameOf } from "../stories/untold.ts";
import { fix } from "./edits.ts";

const detect = perInquiry((inquiry) => plansOf(inquiry).flatMap(listOrderDiff));

export const rule: Rule = { kind: "list-order-diff", rank: 42, detect, cause: causeFromSuspects("order", detect) };

/** A list differs from the state by order alone. */
function listOrderDiff(changes: Changes): Suspect[] {
  const reordered: EditedSequence[] = [];
  return changes.sequences.flatMap((sequence): Suspect | [] => {
    const { change, path, before, after } = sequence;
    // Only a schema makes a true set. In plan text, a "set" whose elements come back in another order was a list.
    if ((after.kind === "set" && hasSchema(change)) || before.items.length !== after.items.length) return [];
    if (reordered.at(-1)?.change === change && overlap(reordered.at(-1)!.path, path)) return [];
    const sources = placesBefore(sequence);
    if (sources.includes(undefined) || sources.every((source, index) => source === index)) return [];
    if (change.config && isEmpty(valueAt(change.config, path.slice(0, 1)))) return [];
    reordered.push(sequence);
    const argument = argumentOf(changes.trace, change, path);
    return { argument, tell: () => tell(changes, sequence, argument, sources as number[]) };
  });
}

/** For each planned element, its index in the state. Fields that the provider fills in stay with the index, and are left out. */
export function placesBefore({ change, path, before, after }: EditedSequence): (number | undefined)[] {
  const configured = change.config && valueAt(change.config, path);
  const written = configured && "items" in configured ? configured.items : after.items;
  const fields = new Set<string>();
  for (const { entries } of written.filter(isRecord)) {
    for (const [name, value] of entries) if (value.kind !== "null" && value.kind !== "unknown") fields.add(name);
  }
  const key = (item: Value): string =>
    fingerprint(item.kind === "object" ? objectValue([...item.entries].filter(([name]) => fields.has(name))) : item);
  return matchUp(before.items.map(key), after.items.map(key));
}

function tell(
  changes: Changes,
  sequence: EditedSequence,
  argument: Argument,
  sources: readonly number[],
): ReturnType<Suspect["tell"]> {
  const { trace, next } = changes;
  const name = nameOf(argument);
  const reordering = notesOn(trace, argument).find(({ effect }) => effect === "reordered");
  const asSet = trace && otherShape(trace, argument, "set");
  const replaces = sequence.replaces && isReplacement(sequence.change.action);
  const { cut } = sequence.change;
  const isCut = cut?.isOpen && cut.after === sequence.path[0];
  const cause = reordering
    ? `${capitalised(cloudOf(trace!, argument.address))} returns ${name} in its own order, and a list is compared index by index.`
    : `${name} holds the same elements as the state, but a list is compared index by index.${trace ? "" : " Unless it was just reordered in the configuration, the API or the provider returns it in an order of its own."}`;
  return {
    title: `${isCut ? "As far as it is shown, only" : "Only"} the order of ${name} differs${replaces ? ", and that replaces the resource" : ""}`,
    summary: asSet?.later ? `${cause} ${citeShapes(asSet, "list")}` : cause,
    layer: reordering ? "cloud API" : asSet?.later || !trace ? "provider" : "configuration",
    shows: next ? "apply" : "plan",
    fixes: [...shapeFixes(trace, asSet), ...(trace ? reorderFixes(trace, sequence, sources) : [])],
    advice: `Write ${name} in the order that the state has. If the API has no order for it, the provider can mend it by making it a set.`,
    ...draw(changes, sequence, argument, sources),
  };
}

function draw(
  { trace, next }: Changes,
  sequence: EditedSequence,
  argument: Argument,
  sources: readonly number[],
): Drawn {
  const { before, after, secret, replaces, change } = sequence;
  const board = new Storyboard(secret).tellApart(after.items);
  const first = sources.findIndex((source, index) => source !== index);
  const shown = choose(sources, [sources[first], first]);
  const positions = [...before.items.keys()];
  const targets = new Map(sources.map((source, index) => [source, index]));
  const element = (source: number, note: string): Item =>
    board.item(`e${source}`, after.items[targets.get(source)!]!, { note });
  const reordering = notesOn(trace, argument).find(({ effect }) => effect === "reordered");

  board.column(
    "written",
    "You wrote",
    windowed("written", sources, shown, (source, index) => element(source, `index ${index}`)),
  );
  board.step(
    "written",
    "Written",
    `${nameOf(argument)} is a list: ${board.list(after.items)}.`,
    ...rangesOf(after.items),
  );

  board.column(
    "state",
    next ? "Returned and saved" : "In the state",
    windowed("state", positions, shown, (source) => element(source, `index ${source}`)),
  );
  const moved = `${board.text(after.items[first]!)} is ${ordinal(sources[first]!)} there, not ${ordinal(first)}.`;
  const saved = next ? "After apply, the state" : "The state";
  board.step(
    "state",
    next ? "Returned" : "In the state",
    `${reordering ? `${reordering.text} ` : ""}${saved} has the same elements in another order: ${moved}`,
  );

  const compared = (index: number): Item => {
    const [was, is] = [board.text(before.items[index]!), board.text(after.items[index]!)];
    const same = sources[index] === index;
    return {
      id: `at${index}`,
      text: same ? is : `${was} → ${is}`,
      note: `index ${index}`,
      from: [`e${index}`],
      state: same ? "muted" : "changed",
    };
  };
  board.column(
    "compared",
    next ? "The next plan compares" : "The plan compares",
    windowed("compared", positions, shown, compared),
  );
  board.step(
    "compared",
    "Compared",
    `Lists are compared index by index. At index ${first}, ${board.text(before.items[first]!)} is not ${board.text(after.items[first]!)}, so that is a change.`,
    argument.range,
  );

  const action = replaces && isReplacement(change.action) ? "replace" : "update";
  const effect =
    action === "replace"
      ? `A change to ${nameOf(argument)} forces replacement, so the whole resource is replaced.`
      : "So the resource is updated, though no element is new.";
  const again = reordering
    ? "The order comes back changed each time, so every plan says the same."
    : "If the API keeps its own order, every plan will say the same.";
  board.column("outcome", "The outcome", [
    {
      id: "outcome",
      text: change.address,
      note: action,
      state: action === "replace" ? "removed" : "changed",
      from: [`at${first}`],
    },
  ]);
  return board
    .step("outcome", action === "replace" ? "Replaced" : "Updated", `${effect} ${again}`, change.range)
    .done();
}

/** Possible where each element is written out, in a place of its own. */
function reorderFixes({ source }: Trace, { after }: EditedSequence, sources: readonly number[]): Fix[] {
  const ranges = after.items.flatMap(({ origin }) => (origin?.range && !origin.path ? origin.range : []));
  const inRow = ranges.every(
    (range, index) => index === 0 || (range.file === ranges[0]!.file && ranges[index - 1]!.end <= range.start),
  );
  if (ranges.length !== after.items.length || !inRow) return [];
  return [
    fix(
      "Write them in the state's order",
      ...sources.map((place, index) => ({ range: ranges[place]!, text: source.text(ranges[index]) })),
    ),
  ];
}
