import { isDeepStrictEqual } from "node:util";
import type { Transition } from "../../core/harvest.ts";
import { kindOf, type Field } from "../model.ts";
import { isUnknown, type Body, type Data } from "../plugin/data.ts";
import { sample } from "./samples.ts";
import type { Planned } from "./session.ts";
import { isInSet, pathOf, type Site } from "./sites.ts";
import type { ProbedResource } from "./probed-resource.ts";

const DEEPEST = 2;
const MOST_CHOICES = 6;
/** Providers have code for these in most types, so in a group they would only make it split. */
const USUAL = new Set(["region", "labels"]);

/** What a change did that the declarations do not explain. */
interface Effect {
  readonly replaces: boolean;
  readonly unknown: readonly string[];
}

/**
 * Finds the changes that the provider's own code answers, by a replacement or by making other attributes unknown.
 * Most changes do neither, so many are made at once, and only a group that does something is split.
 */
export async function probeUpdates(subject: ProbedResource, precedents: Precedents): Promise<void> {
  const open = subject.sites.filter(
    (site) =>
      !isInSet(site) &&
      site.field.name !== "tags" &&
      ![...site.parents, site.field].some(decides(subject)) &&
      !forcesWithin(site.field),
  );
  const usual = open.filter(({ field, parents }) => parents.length === 0 && USUAL.has(field.name));
  const conditional = open.filter(({ field, parents }) => parents.length > 0 && field.replacesIf);
  for (const site of usual) await probeUsual(subject, site, precedents);
  for (const site of conditional) await probeGroup(subject, [site]);
  // The framework declares what it does in depth, and takes long over a plan.
  const deepest = subject.type.framework ? 0 : DEEPEST;
  const sites = open.filter((site) => site.parents.length <= deepest && !usual.includes(site));
  const leaves = sites.filter(({ field }) => !sites.some(({ parents }) => parents.includes(field)));
  if (leaves.length < sites.length && isQuiet(await effectsOf(subject, leaves, sites))) return;
  for (let depth = 0; depth <= deepest; depth++) {
    await probeGroup(
      subject,
      sites.filter(({ parents }) => parents.length === depth),
    );
  }
}

/** What probing found of a usual argument, by its name and by what setting it did. */
export type Precedents = Map<string, Pick<Field, "replacesIf" | "replacesOn">>;

/** One change shows whether the argument is treated as in a type before. */
async function probeUsual(subject: ProbedResource, site: Site, precedents: Precedents): Promise<void> {
  const { field } = site;
  const state = await subject.state(subject.base);
  const answer = state && (await subject.update(state, subject.with(site, sample(field, 1))));
  const key = answer && `${field.name} ${answer.replace.includes(field.name)} ${answer.replace.length > 0}`;
  if (key && precedents.has(key)) return void Object.assign(field, precedents.get(key));
  await probeGroup(subject, [site]);
  if (key && !field.invalidates) precedents.set(key, { replacesIf: field.replacesIf, replacesOn: field.replacesOn });
}

/** In the framework, what a block declares holds for all within it. */
function decides({ type }: ProbedResource): (field: Field) => boolean {
  return (field) =>
    Boolean(field.forcesReplacement || field.replacesIf === "configured") && (Boolean(type.framework) || !field.body);
}

function forcesWithin(field: Field): boolean {
  return Boolean(field.forcesReplacement) || (field.body ?? []).some(forcesWithin);
}

async function probeGroup(subject: ProbedResource, group: readonly Site[]): Promise<void> {
  if (group.length === 0) return;
  const effects = await effectsOf(subject, group);
  if (group.length === 1) {
    record(group[0]!.field, effects);
    return probePairs(subject, group[0]!);
  }
  if (isQuiet(effects)) return;
  const half = Math.ceil(group.length / 2);
  await probeGroup(subject, group.slice(0, half));
  await probeGroup(subject, group.slice(half));
}

/** A transition that the provider refused has no effect; none is tried if it refuses to leave things as they are. */
async function effectsOf(
  subject: ProbedResource,
  group: readonly Site[],
  unset = group,
): Promise<Map<Transition, Effect | undefined>> {
  const all = (valueOf: (field: Field) => Data | undefined) =>
    group.reduce((config, site) => subject.with(site, valueOf(site.field), config), subject.base);
  const low = all((field) => sample(field, 0));
  const high = all((field) => (field.body && kindOf(field) !== "set" ? sample(field, 0) : sample(field, 1)));
  // Deepest first, so that a block goes with all that is in it.
  const none = unset
    .toSorted((a, b) => b.parents.length - a.parents.length)
    .reduce(
      (config, site) => (site.field.required || site.field.minItems ? config : subject.with(site, undefined, config)),
      high,
    );
  const change = async (from: Body, to: Body) => {
    const state = await subject.state(from);
    return state && subject.update(state, to);
  };
  const effects = new Map<Transition, Effect | undefined>();
  const [still, baseline] = [await change(high, high), await change(subject.base, subject.base)];
  // A dummy that differs from its own state would hide what the rest of its group does.
  if (!still || (group.length > 1 && baseline && !isNothing(effectOf(subject, still, baseline, group)))) return effects;
  for (const [transition, from, to] of [
    ["up", low, high],
    ["down", high, low],
    ["set", none, high],
    ["unset", high, none],
  ] as const) {
    const answer = isDeepStrictEqual(from, to) ? null : await change(from, to);
    if (answer !== null) effects.set(transition, answer && effectOf(subject, answer, still, group));
  }
  return effects;
}

function effectOf({ type }: ProbedResource, answer: Planned, still: Planned, group: readonly Site[]): Effect {
  const changed = new Set(group.map(({ field, parents }) => (parents[0] ?? field).name));
  // A replacement on account of another attribute follows from that one's own rule.
  const replaces = answer.replace.some((path) => changed.has(path.split(".")[0]!) && !still.replace.includes(path));
  // The framework makes all that is computed unknown in any update, and the SDK does in a replacement.
  const watched = type.framework || answer.replace.length > 0 ? [] : type.body.filter(({ name }) => !changed.has(name));
  return {
    replaces,
    unknown: watched.flatMap(({ name }) =>
      isUnknown(answer.planned[name]) && !isUnknown(still.planned[name]) ? [name] : [],
    ),
  };
}

/** Between a few allowed values, every change can be tried. */
async function probePairs(subject: ProbedResource, site: Site): Promise<void> {
  const { field } = site;
  if (!field.replacesIf || field.shape !== "string" || !field.allowed || field.allowed.length > MOST_CHOICES) return;
  const pairs: [string, string][] = [];
  for (const from of field.allowed) {
    const state = await subject.state(subject.with(site, from));
    for (const to of field.allowed) {
      const answer = state && to !== from && (await subject.update(state, subject.with(site, to)));
      if (answer && answer.replace.includes(pathOf(site))) pairs.push([from, to]);
    }
  }
  field.replacesBetween = pairs;
}

function isQuiet(effects: ReadonlyMap<Transition, Effect | undefined>): boolean {
  return effects.size > 0 && [...effects.values()].every(isNothing);
}

function isNothing(effect: Effect | undefined): boolean {
  return effect !== undefined && !effect.replaces && effect.unknown.length === 0;
}

function record(field: Field, effects: ReadonlyMap<Transition, Effect | undefined>): void {
  const unknown = new Set([...effects.values()].flatMap((effect) => effect?.unknown ?? []));
  if (unknown.size > 0) field.invalidates = [...unknown].toSorted();
  const replacing = [...effects].flatMap(([transition, effect]) => (effect?.replaces ? [transition] : []));
  if (replacing.length === 0) return;
  const bothWays = replacing.includes("up") && replacing.includes("down");
  field.replacesIf = bothWays ? "seen" : "unseen";
  // Two strings have no order, so one way alone says that some pairs replace, and not which.
  const ordered = field.shape === "number" || field.shape === "bool";
  field.replacesOn = ordered
    ? replacing
    : [
        ...(bothWays ? ["change" as const] : []),
        ...replacing.filter((transition) => transition === "set" || transition === "unset"),
      ];
}
