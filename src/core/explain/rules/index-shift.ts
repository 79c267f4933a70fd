import { append } from "../../base/index.ts";
import { hasSchema, isReplacement, type Action, type ResourceChange } from "../../plans/index.ts";
import { isNestedBlock, memberAt } from "../../schema/index.ts";
import { isRecord, partsOf, type Value } from "../../values/index.ts";
import { blameOf, keysOfEdit } from "../causes/blame.ts";
import { differencesOf, isTag, partIn, placeName, scalarText, type Difference } from "../causes/differences.ts";
import { causeFromSuspects } from "../causes/from-suspects.ts";
import { graphOf } from "../causes/graph.ts";
import { namesLeadingTo } from "../causes/instance-words.ts";
import { isDifference, type Node } from "../causes/node.ts";
import { repetitionOf } from "../causes/repetition.ts";
import { argumentAt } from "../causes/wording.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted, listing } from "../draw/words.ts";
import type { Suspect } from "../finding.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { withoutKeys } from "../read/address.ts";
import { argumentOf, plansOf, type Changes } from "../read/changes.ts";
import { alike, fingerprint, isEdit, isEmpty, type EditedSequence } from "../read/compare.ts";
import type { Argument } from "../read/flow.ts";
import { isSecretPart } from "../read/secrets.ts";
import type { Rule } from "../rule.ts";
import type { Item } from "../step.ts";
import { nameOf } from "../stories/untold.ts";
import { forEachFixes } from "./for-each-fix.ts";
import { placesBefore } from "./list-order-diff.ts";

/** Adding or removing an element moves the later ones, or later `count` instances. */
export const rule: Rule = {
  kind: "index-shift",
  rank: 41,
  detect: (inquiry) => [...shiftsOf(inquiry).map(({ suspect }) => suspect), ...listShiftsOf(inquiry)],
  cause: {
    claim(end, inquiry) {
      const shift = shiftBehind(end, inquiry);
      if (!shift) return inLists.claim(end, inquiry);
      const shared = isDifference(end) ? keysOfEdit(end, inquiry).filter((key) => !key.startsWith("written in")) : [];
      return [`instances of ${shift.block}`, ...shared];
    },
    tell(root, inquiry) {
      const { suspect } = shiftBehind(root.ends[0], inquiry) ?? {};
      if (!suspect) return inLists.tell(root, inquiry);
      return {
        ...suspect.tell(),
        argument: suspect.argument,
        isFinding: false,
        leadingTo: (end) => namesLeadingTo(end, inquiry),
      };
    },
  },
};

/** The instances of one count, of which some take their neighbour's values. */
interface Shift {
  readonly suspect: Suspect;
  /** The counted resource or module, without keys. */
  readonly block: string;
  readonly instances: readonly ResourceChange[];
  /** Where the values were seen to move. Absent if the plan prints too few of them. */
  readonly field?: Difference;
}

const shiftsOf = perInquiry((inquiry) =>
  plansOf(inquiry).flatMap((changes) =>
    instanceGroups(changes.changes).flatMap((group) => inInstances(inquiry, group)),
  ),
);
const listShiftsOf = perInquiry((inquiry) =>
  plansOf(inquiry).flatMap((changes) => changes.sequences.flatMap((sequence) => inList(changes, sequence))),
);
const inLists = causeFromSuspects("shift", listShiftsOf);
const shiftsByChange = perInquiry(
  (inquiry) => new Map(shiftsOf(inquiry).flatMap((shift) => shift.instances.map((change) => [change, shift] as const))),
);

/** A difference that every instance has alike, such as a new tag, has a cause of its own. */
function shiftBehind({ change, difference }: Node, inquiry: Inquiry): Shift | undefined {
  const shift = shiftsByChange(inquiry).get(change);
  if (!shift || !isEdit(change)) return undefined;
  if (!shift.field || !difference || placeName(difference) === placeName(shift.field)) return shift;
  const others = [shift.instances[0]!, ...shift.instances.slice(-2)].flatMap(
    ({ before }) => partIn(before, difference) ?? [],
  );
  return others.some((other) => !alike(other, partIn(change.before, difference))) ? shift : undefined;
}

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

const MOST_FIELDS = 16;

function inInstances(inquiry: Inquiry, instances: ReadonlyMap<number, ResourceChange>): Shift | [] {
  if (instances.size < 2) return [];
  const all = [...instances.values()];
  const edited = all.filter(isEdit);
  const [, head = "", , , tail = ""] = LAST_INDEX.exec(edited[0]!.address)!;
  const block = withoutKeys(head);
  const differences = [edited[0]!, edited.at(-1)!]
    .flatMap(differencesOf)
    .filter(({ after, isLine }) => scalarText(after) !== undefined && !isLine);
  const weight = (field: Difference): number =>
    isTag(field) ? 0 : edited[0]!.replacePaths.some(([name]) => name === field.path[0]) ? 2 : 1;
  const fields = [...new Map(differences.map((field) => [placeName(field), field])).values()].toSorted(
    (a, b) => weight(b) - weight(a),
  );
  const field = fields.slice(0, MOST_FIELDS).find((each) => slotsBy(each, instances).some(hasMoved));
  if (!field) return byActionsAlone(inquiry, instances, block);

  const slots = slotsBy(field, instances);
  const change = instances.get(slots.find((slot) => hasMoved(slot) && slot.before)?.index ?? -1) ?? edited[0]!;
  const argument = argumentAt({ change, difference: { path: field.path.slice(0, 1) }, from: [], to: [] }, inquiry);
  const tell: Suspect["tell"] = () => {
    const { trace } = inquiry;
    const secret = all.slice(0, 100).some((each) => isSecretPart(each, field.path));
    const sources = new Map(
      slots.flatMap(({ index, source }) => (source === undefined ? [] : [[index, source] as const])),
    );
    const board = new Storyboard(secret);
    return {
      title: `The instances of ${head}${tail} shift to other indexes`,
      summary: `${editOf(board, slots, listBehind(inquiry, all, field))}. count knows instances only by their index, so an instance gets its neighbour's ${placeName(field)}.`,
      layer: "configuration",
      shows: "plan",
      fixes: trace ? forEachFixes(trace, change.address, sources) : [],
      advice: ADVICE,
      ...draw(board, slots, argument, "instance"),
    };
  };
  return { suspect: { argument, tell }, block, instances: all, field };
}

const ADVICE =
  "Use for_each with a key for each element, and a moved block from each old index to its key. Until then, add and remove only at the end of the list.";

/** The name of the list: where the value that moves comes from, or else what the count is made from. */
function listBehind(inquiry: Inquiry, instances: readonly ResourceChange[], field: Difference): string {
  const graph = graphOf(inquiry);
  const moved = instances
    .flatMap((change) => graph.differencesIn(change))
    .filter(({ difference }) => placeName(difference) === placeName(field));
  const last = instances.at(-1)!;
  const counts = last.action === "create" || last.action === "delete" ? repetitionOf(last, inquiry).sources : [];
  const [only] = counts.length === 1 && counts[0]!.kind !== "hidden" ? counts : [];
  return only?.name || (moved[0] && blameOf(moved[0], inquiry).source?.name) || "the list behind count";
}

/** `"b" is taken out of var.zones`. */
function editOf(board: Storyboard, slots: readonly Slot[], list: string): string {
  const kept = new Set(slots.map(({ source }) => source));
  const gone = slots.find(({ before, index }) => before && !kept.has(index));
  const fresh = slots.find(({ after, source }) => after && source === undefined);
  if (gone && !(fresh && movesUp(slots))) return `The element with ${board.text(gone.before!)} is taken out of ${list}`;
  return fresh ? `An element with ${board.text(fresh.after!)} is put into ${list}` : `The order of ${list} changes`;
}

/** Instances are replaced while the last one comes or goes, and the text prints none of its values. */
function byActionsAlone({ plan }: Inquiry, instances: ReadonlyMap<number, ResourceChange>, block: string): Shift | [] {
  const [index, last] = [...instances].at(-1)!;
  const replaced = [...instances].filter(([, { action }]) => isReplacement(action));
  const grows = last.action === "create";
  const isPrinted = [...partsOf(last.before), ...partsOf(last.after)].length > 0;
  if (plan.readFrom !== "text" || isPrinted || replaced.length === 0 || (!grows && last.action !== "delete")) return [];
  const address = last.address.replace(LAST_INDEX, "$1$4");
  const summary = `count knows instances only by their index. This plan has the shape of an element ${grows ? "put into" : "taken out of"} the list behind it, which gives each later instance its neighbour's values.`;
  const end: Item = { id: "last", text: `[${index}]`, state: grows ? "added" : "removed" };
  const tell: Suspect["tell"] = () => ({
    title: `Instances of ${address} seem to move to another index`,
    summary,
    layer: "configuration",
    shows: "plan",
    fixes: [],
    advice: ADVICE,
    ...new Storyboard()
      .column("count", "Count", [end])
      .step(
        "count",
        "Count",
        `The count changes, and it is the last instance, ${end.text}, that is ${grows ? "created" : "destroyed"}.`,
      )
      .column("planned", "Planned", [
        ...excerpt("planned", replaced, ([at]): Item => ({
          id: `at${at}`,
          text: `[${at}]`,
          note: "replaced",
          state: "changed",
        })),
        end,
      ])
      .step("planned", "Planned", summary)
      .done(),
  });
  const path = replaced[0]![1].replacePaths[0]?.slice(0, 1) ?? [];
  return { suspect: { argument: { address, path }, tell }, block, instances: [...instances.values()] };
}

/** Values move to higher indexes, so one that turns up nowhere may be in an instance that the text leaves out. */
function movesUp(slots: readonly Slot[]): boolean {
  return slots.filter(hasMoved).every(({ index, source }) => source! < index);
}

function hasMoved({ index, source }: Slot): boolean {
  return source !== undefined && source !== index;
}

/** Follows the values of one field from index to index. Only a value that one instance had, and gives up, can move. */
function slotsBy(field: Difference, instances: ReadonlyMap<number, ResourceChange>): Slot[] {
  const part = (value: Value): Value | undefined => {
    const found = partIn(value, field);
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
function inList({ trace, byPosition, isShapeless }: Changes, sequence: EditedSequence): Suspect | [] {
  const { change, path, before, after, secret } = sequence;
  const member = memberAt(change.schema, path);
  const areBlocks = hasSchema(change) ? member && isNestedBlock(member) : after.items.every(isRecord);
  if (isShapeless || after.kind === "set" || before.items.length === after.items.length || !(areBlocks || byPosition))
    return [];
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
  const edit =
    gone[0] && !(fresh[0] && movesUp(slots))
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
