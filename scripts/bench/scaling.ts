import type { Scenario } from "../../src/core/index.ts";
import { counted, filledElements, longFile, modules, oldResources, resources, setElements } from "./configurations.ts";
import { laterHalf, median } from "./median.ts";
import type { Measured } from "./subject.ts";
import { figure, judged, memory, printHeading, printRow, time } from "./table.ts";
import { measure } from "./whyplan.ts";

const MOST_GROWTH = 12;

/** Each size with its number of runs. The last two take about as long, so both meet the machine's slow spells. */
const SIZES = [
  [100, 30],
  [1_000, 50],
  [10_000, 5],
] as const;

/** The sizes take turns, since a machine that slows down between two of them would pass for growth. */
const ROUNDS = 3;

const DIMENSIONS: Readonly<Record<string, (size: number) => Scenario>> = {
  Resources: (size) => ({ files: resources(size) }),
  "Instances that read a splat": (size) => ({ files: counted(size) }),
  "Set elements": (size) => ({ files: setElements(size) }),
  "Set elements, against a state": (size) => ({ files: filledElements(size) }),
  Modules: (size) => ({ files: modules(size) }),
  "File size, in tens of lines": (size) => ({ files: longFile(size) }),
  "Resources on 0.11": (size) => ({ files: oldResources(size), terraform: "0.11.14" }),
};

/** A median would leave out the full garbage collections of a small size, which come in few of its runs. */
function mean(times: readonly number[]): number {
  return times.reduce((sum, each) => sum + each, 0) / times.length;
}

function growth(amounts: readonly number[], shown: (amount: number) => string): string[] {
  return amounts.map((amount, index) => {
    const factor = amount / (amounts[index - 1] ?? amount);
    return index === 0 ? shown(amount) : judged(`${shown(amount)} (${figure(factor)}×)`, factor <= MOST_GROWTH);
  });
}

export function measureScaling(built: string): void {
  const sizes = SIZES.map(([size]) => figure(size));
  printHeading("Ten times the size", [
    "",
    ...sizes.map((size) => `Time at ${size}`),
    ...sizes.map((size) => `Heap at ${size}`),
  ]);
  for (const [name, scenarioOf] of Object.entries(DIMENSIONS)) {
    const round = (): Measured[] =>
      SIZES.map(([size, runs]) => measure({ built, kind: "edits", scenario: scenarioOf(size), runs }));
    const rounds = Array.from({ length: ROUNDS }, round);
    const refusal = rounds.flat().find((each) => each.refusal)?.refusal;
    if (refusal) throw new Error(`${name}: ${refusal}`);
    const bySize = SIZES.map((_, index) => rounds.map((measured) => measured[index]!));
    const times = bySize.map((each) => mean(each.flatMap(({ plans }) => laterHalf(plans))));
    const heaps = bySize.map((each) => median(each.map(({ heldBytes }) => heldBytes)));
    printRow([name, ...growth(times, time), ...growth(heaps, memory)]);
  }
}
