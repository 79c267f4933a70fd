import { groupBy } from "../../base/index.ts";
import { explainPlan, RULES, type Explained, type Finding } from "../../explain/index.ts";
import { isPending, type ResourceChange } from "../../plans/index.ts";
import { filesOf, hasCode, type Scenario, type Session } from "../../session/index.ts";
import { partAt } from "../../values/index.ts";
import { workarounds } from "../fixes/workarounds.ts";
import { isRebuilt } from "../repair/rebuild.ts";
import type { ReportFinding } from "../results.ts";
import { errorsOf, localAddress, topAttribute } from "../simulation.ts";
import { FindingSet } from "./finding-set.ts";
import { leadPost, type Post } from "./posts.ts";
import { repairTest } from "./repaired.ts";

/** A long plan can show one finding on thousands of resources, and the first few tell the story. */
const MOST_FROM_OUTPUT = 100;

/** A report without output that uses these words is about a plan or a destroy, which its configuration got as far as. */
const OTHER_SYMPTOM = /\b(?:in-place|re-?creates?|forces? (?:a )?(?:new|replace)|apply (?:works|succeeds)|on destroy)/i;

/** What one post's output shows by itself. */
export class Testimony {
  readonly post: Post;
  /** One for each of its plans. */
  readonly plans: readonly Explained[];
  readonly ofErrors: readonly Finding[];
  readonly findings: readonly Finding[];
  readonly shown: FindingSet;
  private readonly changes: Map<string, ResourceChange[]>;
  /** Its words in lower case, without spaces and underscores. */
  private readonly words: string;

  constructor(post: Post) {
    const { output, said } = post;
    const { errors: diagnostics, tolerated } = output;
    const logged = { readFrom: "text", resources: [], outputs: [], diagnostics, tolerated } as const;
    const inLog = diagnostics.length + tolerated.length > 0 ? explainPlan(logged, { said }, RULES).findings : [];
    this.post = post;
    this.plans = output.plans.map((plan) => explainPlan(plan, { said, applied: plan.applied }, RULES));
    this.ofErrors = inLog.filter(({ shows }) => shows === "error");
    this.findings = [
      ...this.ofErrors,
      ...this.plans.flatMap(({ findings }) => findings),
      ...inLog.filter(({ shows }) => shows !== "error"),
    ];
    this.shown = new FindingSet(this.findings);
    this.changes = groupBy(
      output.plans.flatMap(({ resources }) => resources.filter(isPending)),
      ({ address }) => localAddress(address),
    );
    this.words = said.text.toLowerCase().replaceAll(/[_ ]/g, "");
  }

  /** The last change that prints a finding's attribute. */
  changeFor({ address, attribute }: Finding): ResourceChange | undefined {
    return this.changes.get(localAddress(address))?.findLast(({ after }) => partAt(after, topAttribute(attribute)));
  }

  /** Whether one of its errors points at a finding's resource, and at its attribute or at none. */
  hasErrorAt({ address, attribute, shows }: Finding): boolean {
    return this.post.output.errors.some(({ address: at, operands: { argument, path } }) => {
      const name = argument ?? path?.[0];
      return (
        at && localAddress(at) === localAddress(address) && (name === topAttribute(attribute) || shows === "error")
      );
    });
  }

  mentions({ attribute }: Finding): boolean {
    return attribute !== "" && this.words.includes(topAttribute(attribute).replaceAll("_", ""));
  }
}

export interface Ranking {
  /** The one that best explains the report comes first. */
  readonly findings: readonly ReportFinding[];
  /** Found beside a reported error that nothing explains. */
  readonly aside: readonly ReportFinding[];
  /** Of the post whose output is to be explained. */
  readonly lead?: Testimony;
}

/** The simulation's findings, and those that the reported output shows by itself. */
export function rankFindings(session: Session, scenario: Scenario, posts: readonly Post[]): Ranking {
  const own = hasCode(scenario) || scenario.plan !== undefined ? session.explain().findings : [];
  if (posts.length === 0) return { findings: own, aside: [] };
  const testimonies = posts.map((post) => new Testimony(post));
  const lead = testimonies.find(({ post }) => post === leadPost(posts));
  const errors = lead?.post.output.errors ?? [];
  const reproducesError =
    own.length > 0 && errorsOf(session).some((error) => errors.some(({ title }) => error.title.includes(title)));

  const explainsError = (finding: Finding, testimony: Testimony): boolean =>
    (finding.shows === "error" &&
      (testimony.shown.has(finding) || (testimony === lead && reproducesError && finding.basis === "simulated"))) ||
    testimony.hasErrorAt(finding);
  const isShown = (finding: Finding): boolean =>
    testimonies.some(
      (testimony) =>
        testimony.shown.has(finding) ||
        (finding.shows === "error" && explainsError(finding, testimony)) ||
        (finding.kind === "unknown-dynamic-block" && isPrintedUnknown(finding, testimony)),
    );
  // The reporter got a plan, so an error in the simulation comes from what the report leaves out.
  const planned = lead
    ? errors.length === 0
    : posts[0]!.said.recurs === true || OTHER_SYMPTOM.test(posts[0]!.said.text);
  const restsOnRepair = repairTest(filesOf(scenario));
  const isDoubtful = (finding: Finding): boolean => (planned && finding.shows === "error") || restsOnRepair(finding);
  // A simulation that was rebuilt from the plan's lines only repeats them.
  const simulated = (isRebuilt(scenario) ? [] : own).filter((finding) => isShown(finding) || !isDoubtful(finding));

  /** How well a finding explains one post: its output shows it, its plan touches it, or its words name it. */
  const score = (finding: Finding, testimony: Testimony): number =>
    (explainsError(finding, testimony) ? 9 : testimony.shown.has(finding) ? 4 : 0) +
    (testimony.changeFor(finding) && finding.basis === "simulated" ? 2 : 0) +
    (testimony.mentions(finding) ? 1 : 0);
  // Other people's posts are often about something else, so they count for little.
  const weight = (testimony: Testimony): number => (testimony === lead || testimony.post.byReporter ? 1 : 1 / 16);
  const rebuilt = isRebuilt(scenario) ? session.history() : undefined;
  const ranked = [...simulated, ...reportedBeyond(simulated, testimonies)]
    .map((finding) => {
      const change = lead?.changeFor(finding);
      const more = change && rebuilt ? workarounds(finding, change, rebuilt) : [];
      const best = Math.max(0, ...testimonies.map((testimony) => score(finding, testimony) * weight(testimony)));
      return { best, finding: { ...finding, fixes: [...finding.fixes, ...more] } };
    })
    .toSorted((a, b) => b.best - a.best)
    .map(({ finding }) => finding);

  if (!lead || errors.length === 0 || ranked.some((finding) => explainsError(finding, lead)))
    return { findings: ranked, aside: [], lead };
  // Beside an error that nothing explains, only a change that the reporter says keeps coming back is still the subject.
  const isSubject = (finding: Finding): boolean =>
    lead.post.said.recurs === true && (lead.shown.has(finding) || !!lead.changeFor(finding));
  return { findings: ranked.filter(isSubject), aside: ranked.filter((finding) => !isSubject(finding)), lead };
}

function isPrintedUnknown(finding: Finding, testimony: Testimony): boolean {
  const change = testimony.changeFor(finding);
  return change !== undefined && partAt(change.after, topAttribute(finding.attribute))?.kind === "unknown";
}

/** What the posts' output shows at places that the simulation does not explain, each once, with whose post it is in. */
function reportedBeyond(simulated: readonly Finding[], testimonies: readonly Testimony[]): ReportFinding[] {
  const placeOf = ({ address, attribute }: Finding): string => `${localAddress(address)} ${topAttribute(attribute)}`;
  const explained = new Set(simulated.map(placeOf));
  const known = new FindingSet(simulated);
  // An error that names no resource, or names no argument, is still the one that the simulation explains there.
  const failing = new Set(
    simulated.flatMap(({ shows, address }) => (shows === "error" ? ["", localAddress(address)] : [])),
  );
  const isRepeat = (finding: Finding): boolean =>
    known.has(finding) ||
    explained.has(placeOf(finding)) ||
    (finding.shows === "error" && failing.has(localAddress(finding.address)));
  const reported: ReportFinding[] = [];
  for (const { findings, post } of testimonies) {
    for (const finding of findings) {
      if (reported.length === MOST_FROM_OUTPUT) return reported;
      if (isRepeat(finding)) continue;
      known.add(finding);
      if (finding.attribute !== "") explained.add(placeOf(finding));
      reported.push(post.byReporter ? finding : { ...finding, postedBy: post.author ?? "a commenter" });
    }
  }
  return reported;
}
