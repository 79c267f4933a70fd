import { encodeLink } from "../../src/core/index.ts";
import { ATTACKS } from "../../src/core/simulate/attacks.testing.ts";
import { resources } from "./configurations.ts";
import type { Task } from "./subject.ts";
import { judged, printHeading, printRow, time } from "./table.ts";
import { measure } from "./whyplan.ts";

const MOST_MILLISECONDS = 2_000;
const SMALL_HEAP = ["--max-old-space-size=512"];

/** Each runs once in a fresh process, with a memory, as a link does that the page opens, and is asked for its findings too. */
export function measureRefusals(built: string): void {
  printHeading("Limits, in a 512 MB heap", ["Input", "Time", "Answer"]);
  const show = (name: string, task: Task, hostile: boolean): void => {
    const { plans, findings, refusal } = measure(task, SMALL_HEAP);
    const milliseconds = plans[0]! + findings[0]!;
    const limit = refusal && /limit of (.*)\./.exec(refusal)?.[1];
    const answer = judged(limit ? `past ${limit}` : (refusal ?? "a plan"), hostile ? Boolean(limit) : !refusal);
    printRow([name, judged(time(milliseconds), !hostile || milliseconds <= MOST_MILLISECONDS), answer]);
  };
  for (const [name, , scenario] of ATTACKS)
    show(name, { built, kind: "findings", scenario: scenario(), runs: 1 }, true);
  const bomb = encodeLink({ scenario: { files: { "main.tf": " ".repeat(100_000_000) } } });
  show("a compression bomb", { built, kind: "link", fragment: bomb }, true);
  for (const count of [4_000, 10_000]) {
    show(`${count} real resources`, { built, kind: "findings", scenario: { files: resources(count) }, runs: 1 }, false);
  }
}
