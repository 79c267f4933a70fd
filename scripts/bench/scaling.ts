import type { Scenario } from "../../src/core/internal.ts";
import { commandCost } from "./command.ts";
import { counted, filledElements, longFile, modules, oldResources, resources, setElements } from "./configurations.ts";
import { measureInTurns } from "./measure.ts";
import { median } from "./median.ts";
import type { Measured, Task } from "./subject.ts";
import { figure, judged, memory, printHeading, printRow, time } from "./table.ts";

const MOST_GROWTH = 12;

/** Each size with its runs in one turn. The last two take about as long, so both meet the machine's slow spells. */
const SIZES = [
  [100, 20],
  [1_000, 10],
  [10_000, 1],
] as const;

/** The sizes take turns every second or two, since a machine that slows down between two of them would pass for growth. */
const TURNS = { warming: 2, measured: 7 };

/** Of new processes, since V8 compiles each a little differently. */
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

function printSizes(title: string, ...amounts: string[]): void {
  printHeading(title, ["", ...amounts.flatMap((amount) => SIZES.map(([size]) => `${amount} at ${figure(size)}`))]);
}

export async function measureScaling(built: string): Promise<void> {
  scaleCommand(built);
  await scaleWarmPlans(built);
}

function scaleCommand(built: string): void {
  printSizes("Ten times the size: the command", "Time", "Peak");
  for (const [name, scenarioOf] of Object.entries(DIMENSIONS)) {
    const costs = SIZES.map(([size]) => commandCost(built, scenarioOf(size)));
    const times = costs.map(({ milliseconds }) => milliseconds);
    const peaks = costs.map(({ peakBytes }) => peakBytes);
    printRow([name, ...growth(times, time), ...growth(peaks, memory)]);
  }
}

/** Starting up and compiling, which are the same at each size, hide no growth here. */
async function scaleWarmPlans(built: string): Promise<void> {
  printSizes("Ten times the size: a plan in a warm process", "Time", "Heap");
  for (const [name, scenarioOf] of Object.entries(DIMENSIONS)) {
    const tasks = SIZES.map(([size, runsPerTurn]): Task => {
      const runs = runsPerTurn * (TURNS.warming + TURNS.measured);
      return { built, kind: "edits", scenario: scenarioOf(size), runs, runsPerTurn };
    });
    const rounds: Measured[][] = [];
    while (rounds.length < ROUNDS) rounds.push(await measureInTurns(tasks));
    const refusal = rounds.flat().find((each) => each.refusal)?.refusal;
    if (refusal) throw new Error(`${name}: ${refusal}`);
    const bySize = SIZES.map((_, index) => rounds.map((measured) => measured[index]!));
    const times = SIZES.map(([, runsPerTurn], index) =>
      mean(bySize[index]!.flatMap(({ plans }) => plans.slice(runsPerTurn * TURNS.warming))),
    );
    const heaps = bySize.map((each) => median(each.map(({ heldBytes }) => heldBytes)));
    printRow([name, ...growth(times, time), ...growth(heaps, memory)]);
  }
}
