import { append } from "../../base/index.ts";
import { hasSchema, type Action, type ResourceChange } from "../../plans/index.ts";
import { isNestedBlock, memberAt } from "../../schema/index.ts";
import { isRecord, partAt, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted, listing } from "../draw/words.ts";
import type { Suspect } from "../finding.ts";
import { argumentOf, plansOf, type Changes } from "../read/changes.ts";
import { alike, differingFields, fingerprint, isEdit, isEmpty, type EditedSequence } from "../read/compare.ts";
import type { Argument } from "../read/flow.ts";
import type { Rule } from "../rule.ts";
import type { Item } from "../step.ts";
import { nameOf } from "../stories/untold.ts";
import { forEachFixes } from "./for-each-fix.ts";
import { placesBefore } from "./list-order-diff.ts";

export const rule: Rule = {
  kind: "index-shift",
  rank: 60,
  detect: (inquiry) => plansOf(inquiry).flatMap(indexShift),
};

/** One index of a list or of a counted resource. */
interface Slot {
  readonly index: number;
  readonly before?: Value;
  readonly after?: Value;
  /** The index at which `after` stood before. */
  readonly source?: number;
  /** What the plan does here. */
  readonly action: string;
}

/** Adding or removing an element moves the later ones, or later `count` instances. */
function indexShift(changes: Changes): Suspect[] {
  return [
    ...instanceGroups(changes.changes).flatMap((group) => inInstances(changes, group)),
    ...changes.sequences.flatMap((sequence) => inList(changes, sequence)),
  ];
}

const OUTCOMES: Partial<Record<Action, string>> = {
  "no-op": "unchanged",
  create: "created",
  update: "updated",
  "delete-then-create": "replaced",
  "create-then-delete": "replaced",
};

const LAST_INDEX = /^(.*)(?:\[(\d+)\]|\.(\d+)$)(.*)$/s;

/** Instances by their index, for each counted resource, and each resource of a counted module, that has an edit. */
function instanceGroups(changes: readonly ResourceChange[]): Map<number, ResourceChange>[] {
  if (!changes.some(isEdit)) return [];
  const groups = new Map<string, [number, ResourceChange][]>();
  for (const change of changes) {
    const [, head, bracketed, dotted, tail] = LAST_INDEX.exec(change.address) ?? [];
    if (head !== undefined && change.action !== "read")
      append(groups, `${head} ${tail}`, [Number(bracketed ?? dotted), change]);
  }
  return [...groups.values()]
    .filter((group) => group.some(([, change]) => isEdit(change)))
    .map((group) => new Map(group.toSorted(([a], [b]) => a - b)));
}

function inInstances({ trace }: Changes, instances: ReadonlyMap<number, ResourceChange>): Suspect | [] {
  const edited = [...instances.values()].filter(isEdit);
  const fields = new Set(edited.flatMap(({ before, after }) => differingFields(before, after)));
  const candidates = [...fields]
    .map((field) => ({ field, slots: slotsBy(field, instances) }))
    .filter(({ slots }) => slots.some(hasMoved));
  const plain = candidates.filter(({ slots }) => slots.every(({ after }) => !after || "value" in after));
  const { field, slots } = plain[0] ?? candidates[0] ?? {};
  if (!field || !slots) return [];
  const change = instances.get(slots.find((slot) => hasMoved(slot) && slot.before)?.index ?? -1) ?? edited[0]!;
  const argument = argumentOf(trace, change, [field]);
  const tell: Suspect["tell"] = () => {
    const secret = [...instances.values()].some(({ before, after }) => before.marks ?? after.marks);
    const affected = slots.filter(hasMoved).length;
    const sources = new Map(
      slots.flatMap(({ index, source }) => (source === undefined ? [] : [[index, source] as const])),
    );
    return {
      title: `${counted(affected, "instance")} of ${change.address.replace(LAST_INDEX, "$1$4")} ${affected === 1 ? "moves" : "move"} to another index`,
      summary: `count knows instances only by their index, so when the list behind it changes, an instance gets its neighbour's ${field}.`,
      layer: "configuration",
      shows: "plan",
      fixes: trace ? forEachFixes(trace, change.address, sources) : [],
      ...draw(new Storyboard(secret), slots, argument, "instance"),
    };
  };
  return { argument, tell };
}

function hasMoved({ index, source }: Slot): boolean {
  return source !== undefined && source !== index;
}

/** Follows the values of one field from index to index. Only a value that one instance had, and gives up, can move. */
function slotsBy(field: string, instances: ReadonlyMap<number, ResourceChange>): Slot[] {
  const part = (value: Value): Value | undefined => {
    const found = partAt(value, field);
    return isEmpty(found) || found?.kind === "bool" ? undefined : found;
  };
  const holders = new Map<string, number[]>();
  for (const [index, { before }] of instances) append(holders, fingerprint(part(before)), index);
  return [...instances].map(([index, change]) => {
    const [before, after] = [part(change.before), part(change.after)];
    const [holder, another] = (after && after.kind !== "unknown" && holders.get(fingerprint(after))) || [];
    const gaveUp = holder !== undefined && another === undefined && !alike(part(instances.get(holder)!.after), after);
    return {
      index,
      before,
      after,
      source: gaveUp ? holder : before && alike(before, after) ? index : undefined,
      action: OUTCOMES[change.action] ?? "destroyed",
    };
  });
}

/** Terraform lines up the elements of a list attribute before printing it, but compares blocks index by index. */
function inList({ trace, byPosition }: Changes, sequence: EditedSequence): Suspect | [] {
  const { change, path, before, after, secret } = sequence;
  const member = memberAt(change.schema, path);
  const areBlocks = hasSchema(change) ? member && isNestedBlock(member) : after.items.every(isRecord);
  if (after.kind === "set" || before.items.length === after.items.length || !(areBlocks || byPosition)) return [];
  const sources = placesBefore(sequence);
  const slots = Array.from({ length: Math.max(before.items.length, after.items.length) }, (_, index): Slot => {
    const [was, is, source] = [before.items[index], after.items[index], sources[index]];
    const edit = source === index ? "unchanged" : "changed";
    return { index, before: was, after: is, source, action: !is ? "removed" : was ? edit : "added" };
  });
  const affected = slots.filter(hasMoved).length;
  if (affected === 0) return [];
  const argument = argumentOf(trace, change, path);
  const noun = areBlocks ? "block" : "element";
  const tell: Suspect["tell"] = () => ({
    title: `${counted(affected, noun)} of ${nameOf(argument)} only ${affected === 1 ? "moves" : "move"} to another index`,
    summary: `${nameOf(argument)} is a list that is compared index by index, so every ${noun} after the edit shows as changed.`,
    layer: "Terraform",
    shows: "plan",
    fixes: [],
    ...draw(new Storyboard(secret).tellApart([...before.items, ...after.items]), slots, argument, noun),
  });
  return { argument, tell };
}

function draw(board: Storyboard, slots: readonly Slot[], argument: Argument, noun: string): Drawn {
  const olds = slots.filter(({ before }) => before);
  const news = slots.filter(({ after }) => after);
  const kept = new Map(slots.map(({ source, after }) => [source, after]));
  const [gone, fresh] = [
    olds.filter(({ index }) => !kept.has(index)),
    news.filter(({ source }) => source === undefined),
  ];
  const moved = slots.find(hasMoved)!;
  const victim = slots.find((slot) => slot.before && slot.after && slot.source !== slot.index) ?? moved;
  const around = (list: readonly Slot[]): number[] =>
    [victim, moved, gone[0], list.at(-1)].map((slot) => list.indexOf(slot!)).filter((at) => at >= 0);
  const idOf = ({ index, source }: Slot): string => (source === undefined ? `new${index}` : `e${source}`);
  const old = (marking: boolean): Item[] =>
    excerpt(
      "state",
      olds,
      ({ index, before }) =>
        board.item(`e${index}`, before!, {
          note: `[${index}]`,
          element: board.elementOf(kept.get(index)),
          state: marking && !kept.has(index) ? "removed" : undefined,
        }),
      around(olds),
    );

  board.column("state", `In the state: ${nameOf(argument)}`, old(false));
  const holdings = listing(olds, 3, ({ index, before }) => `[${index}] has ${board.text(before!)}`);
  board.step("state", "In the state", `The state knows each ${noun} only by its index: ${holdings}.`);

  board.column("state", `In the state: ${nameOf(argument)}`, old(true));
  board.column(
    "now",
    "Now",
    excerpt(
      "now",
      news,
      (slot) =>
        board.item(idOf(slot), slot.after!, {
          note: `[${slot.index}]`,
          state: slot.source === undefined ? "added" : undefined,
        }),
      around(news),
    ),
  );
  const edit = gone[0]
    ? `${board.text(gone[0].before!)} is taken out`
    : fresh[0]
      ? `${board.text(fresh[0].after!)} is put in`
      : "The order changes";
  board.step(
    "shifted",
    "Shifted",
    `${edit}, so ${board.text(moved.after!)} moves from [${moved.source}] to [${moved.index}].`,
    argument.range,
  );

  const outcome = (slot: Slot): Item => {
    const { index, before, after, action } = slot;
    const state = action === "unchanged" ? "muted" : !after ? "removed" : before ? "changed" : "added";
    const text = [action !== "unchanged" && before, after]
      .flatMap((value) => (value ? board.text(value) : []))
      .join(" → ");
    return { id: `at${index}`, text, note: `[${index}] ${action}`, state, from: after ? [idOf(slot)] : [`e${index}`] };
  };
  const last = slots.at(-1)!;
  const swap = victim.before
    ? `[${victim.index}] was ${board.text(victim.before)} and is now ${board.text(victim.after!)}, so it is ${victim.action}.`
    : "";
  const end =
    !last.after && last.before
      ? ` [${last.index}], which is ${board.text(last.before)}, is ${last.action}.`
      : !last.before && last.after
        ? ` ${board.text(last.after)} is ${last.action} anew as [${last.index}].`
        : "";
  board.column("plan", "The plan, index by index", excerpt("plan", slots, outcome, around(slots)));
  return board.step("planned", "Planned", `The plan sees no move, only indexes. ${swap}${end}`, argument.range).done();
}
