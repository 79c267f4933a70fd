import type { ResourceChange } from "../../plans/index.ts";
import { formatKey, formatModule, type InstanceKey, type ModuleStep } from "../../state/index.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Rename } from "./renames.ts";
import { presenceOf } from "./repetition.ts";

/** One `moved` block. */
export interface Move {
  /** The module to write it in. The addresses are relative to it. */
  readonly module: readonly ModuleStep[];
  readonly from: string;
  readonly to: string;
  /** One of the objects that it keeps. */
  readonly fresh: ResourceChange;
}

interface AddressStep {
  readonly name: string;
  readonly key: InstanceKey;
}

/** The fewest blocks that make these renames: one for a whole module or resource, where all of it moves. */
export function movesFor(renames: readonly Rename[], inquiry: Inquiry): Move[] {
  const { before, after } = presenceOf(inquiry);
  const moves = new Map<string, Move>();
  for (const { old, fresh } of renames) {
    const [from, to] = [stepsOf(old), stepsOf(fresh)];
    let shared = 0;
    while (shared < Math.min(from.length, to.length) - 1 && isSame(from[shared]!, to[shared]!)) shared++;
    const isWhole = (a: readonly AddressStep[], b: readonly AddressStep[]): boolean =>
      !after.has(format(a)) && !before.has(format(b));
    while (
      Math.min(from.length, to.length) > shared + 1 &&
      isSame(from.at(-1)!, to.at(-1)!) &&
      isWhole(from.slice(0, -1), to.slice(0, -1))
    ) {
      from.pop();
      to.pop();
    }
    const [keyless, newKeyless] = [from, to].map((steps) =>
      steps.with(-1, { name: steps.at(-1)!.name, key: undefined }),
    ) as [AddressStep[], AddressStep[]];
    const [source, target] =
      from.at(-1)!.key === to.at(-1)!.key && isWhole(keyless, newKeyless) ? [keyless, newKeyless] : [from, to];
    const move = {
      module: fresh.instance.module.slice(0, shared),
      from: format(source.slice(shared)),
      to: format(target.slice(shared)),
      fresh,
    };
    const name = `${move.module.map((step) => step.name).join()} ${move.from}`;
    if (!moves.has(name)) moves.set(name, move);
  }
  return [...moves.values()];
}

function stepsOf({ instance: { module, type, name, key } }: ResourceChange): AddressStep[] {
  return [
    ...module.map((step) => ({ name: formatModule([{ name: step.name }]), key: step.key })),
    { name: `${type}.${name}`, key },
  ];
}

function isSame(a: AddressStep, b: AddressStep): boolean {
  return a.name === b.name && a.key === b.key;
}

function format(steps: readonly AddressStep[]): string {
  return steps.map(({ name, key }) => name + formatKey(key)).join(".");
}

export function movedBlock({ from, to }: Move): string {
  return `moved {\n  from = ${from}\n  to   = ${to}\n}`;
}
