import { error, groupBy, warning, type Diagnostic, type Range, type Work } from "../../../base/index.ts";
import type { Moved, Target } from "../../../config/index.ts";
import type { Release } from "../../../releases/index.ts";
import {
  formatAddress,
  formatModule,
  type InstanceAddress,
  type ModuleStep,
  type StoredObject,
} from "../../../state/index.ts";
import { callIn, moduleAt, resourceOf, type Graph } from "../graph/graph.ts";
import type { ModuleNode } from "../graph/node.ts";
import { dependencyOrder } from "../graph/order.ts";
import { MovingObjects } from "./moving-objects.ts";
import { retyped } from "./retype.ts";

/** A `moved` block, which holds in every instance of its module. */
export interface Move extends Moved {
  readonly in: ModuleNode;
  /** The names of the calls that lead to its module. */
  readonly within: readonly string[];
  /** With a key on either side it moves one instance; with none, every instance under its own key. */
  readonly single: boolean;
}

export function movesIn({ modules }: Graph): Move[] {
  return modules.flatMap((module) =>
    module.module.moved.map((moved): Move => {
      const within = module.prefix.split(".").filter((_, index) => index % 2 === 1);
      return {
        ...moved,
        in: module,
        within,
        single: lastKey(moved.from) !== undefined || lastKey(moved.to) !== undefined,
      };
    }),
  );
}

function lastKey({ modules, resource }: Target): ModuleStep["key"] {
  return (resource ?? modules.at(-1))?.key;
}

export function formatTarget({ modules, resource }: Target): string {
  return resource ? formatAddress({ module: modules, ...resource }) : formatModule(modules);
}

/** Gives the stored objects the addresses that `moved` blocks, and adding or removing `count`, ask for. */
export function applyMoves(
  stored: readonly StoredObject[],
  graph: Graph,
  release: Release,
  work: Work,
): { objects: StoredObject[]; diagnostics: Diagnostic[] } {
  const moves = movesIn(graph);
  const arrivals = groupBy(moves, (move) => move.in.prefix + formatTarget(move.to));
  // What is inside a module leaves before the module does, and a chain is followed from its start.
  const specificFirst = moves.toSorted((a, b) => depth(b) - depth(a));
  const { order, cycles } = dependencyOrder(
    specificFirst,
    (move) => arrivals.get(move.in.prefix + formatTarget(move.from)) ?? [],
  );
  if (cycles.length > 0) {
    const detail = "These moved blocks lead back to where they start, so there is no final address to move to.";
    return { objects: [...stored], diagnostics: [error("Cyclic dependency in move statements", detail)] };
  }

  const moving = new MovingObjects(stored);
  const blocked = new Map<Move, string>();
  const done = new Map<Move, Set<number>>(order.map((move) => [move, new Set()]));
  // A move may bring objects within reach of one that came earlier, as when their module is renamed.
  for (let moved = order.length > 0; moved;) {
    moved = false;
    for (const move of order) moved = carryOut(move, moving, done.get(move)!, blocked, work) || moved;
  }
  if (release.does("impliedModuleMoves")) moveModulesForCount(moving, graph);
  moveForCount(moving, graph, moves, release);
  return {
    objects: moving.objects.map((object, index) => {
      const { type } = stored[index]!.instance;
      return type === object.instance.type ? object : retyped(object, type, graph, work);
    }),
    diagnostics: Array.from(blocked, ([move, address]) => blockedWarning(address, move.range)),
  };
}

function depth({ within, from, single }: Move): number {
  return (within.length + from.modules.length + (from.resource ? 1 : 0)) * 2 + (single ? 1 : 0);
}

function carryOut(
  move: Move,
  moving: MovingObjects,
  done: Set<number>,
  blocked: Map<Move, string>,
  work: Work,
): boolean {
  const select = (target: Target): number[] => {
    const near = moving.near(target, move.single);
    work.budget.spend(1 + (near.length >> 4));
    return near.filter((index) => selects(move, target, moving.objects[index]!.instance));
  };
  const homeOf = (index: number): string =>
    formatModule(moving.objects[index]!.instance.module.slice(0, move.within.length));
  const leaving = select(move.from).filter((index) => !done.has(index));
  const taken = new Set(leaving.length > 0 ? select(move.to).map(homeOf) : []);
  let moved = false;
  for (const index of leaving) {
    const { instance } = moving.objects[index]!;
    done.add(index);
    if (taken.has(homeOf(index))) blocked.set(move, formatAddress(instance));
    else {
      moving.move(index, destination(move, instance), true);
      moved = true;
    }
  }
  return moved;
}

function selects({ within, single }: Move, { modules, resource }: Target, address: InstanceAddress): boolean {
  if (resource && (resource.name !== address.name || (single && resource.key !== address.key))) return false;
  const length = within.length + modules.length;
  if (
    resource
      ? address.module.length !== length || resource.type !== address.type || resource.mode !== address.mode
      : address.module.length < length
  )
    return false;
  return (
    within.every((name, index) => address.module[index]!.name === name) &&
    modules.every(({ name, key }, index) => {
      const step = address.module[within.length + index]!;
      return step.name === name && (step.key === key || (!resource && !single && index === modules.length - 1));
    })
  );
}

function destination({ within, from, to, single }: Move, address: InstanceAddress): InstanceAddress {
  const module: ModuleStep[] = [...address.module.slice(0, within.length), ...to.modules];
  if (to.resource) return { ...to.resource, module, key: single ? to.resource.key : address.key };
  const end = within.length + from.modules.length;
  if (!single) module.push({ name: module.pop()!.name, key: address.module[end - 1]!.key });
  return { ...address, module: [...module, ...address.module.slice(end)] };
}

/** An object without a key becomes instance 0 when `count` is added, and back, unless a `moved` block names the resource. */
function moveForCount(moving: MovingObjects, graph: Graph, moves: readonly Move[], release: Release): void {
  const targets = groupBy(
    moves.flatMap((move) => [move.from, move.to].map((target) => ({ move: { ...move, single: false }, target }))),
    ({ target }) => target.resource?.name,
  );
  let taken: Set<string> | undefined;
  for (const [index, { instance }] of moving.objects.entries()) {
    if (instance.key !== undefined && instance.key !== 0) continue;
    const resource = resourceOf(graph.root, instance)?.resource;
    const to = { ...instance, key: resource?.count ? 0 : undefined };
    // The releases that do this silently also do it when for_each takes the place of count.
    const reported = release.does("reportsImpliedMoves");
    if (!resource || (resource.forEach && reported) || to.key === instance.key) continue;
    const isNamed = targets.get(instance.name)?.some(({ move, target }) => selects(move, target, instance));
    taken ??= new Set(moving.objects.map((object) => formatAddress(object.instance)));
    if (!isNamed && !taken.has(formatAddress(to))) moving.move(index, to, reported);
  }
}

function moveModulesForCount(moving: MovingObjects, graph: Graph): void {
  const taken = new Set(moving.objects.map(({ instance }) => formatAddress(instance)));
  for (const [index, { instance }] of moving.objects.entries()) {
    const module = instance.module.map((step, depth) => {
      const parent = moduleAt(graph.root, instance.module.slice(0, depth));
      const call = parent && callIn(parent, step.name)?.call;
      return call && !call.forEach && (step.key ?? 0) === 0
        ? { name: step.name, key: call.count ? 0 : undefined }
        : step;
    });
    if (!taken.has(formatAddress({ ...instance, module }))) moving.move(index, { ...instance, module }, true);
  }
}

function blockedWarning(address: string, range: Range): Diagnostic {
  const detail = `${address} cannot move, because the state already has an object at its new address. It is planned where it is.`;
  return warning("Unresolved resource instance address changes", detail, range);
}
