import { isReplacement } from "../../plans/index.ts";
import { isRecord, orderText, partAt, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted, listing } from "../draw/words.ts";
import type { Suspect } from "../finding.ts";
import { argumentOf, plansOf, type Changes } from "../read/changes.ts";
import { alike, differingFields, fingerprint, isEmpty, matchUp, type EditedSequence } from "../read/compare.ts";
import { citeShapes, otherShape, shapeFixes } from "../read/eras.ts";
import type { Rule } from "../rule.ts";
import type { Item } from "../step.ts";
import { nameOf } from "../stories/untold.ts";

export const rule: Rule = {
  kind: "set-element-replaced",
  rank: 140,
  detect: (inquiry) =>
    plansOf(inquiry).flatMap((changes) => setElementReplaced(changes, !!inquiry.said && !inquiry.trace)),
};

/** An element of the state and the element of the plan that a person would call the same one. */
export interface Pair {
  readonly before: number;
  readonly after: number;
  readonly fields: readonly string[];
}

/** Removed and added elements are compared each with each, up to this many on a side. */
const MOST_COMPARED = 200;

/** One edit to an element of a set shows as a removal and an addition. In a report, so does a value that is read back otherwise. */
function setElementReplaced({ sequences, trace, next, byPosition }: Changes, isReported: boolean): Suspect[] {
  return sequences.flatMap((sequence): Suspect | [] => {
    const { change, path, after, replaces } = sequence;
    if (after.kind !== "set" || !after.items.every(isRecord) || (isReplacement(change.action) && !replaces)) return [];
    const pairs = pairUp(sequence);
    const edited = pairs.find(({ fields }) => fields.length > 0);
    if (!edited) return [];
    const argument = argumentOf(trace, change, path);
    const name = nameOf(argument);
    const tell: Suspect["tell"] = () => {
      const asList = trace && otherShape(trace, argument, "list");
      const cause = `${name} is a set, whose elements have no name or index, so one with a new ${listing(edited.fields)} is another element.`;
      return {
        title: `${isReported ? "A difference in" : "An edit to"} ${name} shows as a removal and an addition`,
        summary: asList?.later ? `${cause} ${citeShapes(asList, "set")}` : cause,
        layer: "provider",
        shows: next ? "apply" : "plan",
        fixes: shapeFixes(trace, asList),
        ...draw(sequence, pairs, edited, name, byPosition),
      };
    };
    return { argument, tell };
  });
}

export function pairUp({ change, before, after }: EditedSequence): Pair[] {
  const matches = matchUp(before.items.map(fingerprint), after.items.map(fingerprint));
  const pairs = matches.flatMap((match, index): Pair | [] =>
    match === undefined ? [] : { before: match, after: index, fields: [] },
  );
  const [takenBefore, takenAfter] = [new Set(matches), new Set(pairs.map((pair) => pair.after))];
  const removed = [...before.items.keys()].filter((index) => !takenBefore.has(index)).slice(0, MOST_COMPARED);
  const added = [...after.items.keys()].filter((index) => !takenAfter.has(index)).slice(0, MOST_COMPARED);
  const candidates = removed.flatMap((old) =>
    added.flatMap((fresh): Pair | [] => {
      const sides = [before.items[old]!, after.items[fresh]!] as const;
      const fields = differingFields(...sides);
      const isCutShort = (side: Value): boolean =>
        !!change.unfinished?.includes(side) && fields.every((name) => !partAt(side, name));
      if (sides.some(isCutShort)) return [];
      return fields.length <= sharedFields(...sides) ? { before: old, after: fresh, fields } : [];
    }),
  );
  for (const pair of candidates.toSorted((a, b) => a.fields.length - b.fields.length)) {
    if (takenBefore.has(pair.before) || takenAfter.has(pair.after)) continue;
    takenBefore.add(pair.before);
    takenAfter.add(pair.after);
    pairs.push(pair);
  }
  return pairs;
}

function sharedFields(before: Value, after: Value): number {
  return isRecord(before)
    ? [...before.entries].filter(([name, value]) => !isEmpty(value) && alike(value, partAt(after, name))).length
    : 0;
}

/** With `byHash`, as in Pulumi and up to 0.11, the plan matches elements by their hash codes. */
function draw(
  { before, after, secret }: EditedSequence,
  pairs: readonly Pair[],
  edited: Pair,
  name: string,
  byHash: boolean,
): Drawn {
  const board = new Storyboard(secret).tellApart([...before.items, ...after.items]);
  const byAfter = new Map(pairs.map((pair) => [pair.after, pair]));
  const becomes = new Map(pairs.map((pair) => [pair.before, after.items[pair.after]]));
  const [old, fresh] = [before.items[edited.before]!, after.items[edited.after]!];
  const range = fresh.origin?.range;
  const idOf = (index: number): string => (byAfter.has(index) ? `e${byAfter.get(index)!.before}` : `new${index}`);
  const field = edited.fields[0]!;
  const [was, is] = [old, fresh].map((element) =>
    isEmpty(partAt(element, field)) ? "empty" : board.text(partAt(element, field)!),
  );

  board.column(
    "state",
    "In the state",
    excerpt(
      "state",
      before.items,
      (item, index) => board.item(`e${index}`, item, { element: board.elementOf(becomes.get(index)) }),
      [edited.before],
    ),
  );
  board.step("state", "In the state", `The state's ${name} holds ${board.text(old)}.`);

  const mark = (index: number): Partial<Item> => {
    const fields = byAfter.get(index)?.fields;
    return !fields ? { state: "added" } : fields.length > 0 ? { state: "changed", note: `new ${listing(fields)}` } : {};
  };
  board.column(
    "now",
    "Now",
    excerpt("now", after.items, (item, index) => board.item(idOf(index), item, mark(index)), [edited.after]),
  );
  const others =
    edited.fields.length > 1
      ? ` So ${edited.fields.length > 2 ? "do" : "does"} ${listing(edited.fields.slice(1))}.`
      : " The rest of the element stays the same.";
  board.step("edited", "Edited", `Its ${field} changes from ${was} to ${is}.${others}`, range);

  const split = (pair: Pair, note: string): Item[] => [
    board.item(`removed${pair.before}`, before.items[pair.before]!, {
      state: "removed",
      from: [`e${pair.before}`],
      note,
    }),
    board.item(`added${pair.before}`, after.items[pair.after]!, { state: "added", from: [`e${pair.before}`], note }),
  ];
  board.column("plan", "The plan shows", split(edited, "the whole element"));
  const caption = `An element of a set is known only by ${byHash ? "the hash of " : ""}its whole value, so nothing says that these two belong together. The plan shows the old one as removed and the new one as added.`;
  board.step("replaced", "Removed and added", caption, range);

  const bystanders = pairs.filter(
    (pair) => pair.fields.length === 0 && orderText(before.items[pair.before]!) !== orderText(after.items[pair.after]!),
  );
  if (bystanders.length > 0 && !byHash) {
    board.column("plan", "The plan shows", [
      ...split(edited, "the whole element"),
      ...bystanders.slice(0, 2).flatMap((pair) => split(pair, "not edited")),
    ]);
    const reason = "differ only where one side is empty and the other is null or unknown, and that is enough";
    board.step(
      "untouched",
      "Untouched too",
      `The same happens to ${counted(bystanders.length, "element")} that you did not edit: old and new ${reason}.`,
    );
  }
  return board.done();
}
