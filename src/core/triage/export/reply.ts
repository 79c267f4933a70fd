import { structuredPatch } from "diff";
import { explainPlan, RULES, type Finding, type Fix } from "../../explain/index.ts";
import { Release } from "../../releases/index.ts";
import {
  applyFix,
  filesOf,
  hasCode,
  linkUrl,
  type Loader,
  type Releases,
  type Scenario,
  type Session,
  type StepName,
} from "../../session/index.ts";
import { answer } from "../answer/answer.ts";
import { repairTest } from "../answer/repaired.ts";
import type { Answer, Progress, Repair, Sweep } from "../results.ts";
import { findingKey, localAddress, opened } from "../simulation.ts";
import { sweep } from "../versions/sweep.ts";
import { bullets, code, fenced, prose, table } from "./markdown.ts";
import { findSecrets } from "./secrets.ts";

export interface ReplyOptions {
  /** Where the page is served. */
  readonly base: string;
  /** The finding to lead with, if not the first. */
  readonly finding?: StepName;
  readonly repairs?: readonly Repair[];
  /** The result of `answer`, if it is at hand. */
  readonly answer?: Answer;
  /** The session that `answer` was given, which saves simulating the scenario again. */
  readonly session?: Session;
  readonly progress?: Progress;
}

const MOST_IN_FULL = 5;
/** GitHub takes 65,536 characters in a comment. */
const LONGEST_LINK = 40_000;
/** A sweep is some fifty simulations, which is too long a wait for a large configuration. */
const MOST_RESOURCES_SWEPT = 300;

/** The answer as GitHub Markdown. */
export async function reply(scenario: Scenario, loader: Loader, options: ReplyOptions): Promise<string> {
  const session = options.session ?? (await opened(scenario, loader));
  const answered = options.answer ?? (await answer(scenario, loader, session));
  const leads = (finding: Finding): number =>
    Number(options.finding !== undefined && findingKey(finding) === findingKey(options.finding));
  const findings = answered.findings.toSorted((a, b) => leads(b) - leads(a));
  const swept =
    findings[0]?.basis === "simulated" && (session.history()?.plan.resources.length ?? 0) <= MOST_RESOURCES_SWEPT;
  const releases = swept
    ? await sweepSentences(scenario, findings[0]!, answered.releases, loader, options.progress)
    : [];
  const notes = [
    ...(options.repairs ?? []).filter(({ undone }) => !undone).map(({ title }) => title),
    ...answered.assumptions.map(({ text }) => text),
  ];
  const { reproduction } = answered;

  const parts = [
    ...(findings.length === 0 ? noFinding(answered, scenario) : []),
    ...findings
      .slice(0, MOST_IN_FULL)
      .flatMap((finding, index) => [
        ...section(finding, scenario),
        ...(index === 0 && releases.length > 0 ? [`**Releases.** ${prose(releases.join(" "))}`] : []),
      ]),
    findings.length > MOST_IN_FULL &&
      `### Also found\n\n${bullets(findings.slice(MOST_IN_FULL).map(({ title, address }) => `${title} (${address})`))}`,
    "---",
    hasCode(scenario) &&
      prose(`Simulated with ${releasesText(answered.releases)}. ${reproduction?.summary ?? ""}`.trim()),
    reproduction && reproduction.differences.length > 0 && bullets(reproduction.differences.slice(0, 10)),
    notes.length > 0 && `<details><summary>Assumptions (${notes.length})</summary>\n\n${bullets(notes)}\n\n</details>`,
    linkLine(linkedScenario(session, findings), findings[0], options.base),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function releasesText({ tool, terraform, providers }: Releases): string {
  const { product, version } = new Release(terraform);
  return [
    ...(tool === "pulumi" ? [] : [`${product} ${version}`]),
    ...Object.entries(providers).map((pair) => pair.join(" ")),
  ].join(", ");
}

function noFinding({ errors, questions }: Answer, { reported }: Scenario): (string | false)[] {
  return [
    `### ${reported ? "Nothing that whyplan knows of explains this report" : "No findings"}`,
    errors.length > 0 && `The simulation gives these errors:\n\n${bullets(errors)}`,
    errors.length === 0 &&
      !reported &&
      "The configuration plans without errors, and nothing in the plan should surprise.",
    questions.length > 0 && `It would help to have:\n\n${bullets(questions)}`,
  ];
}

function section({ title, address, layer, basis, summary, steps, fixes }: Finding, scenario: Scenario): string[] {
  const facts = [
    address && code(address),
    `responsible: ${layer}`,
    basis === "reported" && "reported, not simulated",
  ].filter(Boolean);
  return [
    `### ${prose(title)}`,
    facts.join(" · "),
    prose(summary),
    table([
      ["Step", "What happens"],
      ...steps.map(({ label, caption }, index) => [`${index + 1}. ${prose(label)}`, prose(caption)]),
    ]),
    ...fixes
      .slice(0, 2)
      .flatMap((fix, index) => [
        `**${index === 0 ? "Fix" : "Or"}:** ${prose(fix.title)} (checked by simulation)`,
        ...diffOf(fix, scenario),
      ]),
  ];
}

function diffOf(fix: Fix, scenario: Scenario): string[] {
  const before = filesOf(scenario);
  const lines = [...filesOf(applyFix(scenario, fix))].flatMap(([path, text]) => {
    const { hunks } = structuredPatch(path, path, before.get(path) ?? "", text, "", "", { context: 1 });
    const body = hunks.flatMap((hunk) => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      ...hunk.lines,
    ]);
    return hunks.length === 0 ? [] : [`--- a/${path}`, `+++ b/${path}`, ...body];
  });
  return lines.length === 0 ? [] : [fenced("diff", lines.join("\n"))];
}

/** Of Terraform and the finding's provider, those whose release matters; or else one sentence that says none does. */
async function sweepSentences(
  scenario: Scenario,
  finding: Finding,
  { tool, providers }: Releases,
  loader: Loader,
  progress?: Progress,
): Promise<string[]> {
  const provider = localAddress(finding.address)
    .replace(/^data\./, "")
    .split("_")[0]!;
  const axes =
    tool === "pulumi" ? ["pulumi-aws"] : ["terraform", ...(Object.hasOwn(providers, provider) ? [provider] : [])];
  const sweeps: Sweep[] = [];
  for (const axis of axes) sweeps.push(await sweep(scenario, axis, loader, { finding, progress }));
  const telling = sweeps.filter(({ points }) => points.some(({ status }) => status === "good"));
  return (telling.length > 0 ? telling : sweeps).flatMap(({ summary }) => summary ?? []);
}

/** The report's text is most of a link, so it goes along only if a finding depends on it. */
function linkedScenario(session: Session, findings: readonly Finding[]): Scenario {
  const scenario = session.pinned();
  const allSimulated = findings.length > 0 && findings.every(({ basis }) => basis === "simulated");
  const history = scenario.reported && allSimulated && session.history();
  if (!history) return scenario;
  const restsOnRepair = repairTest(filesOf(scenario));
  const unprompted = explainPlan(history.plan, { history: { ...history, reported: undefined } }, RULES).findings.filter(
    (finding) => !restsOnRepair(finding),
  );
  const keysOf = (found: readonly Finding[]): string => found.map(findingKey).sort().join();
  return keysOf(unprompted) === keysOf(findings) ? { ...scenario, reported: undefined } : scenario;
}

function linkLine(scenario: Scenario, finding: Finding | undefined, base: string): string {
  const step = finding && { kind: finding.kind, address: finding.address, attribute: finding.attribute };
  const url = linkUrl(base, { scenario, step });
  if (url.length > LONGEST_LINK) return "The scenario is too large for a link in a comment. Minimise it first.";
  const warning =
    findSecrets(scenario).length > 0
      ? " The link holds the whole scenario, and something in that looks like a secret."
      : "";
  return `[Step through it in whyplan](${url.replaceAll("(", "%28").replaceAll(")", "%29")}).${warning}`;
}
