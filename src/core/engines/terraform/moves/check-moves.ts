import { error, type Diagnostic } from "../../../base/index.ts";
import { resourceAddress } from "../../../config/index.ts";
import type { ModuleInstance } from "../walk/module-instance.ts";
import type { Walk } from "../walk/walk.ts";
import { formatTarget, movesIn, type Move } from "./moves.ts";

/** Whether a move's source still exists is known only once everything is expanded, so Terraform checks after its walk. */
export function checkMoves(walk: Walk): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const [destinations, sources] = [new Map<string, string>(), new Map<string, string>()];
  for (const move of movesIn(walk.project.graph)) {
    for (const module of walk.instancesOf(move.in)) {
      const [from, to] = [module.prefix + formatTarget(move.from), module.prefix + formatTarget(move.to)];
      const refuse = (title: string, detail: string): void => void problems.push(error(title, detail, move.range));
      if (from === to) {
        refuse("Redundant move statement", `This moves ${from} to where it already is.`);
        continue;
      }
      if (stillExists(move, module))
        refuse("Moved object still exists", `This moves ${from} to ${to}, but ${from} is still declared.`);
      if (move.from.resource?.type !== move.to.resource?.type && !walk.project.release.does("movesBetweenTypes")) {
        problems.push(
          error("Resource type mismatch", `This release cannot move ${from} to another type, as ${to} is.`),
        );
      }
      const [goesTo = to, comesFrom = from] = [
        destinations.get(`${move.single} ${from}`),
        sources.get(`${move.single} ${to}`),
      ];
      if (goesTo !== to) refuse("Ambiguous move statements", `Another moved block sends ${from} to ${goesTo}.`);
      if (comesFrom !== from) refuse("Ambiguous move statements", `Another moved block brings ${comesFrom} to ${to}.`);
      destinations.set(`${move.single} ${from}`, goesTo);
      sources.set(`${move.single} ${to}`, comesFrom);
    }
  }
  return problems;
}

/** The keys of each expansion as a set, since a resource may have a moved block for each of thousands of instances. */
const keysOf = new WeakMap<object, ReadonlySet<unknown>>();

function stillExists({ from: { modules, resource }, single }: Move, start: ModuleInstance): boolean {
  const last = resource ?? modules.at(-1)!;
  const address = resource ? resourceAddress(resource.mode, resource.type, resource.name) : `module.${last.name}`;
  const repetitions = start.descendant(resource ? modules : modules.slice(0, -1))?.expansions?.get(address);
  if (!repetitions || !single) return repetitions !== undefined;
  if (!keysOf.has(repetitions)) keysOf.set(repetitions, new Set(repetitions.map(({ key }) => key)));
  return keysOf.get(repetitions)!.has(last.key);
}
