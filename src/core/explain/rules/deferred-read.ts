import { append, formatPath, type Path, type Range } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { isWhollyKnown, keyedPartsOf, unknownsIn, type Value } from "../../values/index.ts";
import { differencesBetween } from "../causes/differences.ts";
import { graphOf } from "../causes/graph.ts";
import { inflowsOf } from "../causes/inflow.ts";
import type { Node } from "../causes/node.ts";
import { argumentAt, fateOf, sentenceOf } from "../causes/wording.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { listing } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import { basisOf, isQuoted, type Inquiry } from "../inquiry.ts";
import { withoutKeys } from "../read/address.ts";
import { causeName, causesIn, chainTo, rootOf, rootReason } from "../read/causes.ts";
import { isEdit } from "../read/compare.ts";
import { within } from "../read/source.ts";
import type { Trace, TracedOf } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { drawChain, TRAVELLER, unknownItem } from "../stories/unknown.ts";
import { removalOf, undeferFixes } from "./undefer-fix.ts";

export const rule: Rule = {
  kind: "deferred-read",
  rank: 90,
  detect: (inquiry) =>
    basisOf(inquiry) === "simulated" ? deferredRead(inquiry.trace!) : isQuoted(inquiry) ? [] : reportedReads(inquiry),
  cause: {
    claim({ change }, inquiry) {
      const held = change.action === "read" && graphOf(inquiry).pending.dependsOn(change);
      const holder =
        held && held.depth < change.instance.module.length
          ? change.instance.module
              .slice(0, held.depth + 1)
              .map(({ name }) => name)
              .join()
          : undefined;
      return change.action === "read" ? [`read ${held ? (holder ?? withoutKeys(change.address)) : ""}`] : undefined;
    },
    tell: ({ ends }, inquiry) => {
      const worst =
        ends.find(({ to }) => to.some((link) => link.to.forces)) ?? ends.find(({ to }) => to.length > 0) ?? ends[0];
      const waitsFor = graphOf(inquiry).pending.dependsOn(worst.change)?.waitsFor[0]?.address;
      return {
        ...tellRead(worst, inquiry),
        argument: argumentAt(worst, inquiry),
        isFinding: false,
        leadingTo: () => (waitsFor ? [`depends_on ${waitsFor}`] : []),
      };
    },
  },
};

type Deferral = TracedOf<"read-deferred">;

/** Something that is unknown because a data source is not read. */
interface Effect {
  readonly address: string;
  /** The argument or the blocks. */
  readonly part: string;
  readonly note: string;
  /** It does more than show an unknown in a new resource. */
  readonly harms: boolean;
  readonly range?: Range;
}

/**
 * A data source is put off until apply. On a first plan that is routine, so it is a finding only if it does harm,
 * or if a depends_on that the user wrote holds back a read that could have been made.
 */
function deferredRead(trace: Trace): Suspect[] {
  const deferrals = trace.events("read-deferred", "plan");
  if (deferrals.length === 0) return [];
  const effects = effectsOf(trace);
  const harmful = new Set([...effects.keys()].filter((source) => effects.get(source)!.some(({ harms }) => harms)));
  return deferrals.flatMap((deferral): Suspect | [] => {
    const { event, site } = deferral;
    const [source, resource] = [withoutKeys(site.address), trace.source.resource(site.address)];
    const isOwn = within(event.dependsOn, resource?.blockRange);
    const isHeldBack =
      event.dependsOn && isWhollyKnown(event.config) && !(isOwn && trace.place(site.address).modules.length > 0);
    if (!harmful.has(source) && !isHeldBack) return [];
    const argument = { address: site.address, path: [], range: resource?.range };
    return { argument, tell: () => tell(trace, deferral, effects.get(source) ?? []) };
  });
}

/** By the address of the data source, without keys. */
function effectsOf(trace: Trace): Map<string, Effect[]> {
  const effects = new Map<string, Effect[]>();
  const note = (value: Value, effect: Effect): void => {
    const roots = new Map(
      causesIn(value)
        .map(rootOf)
        .map((root) => [`${root.reason} ${causeName(root)}`, root]),
    );
    for (const { reason, address } of roots.values())
      if (reason === "deferred-read" && address) append(effects, withoutKeys(address), effect);
  };
  for (const { event, site } of trace.events("instances-expanded", "plan")) {
    if (event.unknown)
      note(event.value, { address: site.address, part: event.by, note: "error", harms: true, range: event.range });
  }
  for (const { event, site } of trace.events("dynamic-expanded", "plan")) {
    if (event.unknown)
      note(event.forEach, {
        address: site.address,
        part: formatPath(event.path),
        note: "blocks unknown",
        harms: true,
        range: event.forEachRange,
      });
  }
  for (const change of trace.history.plan.resources) {
    if (change.action === "read" || change.action === "no-op" || !change.config) continue;
    for (const [name, value] of keyedPartsOf(change.config)) {
      if (!isWhollyKnown(value)) note(value, effectOn(change, [name]));
    }
  }
  return effects;
}

function effectOn(change: ResourceChange, path: Path): Effect {
  const replaces = isReplacement(change.action) && change.replacePaths.some(([first]) => first === path[0]);
  const harms = replaces || change.action === "update";
  return {
    address: change.address,
    part: formatPath(path),
    note: replaces ? "forces replacement" : harms ? "shows as changed" : "known after apply",
    harms,
    range: change.range,
  };
}

function tell(trace: Trace, { event, site }: Deferral, effects: readonly Effect[]): ReturnType<Suspect["tell"]> {
  const board = new Storyboard();
  const waitsFor = listing(event.waitsFor, 3);
  const resource = trace.source.resource(site.address);
  const link = !event.dependsOn
    ? `it refers to ${waitsFor}`
    : within(event.dependsOn, resource?.blockRange)
      ? `its depends_on names ${waitsFor}`
      : `its module depends on ${waitsFor}`;
  const reason = isWhollyKnown(event.config)
    ? waitsFor
      ? `${link}, which has changes pending`
      : "it has a depends_on"
    : rootReason(chainTo(event.config)[0]);
  if (isWhollyKnown(event.config)) {
    const pending = excerpt("pending", event.waitsFor, (address, index) => ({
      id: `pending${index}`,
      text: address,
      note: trace.change(address)?.action,
      state: trace.change(address)?.action === "create" ? "added" : "changed",
    }));
    board.column("pending", "Changes pending", pending);
    board.step(
      "pending",
      "Pending",
      waitsFor ? `This plan changes ${waitsFor}.` : "The data source has a depends_on.",
      trace.change(event.waitsFor[0] ?? "")?.range,
    );
    board.column("read", "Put off", [
      { ...unknownItem(site.address, "read during apply"), from: pending.map(({ id }) => id) },
    ]);
    board.step(
      "deferred",
      "Put off",
      `All arguments of ${site.address} are known. But ${reason}, so Terraform does not read it until apply.`,
      event.dependsOn ?? resource?.range,
    );
  } else {
    drawChain(board, trace, event.config);
    const path = formatPath(unknownsIn(event.config)[0]!.path);
    board.column("read", "Put off", [unknownItem(site.address, "read during apply")]);
    board.step(
      "deferred",
      "Put off",
      `Its argument ${path} is unknown, so ${site.address} cannot be read until apply.`,
      resource?.range,
    );
  }
  drawEffects(board, effects);
  return told(site.address, reason, undeferFixes(trace, site.address), board);
}

function told(address: string, reason: string, fixes: Fix[], board: Storyboard): ReturnType<Suspect["tell"]> {
  return {
    title: `${address} is not read until apply`,
    summary: `It is put off because ${reason}. Until then, all that it returns is unknown.`,
    layer: "configuration",
    shows: "plan",
    fixes,
    advice:
      "Take the depends_on away, or move it to the resources that need it. Where the data source looks up something that this configuration manages, refer to that resource instead.",
    ...board.done(),
  };
}

function drawEffects(board: Storyboard, effects: readonly Effect[]): void {
  const ranked = effects.toSorted((a, b) => Number(b.harms) - Number(a.harms));
  const [worst] = ranked;
  const items = excerpt("effects", ranked, ({ address, part, note }, index) => ({
    id: `effect${index}`,
    text: `${address}: ${part}`,
    note,
    state: note === "error" ? "error" : "unknown",
    from: [TRAVELLER],
  }));
  board.column("effects", "So these are unknown", worst ? items : [unknownItem("all that it returns")]);
  const spread = worst ? ` That reaches ${listing(ranked, 3, ({ address, part }) => `${part} of ${address}`)}.` : "";
  const noise = worst?.note === "shows as changed" ? " Apply may well find that nothing differs." : "";
  board.step(
    "spreads",
    "Spreads",
    `Until then, everything that it returns is unknown, even what will not change.${spread}${noise}`,
    worst?.range,
  );
}

/** In a real plan: a read whose unknowns change something that exists, or that no new object accounts for. */
export function reportedReads(inquiry: Inquiry, reasonFor?: (read: Node) => string | undefined): Suspect[] {
  const graph = graphOf(inquiry);
  const reads = graph.changes
    .filter(({ action, reason }) => action === "read" && reason !== "read_because_check_nested")
    .filter(
      ({ before, after }) =>
        !isWhollyKnown(after) || differencesBetween(before, after, []).every((each) => !each.before),
    )
    .map((change) => graph.node(change));
  const isRoutine = ({ from }: Node): boolean =>
    from.some((link) => link.from.change.action !== "update" && link.from.change.action !== "read" && !link.isGuess);
  const isAlone = graph.changes.every(({ action }) => action !== "create");
  return reads
    .filter(
      (read) =>
        !isRoutine(read) && (read.to.some((link) => isEdit(link.to.change)) || (read.from.length === 0 && isAlone)),
    )
    .toSorted((a, b) => Number(b.to.some((link) => link.to.forces)) - Number(a.to.some((link) => link.to.forces)))
    .map((read) => ({ argument: argumentAt(read, inquiry), tell: () => tellRead(read, inquiry, reasonFor?.(read)) }));
}

function tellRead(read: Node, inquiry: Inquiry, known?: string): ReturnType<Suspect["tell"]> {
  const { change } = read;
  const { reason, range } = known ? { reason: known, range: undefined } : whyDeferred(read, inquiry);
  const board = new Storyboard().column("read", "Put off", [unknownItem(change.address, "read during apply")]);
  board.step("deferred", "Put off", `${change.address} is not read until apply, because ${reason}.`, range);
  const effects = read.to.flatMap(({ to }) =>
    to.difference ? effectOn(to.change, to.difference.path.slice(0, 1)) : [],
  );
  drawEffects(board, effects);
  const telling = told(change.address, reason, inquiry.trace ? removalOf(inquiry.trace, range) : [], board);
  const harm = effects.find(({ note }) => note === "forces replacement") ?? effects.find(({ harms }) => harms);
  return harm
    ? { ...telling, summary: `${telling.summary} So is ${harm.part} of ${harm.address}, which ${harm.note}.` }
    : inquiry.said
      ? {
          ...telling,
          summary: `${telling.summary} An argument that uses it counts as changed, which can force a replacement.`,
        }
      : telling;
}

/** `range` is that of the depends_on. */
function whyDeferred({ change, from }: Node, inquiry: Inquiry): { reason: string; range?: Range } {
  const [graph, inflows] = [graphOf(inquiry), inflowsOf(inquiry)];
  const pending = (other: ResourceChange): string => {
    const [edit] = graph.differencesIn(other);
    return edit ? sentenceOf(edit) : `it is ${fateOf(other)}`;
  };
  const held = graph.pending.dependsOn(change);
  if (held) {
    const { module } = change.instance;
    const isOwn = held.depth === module.length;
    const holder = isOwn ? "its depends_on" : `the depends_on of module.${module[held.depth]!.name}`;
    const { dependsOn } = (isOwn ? inflows.block(change) : inflows.call(change, held.depth))!;
    return {
      reason: `${holder} waits for ${held.waitsFor[0]!.address}, which has a change pending: ${pending(held.waitsFor[0]!)}`,
      range: dependsOn!.range,
    };
  }
  const known = from.find(({ isGuess }) => !isGuess)?.from.change;
  if (known) return { reason: `it refers to ${known.address}, which has a change pending: ${pending(known)}` };
  if (change.reason === "read_because_dependency_pending")
    return {
      reason:
        "it waits for something with changes pending, through a reference or through a depends_on on it or on its module",
    };
  if (from.length > 0)
    return { reason: "it or its module has a depends_on, or it refers to something with a change pending" };
  return {
    reason: inquiry.plan.isWhole
      ? "it most likely has a depends_on. Nothing else in the plan can make an argument unknown, and releases before 1.2 print the same note for both"
      : "of something that these lines do not show. Most often it refers to a resource that is being made or updated, or it or its module has a depends_on, which before Terraform 0.13 puts off the read on every run, even with nothing pending. Its block and its module's call tell which",
  };
}
