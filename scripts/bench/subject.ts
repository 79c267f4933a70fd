/** Runs in a process of its own, so that no measurement inherits another's heap. Its first message is its `Task`. */
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Disk from "../../src/cli/disk-loader.ts";
import type * as Core from "../../src/core/internal.ts";

interface Edits {
  /** `findings` does as the page does: its runs share a memory, and ask why. `edits` only plans, and has none. */
  readonly kind: "edits" | "findings";
  readonly scenario: Core.Scenario;
  readonly runs: number;
  /** After so many runs it sends null, and waits for a message to go on. */
  readonly runsPerTurn?: number;
  /** Each run types one more letter after this text in main.tf. */
  readonly typedAfter?: string;
}

export type Task = { readonly built: string } & (Edits | { readonly kind: "link"; readonly fragment: string });

export interface Measured {
  /** Of each run, from the edited text to the plan's lines. */
  readonly plans: number[];
  /** Of each run, from there to the findings. */
  readonly findings: number[];
  /** What the last session holds on the heap. */
  readonly heldBytes: number;
  readonly refusal?: string;
}

const [task] = (await once(process, "message")) as [Task];
const entry = (file: string): Promise<unknown> => import(pathToFileURL(join(task.built, file)).href);
const core = (await entry("index.js")) as typeof Core;
const loader = ((await entry("node.js")) as typeof Disk).diskLoader();

function heapInUse(): number {
  gc!();
  return process.memoryUsage().heapUsed;
}

/** With nothing to type, a new first line keeps the last parse from serving. */
function edited({ scenario, typedAfter }: Edits, run: number): Core.Scenario {
  const main = scenario.files["main.tf"];
  if (main === undefined) return scenario;
  if (typedAfter && !main.includes(typedAfter)) throw new Error(`main.tf does not hold ${typedAfter}.`);
  const text = typedAfter ? main.replace(typedAfter, typedAfter + "x".repeat(run)) : `# Edit ${run}\n${main}`;
  return { ...scenario, files: { ...scenario.files, "main.tf": text } };
}

async function measureEdits(edits: Edits): Promise<Measured> {
  const memory = edits.kind === "findings" ? new core.Memory() : undefined;
  const [plans, findings]: [number[], number[]] = [[], []];
  const idle = heapInUse();
  let session: Core.Session | undefined;
  for (let run = 0; run < edits.runs; run++) {
    if (run > 0 && run % (edits.runsPerTurn ?? edits.runs) === 0) {
      process.send!(null);
      await once(process, "message");
    }
    const scenario = edited(edits, run);
    const start = performance.now();
    session = core.openSession(scenario, await core.load(scenario, loader, { memory }), { memory });
    session.plan();
    plans.push(performance.now() - start);
    if (edits.kind === "findings") session.explain();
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

const measured = task.kind === "link" ? measureLink(task.fragment) : await measureEdits(task);
process.send!(measured);
