import { disclose } from "../../core/disclose/index.ts";
import type { PlanResult, Scenario, StepName } from "../../core/internal.ts";
import * as triage from "../../core/triage/index.ts";
import type { Picks } from "../store/releases.ts";
import type { FindingHeading } from "../../views/explained.ts";
import { loader } from "./loader.ts";
import { toPrintout, type Printout } from "../../views/printout.ts";

export interface ComparedPlans {
  readonly plan: Printout;
  readonly next?: Printout;
  readonly findings: readonly string[];
}

export interface Compared {
  readonly sides: readonly [ComparedPlans, ComparedPlans];
  readonly firstDifference?: number;
  readonly behaviours: readonly triage.BehaviourDifference[];
}

export { mentionsIn } from "../../core/triage/index.ts";

export function isReport(text: string): boolean {
  return triage.looksLikeReport(text);
}

export async function readReport(text: string, undone: readonly string[]): Promise<triage.RepairedReport> {
  return triage.readReport(text, loader, { undone: [...undone] });
}

export interface Verdict extends Pick<triage.Answer, "reproduction" | "questions" | "unexplained"> {
  /** What the user's edits have done to what was reported, if they have removed it. */
  readonly trial?: string;
}

export async function verdict(scenario: Scenario, repairs: readonly triage.Repair[] | undefined): Promise<Verdict> {
  const experiment = await triage.experimentIn(scenario, loader, repairs);
  const { reproduction, questions, unexplained } = await triage.answer(
    experiment?.scenario ?? scenario,
    loader,
    experiment?.session,
  );
  return { reproduction, questions, unexplained, trial: experiment?.summary };
}

export async function checkFixes(scenario: Scenario, finding: FindingHeading): Promise<triage.CheckedFixes> {
  return triage.checkFixes(scenario, { ...finding, steps: [] }, loader);
}

/** One sweep for each axis, with their progress as one. */
export async function sweeps(
  scenario: Scenario,
  axes: readonly string[],
  finding: StepName | undefined,
  report: triage.Progress,
): Promise<triage.Sweep[]> {
  const results: triage.Sweep[] = [];
  for (const [index, axis] of axes.entries()) {
    // The page is told, and not waited for.
    const progress = (done: number, total: number): void => void report(index + done / Math.max(1, total), axes.length);
    results.push(await triage.sweep(scenario, axis, loader, { finding, progress }));
  }
  return results;
}

export function withReleases(scenario: Scenario, picks: Picks): Scenario {
  return triage.withReleases(scenario, picks);
}

export async function compare(scenario: Scenario, left: Picks, right: Picks): Promise<Compared> {
  const comparison = await triage.compareReleases(scenario, left, right, loader);
  const marked = ({ result, differing }: { result: PlanResult; differing: readonly number[] }): Printout => {
    const positions = new Set(differing);
    return toPrintout(result.lines.map((line, index) => (positions.has(index) ? { ...line, differs: true } : line)));
  };
  const plansOf = (side: triage.ComparedSide): ComparedPlans => ({
    plan: marked(side),
    next: side.next && marked(side.next),
    findings: side.findings,
  });
  return {
    sides: [plansOf(comparison.left), plansOf(comparison.right)],
    firstDifference: comparison.left.differing[0] ?? comparison.right.differing[0],
    behaviours: comparison.behaviours,
  };
}

export async function minimise(
  scenario: Scenario,
  finding: StepName,
  anonymise: boolean,
  progress: triage.Progress,
): Promise<triage.Minimised> {
  return triage.minimise(scenario, finding, loader, { anonymise, progress });
}

export async function reply(
  scenario: Scenario,
  options: Pick<triage.ReplyOptions, "base" | "finding" | "repairs">,
): Promise<triage.Reply> {
  return triage.writeReply(scenario, loader, options);
}

export async function downloadZip(
  scenario: Scenario,
): Promise<Pick<triage.Reply, "withheld" | "differences"> & { zip: Uint8Array }> {
  const disclosure = await disclose(scenario, loader);
  const { withheld, differences } = disclosure;
  return { zip: await triage.downloadZip(scenario, loader, { disclosure }), withheld, differences };
}
