import type { Diagnostic } from "../../base/index.ts";
import type { Finding } from "../../explain/index.ts";
import { within } from "../../explain/read/source.ts";
import { filesOf, hasCode, type Scenario, type Session } from "../../session/index.ts";
import { partAt } from "../../values/index.ts";
import { workarounds } from "../fixes/workarounds.ts";
import { isRebuilt } from "../repair/rebuild.ts";
import type { ReportFinding } from "../results.ts";
import { errorsOf, localAddress, topAttribute } from "../simulation.ts";
import { FindingSet } from "./finding-set.ts";
import { leadPost, type Post } from "./posts.ts";
import { repairTest } from "./repaired.ts";
import { Testimony } from "./testimony.ts";

/** A long plan can show one finding on thousands of resources, and the first few tell the story. */
const MOST_FROM_OUTPUT = 100;

/** A report without output that uses these words is about a plan or a destroy, which its configuration got as far as. */
const OTHER_SYMPTOM = /\b(?:in-place|re-?creates?|forces? (?:a )?(?:new|replace)|apply (?:works|succeeds)|on destroy)/i;

const FAILURE = /error|fail|cannot|can't|unable/i;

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
  const ownErrors = own.length > 0 ? errorsOf(session) : [];

  const explainsError = (finding: Finding, testimony: Testimony): boolean => {
    if (finding.shows !== "error") return finding.basis === "simulated" && testimony.hasErrorAt(finding);
    if (finding.basis === "reported") return testimony.shown.has(finding);
    // All that a simulation says of an error that it has no rule for is where it is.
    if (finding.kind === "other-error" && testimony.ofErrors.length > 0) return false;
    return testimony.shown.has(finding) || reproduces(finding, ownErrors, testimony.post.output.errors);
  };
  const isShown = (finding: Finding): boolean =>
    testimonies.some((testimony) =>
      finding.shows === "error"
        ? explainsError(finding, testimony)
        : testimony.shown.has(finding) ||
          (finding.kind === "unknown-dynamic-block" && isPrintedUnknown(finding, testimony)),
    );
  // The reporter got a plan, so an error in the simulation comes from what the report leaves out.
  const planned = lead ? errors.length === 0 : posts[0]!.said.recurs || OTHER_SYMPTOM.test(posts[0]!.said.prose);
  const restsOnRepair = repairTest(filesOf(scenario));
  const isDoubtful = (finding: Finding): boolean =>
    (finding.shows === "error" && (planned || (!!lead?.ofErrors.length && finding.kind === "other-error"))) ||
    restsOnRepair(finding);
  // A simulation that was rebuilt from the plan's lines only repeats them.
  const simulated = (isRebuilt(scenario) ? [] : own).filter((finding) => isShown(finding) || !isDoubtful(finding));
  const witnessed = simulated.filter((finding) => finding.shows !== "error" || isShown(finding));

  /** How well a finding explains one post: its output shows it or its place, or else its words name it. */
  const score = (finding: Finding, testimony: Testimony): number => {
    const isSimulated = finding.basis === "simulated";
    const isPrinted = isSimulated && testimony.changeFor(finding) !== undefined;
    const takesPlace = isPrinted && testimony.findings.some((other) => placeOf(other) === placeOf(finding));
    const ofError = isAboutPlan(testimony) ? 3 : 9;
    return (
      (explainsError(finding, testimony)
        ? ofError
        : takesPlace || (finding.shows !== "error" && testimony.shown.has(finding))
          ? 4
          : 0) +
      (isPrinted ? 2 : 0) +
      (isSimulated && testimony.mentions(finding) ? 1 : 0) +
      (finding.shows === "error" ? 0 : testimony.relevance(finding))
    );
  };
  // Other people's posts are often about something else, so they count for little.
  const weight = (testimony: Testimony): number => (testimony === lead || testimony.post.byReporter ? 1 : 1 / 16);
  const rebuilt = isRebuilt(scenario) ? session.history() : undefined;
  const ranked = [...simulated, ...reportedBeyond(witnessed, testimonies)]
    .map((finding) => {
      const change = lead?.changeFor(finding);
      const more = change && rebuilt ? workarounds(finding, change, rebuilt) : [];
      const best = Math.max(0, ...testimonies.map((testimony) => score(finding, testimony) * weight(testimony)));
      return { best, finding: { ...finding, fixes: [...finding.fixes, ...more] } };
    })
    .toSorted((a, b) => b.best - a.best)
    .map(({ finding }) => finding);

  if (!lead) return { findings: ranked, aside: [] };
  if (errors.length === 0) {
    // What the simulation finds in parts that the reported plan does not touch is no answer to a complaint about that
    // plan. Nor is what it finds in a plan an answer to a failure whose error the text leaves out.
    const { complains, headline, recurs } = lead.post.said;
    const isRelated = (each: Finding): boolean =>
      each.basis === "reported" || isShown(each) || (lead.hasEdits && lead.touches(each));
    const isUnrelated = (lead.hasEdits ? complains : FAILURE.test(headline) && !recurs) && !ranked.some(isRelated);
    return isUnrelated ? { findings: [], aside: ranked, lead } : { findings: ranked, aside: [], lead };
  }
  if (ranked.some((finding) => explainsError(finding, lead))) return { findings: ranked, aside: [], lead };
  // Beside an error that nothing explains, only a change that the reporter says keeps coming back is still the subject.
  const isSubject = (finding: Finding): boolean =>
    lead.post.said.recurs && (lead.shown.has(finding) || !!lead.changeFor(finding));
  return { findings: ranked.filter(isSubject), aside: ranked.filter((finding) => !isSubject(finding)), lead };
}

/** The title complains of a plan that keeps coming back, and the error beside it is a provider's, met on the way. */
function isAboutPlan({ post: { said }, ofErrors, hasEdits }: Testimony): boolean {
  return (
    hasEdits && said.recurs && !FAILURE.test(said.headline) && ofErrors.every(({ kind }) => kind === "other-error")
  );
}

/** Whether a simulated finding is about an error that was reported, and not about another that the report's code has. */
function reproduces(
  { range, steps }: Finding,
  simulated: readonly Diagnostic[],
  reported: readonly Diagnostic[],
): boolean {
  const agree = <Part>(a: Part | undefined, b: Part | undefined): boolean => !a || !b || a === b;
  const lastName = ({ operands }: Diagnostic): string | undefined => operands?.name?.split(".").at(-1);
  const same = simulated.filter((own) =>
    reported.some(
      (other) =>
        own.title.includes(other.title) && agree(own.code, other.code) && agree(lastName(own), lastName(other)),
    ),
  );
  const places = [range, ...(steps.at(-1)?.ranges ?? [])];
  return (
    same.length > 0 &&
    (same.length === simulated.length ||
      same.some((error) => places.some((place) => within(place, error.range) || within(error.range, place))))
  );
}

function placeOf({ address, attribute }: Finding): string {
  return `${localAddress(address)} ${topAttribute(attribute)}`;
}

function isPrintedUnknown(finding: Finding, testimony: Testimony): boolean {
  const change = testimony.changeFor(finding);
  return change !== undefined && partAt(change.after, topAttribute(finding.attribute))?.kind === "unknown";
}

/** What the posts' output shows at places that the simulation does not explain, each once, with whose post it is in. */
function reportedBeyond(simulated: readonly Finding[], testimonies: readonly Testimony[]): ReportFinding[] {
  const explained = new Set(simulated.map(placeOf));
  // That one plan's lines do not show a change's cause adds nothing where another's do.
  const placed = testimonies.flatMap(({ findings }) => findings.filter(({ attribute }) => attribute !== ""));
  const touched = new Set([...simulated, ...placed].map(({ address }) => localAddress(address)));
  const known = new FindingSet(simulated);
  // An error that names no resource, or names no argument, is still the one that the simulation explains there.
  const failing = new Set(
    simulated.flatMap(({ shows, address }) => (shows === "error" ? ["", localAddress(address)] : [])),
  );
  const isRepeat = (finding: Finding): boolean =>
    known.has(finding) ||
    explained.has(placeOf(finding)) ||
    (finding.kind === "edited" && finding.attribute === "" && touched.has(localAddress(finding.address))) ||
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
