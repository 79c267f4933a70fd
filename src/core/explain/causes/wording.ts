import { goQuote, type Path } from "../../base/index.ts";
import { isReplacement, type Action, type ResourceChange } from "../../plans/index.ts";
import { UNKNOWN } from "../../render/index.ts";
import { declaredAddress } from "../../state/index.ts";
import type { Value } from "../../values/index.ts";
import { countsOf } from "../checked.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { clip, counted, figure, listing } from "../draw/words.ts";
import type { Inquiry } from "../inquiry.ts";
import { argumentOf } from "../read/changes.ts";
import { losesData } from "../read/data-stores.ts";
import type { Argument } from "../read/flow.ts";
import { isSecretPart } from "../read/secrets.ts";
import type { Item } from "../step.ts";
import { placeName, type Difference } from "./differences.ts";
import { inflowsOf } from "./inflow.ts";
import type { DifferenceNode, Node } from "./node.ts";

const OUTCOMES: Readonly<Record<Action, string>> = {
  "no-op": "kept",
  create: "created",
  read: "read during apply",
  update: "updated",
  delete: "destroyed",
  "delete-then-create": "replaced",
  "create-then-delete": "replaced",
  forget: "forgotten",
};

/** What the plan does with an instance, to follow "is". */
export function fateOf({ action, mayReplace }: ResourceChange): string {
  return mayReplace ? "updated or replaced" : OUTCOMES[action];
}

export function isDestructive({ action, instance }: ResourceChange): boolean {
  return instance.mode === "managed" && (action === "delete" || isReplacement(action));
}

export function harmOf(change: ResourceChange): number {
  return losesData(change) ? 4 : isDestructive(change) ? 3 : change.action === "update" ? 2 : 1;
}

export function stateOf(action: Action | undefined): Item["state"] {
  if (action === "create") return "added";
  return action === "read"
    ? "unknown"
    : action === "update"
      ? "changed"
      : action && action !== "no-op"
        ? "removed"
        : undefined;
}

export function changeItem(change: ResourceChange, from?: readonly string[]): Item {
  const { address, action } = change;
  return {
    id: `${action} ${address}`,
    text: nameOfResource(address),
    note: fateOf(change),
    state: stateOf(action),
    from,
  };
}

/** Plan lines that were pasted without their heading have no address. */
export function nameOfResource(address: string): string {
  return address || "the resource";
}

/** `aws_subnet.a[0]`, or `aws_subnet.a (3 instances) and aws_vpc.b`. */
export function resourceList(changes: readonly ResourceChange[], most: number = 3): string {
  const blocks = new Map<string, Set<string>>();
  for (const { instance, address } of changes) {
    const block = address && declaredAddress(instance);
    blocks.set(block, (blocks.get(block) ?? new Set<string>()).add(address));
  }
  return listing([...blocks], most, ([block, addresses]) =>
    addresses.size === 1 ? nameOfResource([...addresses][0]!) : `${block} (${addresses.size} instances)`,
  );
}

/** `In all, that replaces 12 resources and updates 1.` */
export function reachSentence(changes: readonly ResourceChange[], withCounts: boolean): string {
  const { destroy, replace, update, create, read } = countsOf(changes);
  const verbs = Object.entries({ destroys: destroy, replaces: replace, updates: update, creates: create }).filter(
    ([, count]) => count > 0,
  );
  const parts = verbs.map(
    ([verb, count], index) => `${verb} ${index === 0 ? counted(count, "resource") : figure(count)}`,
  );
  if (read > 0) parts.push(`puts off ${counted(read, "read")}`);
  const lost = changes.filter(losesData);
  return [
    withCounts && parts.length > 0 && `In all, that ${listing(parts, 5)}.`,
    lost.length > 0 && `The data in ${resourceList(lost)} will be lost.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The argument that a loose end is about, or its resource. */
export function argumentAt({ change, difference }: Node, inquiry: Inquiry): Argument {
  const whole: Path = difference?.path ?? [];
  const path = whole.slice(0, whole.findLastIndex((step) => typeof step === "string") + 1);
  const block = inflowsOf(inquiry).block(change);
  const written = block?.arguments.get(String(path[0]))?.range;
  const { range } = argumentOf(inquiry.trace, change, path);
  return {
    address: change.address,
    path,
    range: (range !== change.range && range) || written || range || block?.range,
  };
}

const CONTEXT = 18;

/** Both sides of a difference, short and never equal: a long string is cut down to where it differs. */
export function sidesOf(
  change: ResourceChange,
  difference: Difference,
): { before?: string; after?: string; isSecret: boolean } {
  const isSecret = isSecretPart(change, difference.path);
  const board = new Storyboard(isSecret);
  const { before, after } = difference;
  if (
    isSecret ||
    before?.kind !== "string" ||
    after?.kind !== "string" ||
    Math.max(before.value.length, after.value.length) <= 64
  ) {
    const text = (value: Value | undefined): string | undefined =>
      value && board.tellApart([before ?? value, after ?? value]).text(value);
    return { before: text(before), after: text(after), isSecret };
  }
  let head = 0;
  while (head < before.value.length && before.value[head] === after.value[head]) head++;
  const start = head > CONTEXT + 8 ? head - CONTEXT : 0;
  const around = ({ value }: { value: string }): string => {
    const end = head + 2 * CONTEXT;
    return goQuote(
      `${start > 0 ? "…" : ""}${value.slice(start, end)}${value.length > end ? "…" : ""}`.replaceAll(
        /\p{Surrogate}/gu,
        "",
      ),
    );
  };
  return { before: around(before), after: around(after), isSecret };
}

/** What a difference does, to follow the name of its place: `goes from "a" to "b"`, `gains "c"`. */
export function movement(change: ResourceChange, difference: Difference): string {
  const { before, after, isSecret } = sidesOf(change, difference);
  const { only, isLine, path, inside } = difference;
  if (only)
    return only === "order"
      ? "has the same elements in another order"
      : "keeps its value, and only its sensitive mark changes";
  if (after === UNKNOWN)
    return before && !isSecret
      ? `goes from ${before} to a value that is known only after apply`
      : "is known only after apply";
  if (isSecret)
    return before && after
      ? "gets another sensitive value"
      : after
        ? "is set to a sensitive value"
        : "loses its sensitive value";
  const line = isLine ? "the line " : "";
  if (before && after)
    return isLine ? `has the line ${after} in place of ${before}` : `goes from ${before} to ${after}`;
  if (isLine || typeof (inside ?? path).at(-1) === "number")
    return after ? `gains ${line}${after}` : `loses ${line}${before}`;
  return after ? `is set to ${after}` : `goes from ${before} to null`;
}

/** `cidr_block of aws_vpc.main`. */
export function placeOf({ change, difference }: DifferenceNode): string {
  const name = clip(placeName(difference), 90);
  return change.address ? `${name} of ${change.address}` : name;
}

export function sentenceOf(node: DifferenceNode): string {
  return `${placeOf(node)} ${movement(node.change, node.difference)}`;
}

export function outcomeOf({ change, forces }: Node): string {
  if (!isReplacement(change.action)) return "";
  return forces
    ? "That cannot be changed in place, so the resource is replaced."
    : "The resource is replaced, though this plan does not say which argument forces that.";
}

/** Starts a story with the two sides of some differences: `ids` name the items of the new side. */
export function drawDifferences(
  nodes: readonly DifferenceNode[],
  inquiry: Inquiry,
  now: string = "In the plan",
): { board: Storyboard; ids: string[] } {
  const board = new Storyboard();
  const lead = nodes[0]!;
  const shown = [
    ...new Map(
      nodes.slice(0, 40).map((node) => [sentenceOf({ ...node, change: { ...node.change, address: "" } }), node]),
    ).values(),
  ].slice(0, 5);
  const column = (side: "before" | "after"): Item[] =>
    shown.map(({ change, difference }, index) => {
      const text = sidesOf(change, difference)[side];
      const state = !text
        ? "muted"
        : side === "before"
          ? undefined
          : text === UNKNOWN
            ? "unknown"
            : difference.before
              ? "changed"
              : "added";
      return {
        id: `d${index}`,
        text: text ?? "nothing",
        note: clip(
          shown.some((other) => other.change !== change)
            ? placeOf({ ...lead, change, difference })
            : placeName(difference),
        ),
        state,
        element: side === "after" ? board.elementOf(difference.after) : undefined,
      };
    });
  const { before } = sidesOf(lead.change, lead.difference);
  board.column("state", "In the state", column("before"));
  board.step(
    "state",
    "In the state",
    before ? `The state has ${before} for ${placeOf(lead)}.` : `The state has no such value for ${placeOf(lead)}.`,
  );
  board.column("now", now, column("after"));
  board.step("differs", "What differs", `${sentenceOf(lead)}.`, argumentAt(lead, inquiry).range);
  return { board, ids: shown.map((_, index) => `d${index}`) };
}

/** Adds the changes of some loose ends as a last column. */
export function drawOutcome(
  board: Storyboard,
  ends: readonly Node[],
  caption: string,
  from: readonly string[],
  inquiry: Inquiry,
): Storyboard {
  const changes = [...new Set(ends.map(({ change }) => change))];
  board.column(
    "outcome",
    "The plan",
    excerpt("outcome", changes, (change) => changeItem(change, from.slice(0, 1))),
  );
  return board.step("outcome", "The outcome", caption, inflowsOf(inquiry).block(changes[0]!)?.range);
}

/** `So aws_vpc.main is replaced.` */
export function plannedFor(ends: readonly Node[]): string {
  const fate = fateOf(ends[0]!.change);
  const changes = [...new Set(ends.map(({ change }) => change))].filter((change) => fateOf(change) === fate);
  return `${resourceList(changes)} ${changes.length === 1 ? "is" : "are"} ${fate}`;
}
