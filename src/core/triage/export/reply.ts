import { disclose, withheldSummary, type Disclosure, type Withholding } from "../../disclose/index.ts";
import type { Finding } from "../../explain/index.ts";
import { Release } from "../../releases/index.ts";
import { hasCode, type Loader, type Releases, type Scenario, type StepName } from "../../session/index.ts";
import { answer } from "../answer/answer.ts";
import { experimentIn } from "../answer/experiment.ts";
import type { Answer, Progress, Repair } from "../results.ts";
import { findingKey } from "../simulation.ts";
import { mentionsIn } from "../text/versions.ts";
import { affectedReleases } from "../versions/affected.ts";
import { bullets, details, prose } from "./markdown.ts";
import { codeInPlaceOfLink, replyLink } from "./reply-link.ts";
import { causesTable, section, type Detail, type Topic } from "./reply-sections.ts";

export interface ReplyOptions {
  /** Where the page is served. */
  readonly base: string;
  /** The finding to lead with, if not the first. */
  readonly finding?: StepName;
  readonly repairs?: readonly Repair[];
  /** Leave the secrets in. */
  readonly withSecrets?: boolean;
  readonly progress?: Progress;
}

export interface Reply extends Withholding {
  /** GitHub Markdown. */
  readonly text: string;
}

/** What GitHub takes in a comment. */
const MOST_CHARACTERS = 65_536;

const MOST_SECTIONS_OF_A_REPORT = 3;

/** The first with which the reply fits is used. The last always does: it has a few dozen texts, all short. */
const DETAILS: readonly Detail[] = [
  { sections: 5, items: 30, diffLines: 150, characters: 2000 },
  { sections: 2, items: 12, diffLines: 60, characters: 1000 },
  { sections: 1, items: 3, diffLines: 12, characters: 300 },
];

/** The answer as GitHub Markdown, with secrets withheld. */
export async function reply(scenario: Scenario, loader: Loader, options: ReplyOptions): Promise<string> {
  return (await writeReply(scenario, loader, options)).text;
}

/** The same, with what was withheld. If the user's edits have removed what was reported, it answers the report. */
export async function writeReply(scenario: Scenario, loader: Loader, options: ReplyOptions): Promise<Reply> {
  const reported = (await experimentIn(scenario, loader, options.repairs))?.scenario ?? scenario;
  const disclosure = await disclose(reported, loader, { withSecrets: options.withSecrets });
  const answered = await answer(disclosure.explained, loader, disclosure.session);
  const { withheld, differences } = disclosure;
  return { text: await replyTo(disclosure, answered, loader, options), withheld, differences };
}

/** `answered` is the answer to `disclosure.explained`. */
export async function replyTo(
  disclosure: Disclosure,
  answered: Answer,
  loader: Loader,
  options: ReplyOptions,
): Promise<string> {
  const { explained: scenario, session, conceal } = disclosure;
  const topics = topicsOf(answered, scenario, options.finding);
  const [lead] = topics;
  const releases = lead ? await affectedReleases(session, lead, loader, options.progress) : [];
  const link = await replyLink(disclosure, answered, lead, loader, options.base);
  const notes = [
    ...mentionsIn(scenario.reported ?? "").map(
      ({ of, version, quote, postedBy }) =>
        `Read ${of} ${version} from "${quote}"${postedBy ? `, posted by ${postedBy}` : ""}.`,
    ),
    ...(options.repairs ?? []).filter(({ undone }) => !undone).map(({ title }) => title),
    ...answered.assumptions.map(({ text }) => text),
  ];
  const { causes, checked, reproduction, errors, questions, aside } = answered;

  const written = (detail: Detail): string => {
    const text = (words: string): string => prose(conceal(words), detail.characters);
    const list = (items: readonly string[]): string => bullets(items.map(conceal), detail.items, detail.characters);
    const named = ({ title, address, postedBy }: Topic): string =>
      `${title}${address && !title.includes(address) ? ` (${address})` : ""}${postedBy ? `, in the output that ${postedBy} posted` : ""}`;
    const sections = Math.min(detail.sections, scenario.reported === undefined ? Infinity : MOST_SECTIONS_OF_A_REPORT);
    const rest = topics.slice(sections).filter((topic) => !("changes" in topic));
    const leadsWithCauses = scenario.reported === undefined || answered.findings.length === 0;
    const overview =
      causes.length > (topics.length > 0 ? 1 : 0) &&
      (scenario.reported === undefined || checked?.source !== "simulation") &&
      `### ${leadsWithCauses ? "Why the plan changes things" : "The plan's causes"}\n\n${causesTable(causes, disclosure, detail)}`;
    const parts = [
      ...opening(answered, scenario, topics.length > 0).map((line) => (line.startsWith("### ") ? line : text(line))),
      leadsWithCauses && overview,
      ...topics
        .slice(0, sections)
        .flatMap((topic, index) => [
          ...section(topic, disclosure, detail),
          index === 0 && releases.length > 0 && `**Releases.** ${text(releases.join(" "))}`,
        ]),
      !leadsWithCauses && overview,
      rest.length > 0 && `### Also found\n\n${list(rest.map(named))}`,
      errors.length > 0 &&
        !topics.some(({ shows }) => shows === "error") &&
        `The simulation gives these errors:\n\n${list(errors)}`,
      questions.length > 0 && `It would help to have:\n\n${list(questions)}`,
      aside.length > 0 && `Found along the way, and not the cause of what was reported:\n\n${list(aside.map(named))}`,
      "---",
      checked && text(checked.text),
      hasCode(scenario) &&
        text(`Simulated with ${releasesText(answered.releases)}. ${reproduction?.summary ?? ""}`.trim()),
      reproduction && reproduction.differences.length > 0 && list(reproduction.differences.slice(0, 10)),
      notes.length > 0 && details(`Assumptions (${notes.length})`, list(notes)),
      link.line,
      link.scenario && detail === DETAILS[0] && codeInPlaceOfLink(link.scenario),
      withheldSummary(disclosure),
    ];
    return `${parts.filter(Boolean).join("\n\n")}\n`;
  };
  const attempts = DETAILS.values();
  let markdown = written(attempts.next().value!);
  for (const detail of attempts) if (markdown.length > MOST_CHARACTERS) markdown = written(detail);
  return markdown;
}

/**
 * What gets a section, in order. A report is answered first. Otherwise errors come first, then the causes that harm or
 * surprise, then the other findings. A cause that is also a finding is there once.
 */
function topicsOf(
  { findings, causes, unexplained, questions }: Answer,
  { reported }: Scenario,
  chosen: StepName | undefined,
): Topic[] {
  const keyOf = (topic: Finding): string => `${findingKey(topic)} ${topic.attribute}`;
  const asCauses = new Map(causes.map((cause) => [keyOf(cause), cause]));
  const found = findings.map((finding): Topic => ({ ...asCauses.get(keyOf(finding)), ...finding }));
  const isFound = new Map(found.map((topic) => [keyOf(topic), topic]));
  const isAllThereIs = causes.length === 1 && findings.length === 0;
  const telling = causes.filter(
    (cause) => isFound.has(keyOf(cause)) || cause.counts.destroy + cause.counts.replace > 0 || isAllThereIs,
  );
  // A report is about its findings, or about what nothing explains. Its plan's causes then get only their table.
  const isAboutPlan = reported === undefined || findings.length + unexplained.length + questions.length === 0;
  const relevant = !isAboutPlan ? [] : telling.map((cause) => isFound.get(keyOf(cause)) ?? cause);
  const first = reported === undefined ? found.filter(({ shows }) => shows === "error") : found;
  const leads = (topic: Finding): number => Number(chosen !== undefined && findingKey(topic) === findingKey(chosen));
  return [...new Set([...first, ...relevant, ...found])].toSorted((a, b) => leads(b) - leads(a));
}

/** What the reply begins with where it has no answer, or only a part of one. */
function opening({ unexplained, causes, questions }: Answer, { reported }: Scenario, hasTopics: boolean): string[] {
  const [error] = unexplained;
  if (hasTopics) return error ? [`Nothing below explains the error "${error}".`] : [];
  if (reported === undefined || (causes.length > 0 && questions.length === 0))
    return causes.length > 0 ? [] : ["### No findings"];
  return [
    "### Nothing that whyplan knows of explains this report",
    ...(error ? [`It has no explanation for the error "${error}".`] : []),
  ];
}

function releasesText({ tool, terraform, providers }: Releases): string {
  const { product, version } = new Release(terraform);
  return [
    ...(tool === "pulumi" ? [] : [`${product} ${version}`]),
    ...Object.entries(providers).map((pair) => pair.join(" ")),
  ].join(", ");
}
