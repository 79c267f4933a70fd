import { encodeLink } from "../../src/core/internal.ts";
import { ATTACKS } from "../../src/core/session/attacks.testing.ts";
import { resources } from "./configurations.ts";
import { measure } from "./measure.ts";
import type { Task } from "./subject.ts";
import { judged, printHeading, printRow, time } from "./table.ts";

const MOST_MILLISECONDS = 2_000;
const SMALL_HEAP = ["--max-old-space-size=512"];

/** Each runs once in a fresh process, with a memory, as a link does that the page opens, and is asked for its findings too. */
export async function measureRefusals(built: string): Promise<void> {
  printHeading("Limits, in a 512 MB heap", ["Input", "Time", "Answer"]);
  const show = async (name: string, task: Task, hostile: boolean): Promise<void> => {
    const { plans, findings, refusal } = await measure(task, SMALL_HEAP);
    const milliseconds = plans[0]! + findings[0]!;
    const limit = refusal && /limit of (.*)\./.exec(refusal)?.[1];
    const answer = judged(limit ? `past ${limit}` : (refusal ?? "a plan"), hostile ? Boolean(limit) : !refusal);
    printRow([name, judged(time(milliseconds), !hostile || milliseconds <= MOST_MILLISECONDS), answer]);
  };
  for (const [name, , scenario] of ATTACKS)
    await show(name, { built, kind: "findings", scenario: scenario(), runs: 1 }, true);
  const bomb = encodeLink({ scenario: { files: { "main.tf": " ".repeat(100_000_000) } } });
  await show("a compression bomb", { built, kind: "link", fragment: bomb }, true);
  for (const count of [4_000, 10_000]) {
    await show(
      `${count} real resources`,
      { built, kind: "findings", scenario: { files: resources(count) }, runs: 1 },
      false,
    );
  }
}
