/** Runs in a process of its own, so that no measurement inherits another's heap. It reads a `Task` from its input. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Disk from "../../src/cli/disk-loader.ts";
import type * as Core from "../../src/core/index.ts";

export type Task = { readonly built: string } & (
  | { readonly kind: "edits" | "findings"; readonly scenario: Core.Scenario; readonly runs: number }
  | { readonly kind: "link"; readonly fragment: string }
);

export interface Measured {
  /** Of each run, from the edited text to the plan's lines. */
  readonly plans: number[];
  /** Of each run, from there to the findings. */
  readonly findings: number[];
  /** What the last session holds on the heap. */
  readonly heldBytes: number;
  readonly refusal?: string;
}

const task = JSON.parse(readFileSync(0, "utf8")) as Task;
const entry = (file: string): Promise<unknown> => import(pathToFileURL(join(task.built, file)).href);
const core = (await entry("index.js")) as typeof Core;
const loader = ((await entry("node.js")) as typeof Disk).diskLoader();

function heapInUse(): number {
  gc!();
  return process.memoryUsage().heapUsed;
}

/** A line at the top of the file moves everything in it, so nothing of the last parse can serve. */
function edited(scenario: Core.Scenario, run: number): Core.Scenario {
  const main = scenario.files["main.tf"];
  if (main === undefined) return scenario;
  return { ...scenario, files: { ...scenario.files, "main.tf": `# Edit ${run}\n${main}` } };
}

async function measureEdits(original: Core.Scenario, runs: number, explains: boolean): Promise<Measured> {
  const [plans, findings]: [number[], number[]] = [[], []];
  const idle = heapInUse();
  let session: Core.Session | undefined;
  for (let run = 0; run < runs; run++) {
    const scenario = edited(original, run);
    const start = performance.now();
    session = core.openSession(scenario, await core.load(scenario, loader));
    session.plan();
    plans.push(performance.now() - start);
    if (explains) session.explain();
    findings.push(performance.now() - start - plans[run]!);
  }
  const heldBytes = heapInUse() - idle;
  const { outcome, lines } = session!.plan();
  return { plans, findings, heldBytes, refusal: outcome === "changes" ? undefined : core.joinLines(lines).trim() };
}

function measureLink(fragment: string): Measured {
  const start = performance.now();
  const decoded = core.decodeLink(fragment);
  const plans = [performance.now() - start];
  return { plans, findings: [0], heldBytes: 0, refusal: decoded.ok ? undefined : decoded.problem };
}

const measured =
  task.kind === "link"
    ? measureLink(task.fragment)
    : await measureEdits(task.scenario, task.runs, task.kind === "findings");
console.log(JSON.stringify(measured));
