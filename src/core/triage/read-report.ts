import { cleanText } from "../base/index.ts";
import type { ResourceChange } from "../plans/index.ts";
import { normalVersion, RECORDED_RELEASES, Release, releaseId } from "../releases/index.ts";
import { isPulumi, STATE_FILE, type Loader, type Scenario } from "../session/index.ts";
import { checkInputSize } from "../session/input-size.ts";
import { parseFile } from "../syntax/index.ts";
import { cleanOutput, readOutput, type Output } from "../plans/text/index.ts";
import { leadPost, readPosts, type Post } from "./answer/posts.ts";
import { rankFindings } from "./answer/rank.ts";
import { LASTING } from "./fixes/workarounds.ts";
import { assemble } from "./repair/assemble.ts";
import { complete } from "./repair/complete.ts";
import { Assembly } from "./repair/assembly.ts";
import { withFittingProviders } from "./repair/fitting-release.ts";
import { addCalls } from "./repair/nest.ts";
import { declareFromPlan, FROM_PLAN, withStateFromPlan } from "./repair/rebuild.ts";
import { defineMissingNames } from "./repair/undefined-names.ts";
import type { RepairedReport } from "./results.ts";
import { opened, topAttribute } from "./simulation.ts";
import { looksLikeReport } from "./text/looks.ts";
import { findPieces, type Piece } from "./text/pieces.ts";
import { checkReportSize } from "./text/size.ts";
import { readVersions, type NamedVersions } from "./text/versions.ts";
import { withReleases, type Picks } from "./versions/pins.ts";

export interface ReadOptions {
  /** Ids of the repairs not to make. */
  readonly undone?: readonly string[];
  /** Releases that win over those that the report names. */
  readonly picks?: Picks;
}

/** What a report's text holds, before any repair. */
interface Report {
  readonly text: string;
  readonly named: NamedVersions;
  readonly posts: readonly Post[];
  /** The reporter's. */
  readonly output: Output;
  /** Post by post. */
  readonly pieces: readonly (readonly Piece[])[];
}

/** A longer plan is a real one to be read, not a symptom to be rebuilt. */
const MOST_CHANGES_REBUILT = 50;
const LAST_011_RELEASE = "0.11.14";
/** Only Terraform 0.11 and earlier take both a quoted type and a map written as a block. */
const HIL_HABIT = /^[ \t]*(?:type\s*=\s*"(?:list|map|string)"|tags \{)$/m;

/** Whether text is a configuration as it stands, with nothing around it to read or to take out. */
export function isConfiguration(text: string): boolean {
  if (looksLikeReport(text)) return false;
  checkInputSize(new Map([["main.tf", text]]));
  const { tree, diagnostics } = parseFile("main.tf", cleanText(text));
  return diagnostics.length === 0 && tree.blocks.length > 0 && tree.attributes.length === 0;
}

/** Makes a scenario of anything that is pasted. Throws `LimitExceeded` for a text past the limits. */
export async function readReport(text: string, loader: Loader, options: ReadOptions = {}): Promise<RepairedReport> {
  checkReportSize(text);
  const report = await parseReport(cleanOutput(text), loader);
  return rebuilt(report, await assembled(report, loader, options), loader, options);
}

async function assembled(report: Report, loader: Loader, options: ReadOptions): Promise<RepairedReport> {
  const first = await repaired(report, loader, options);
  const shownTwice = first.repairs.filter(({ id, undone }) => id.startsWith("version:") && !undone).map(({ id }) => id);
  const edits = report.output.plans.some(({ resources }) =>
    resources.some(({ action }) => action !== "create" && action !== "read"),
  );
  if (shownTwice.length === 0 || !edits || STATE_FILE in first.scenario.files) return first;

  // A plan that changes things, beside two versions of the configuration, is the plan from the one to the other.
  const state = (await opened(first.scenario, loader)).apply()?.state;
  if (state === undefined) return first;
  const title =
    "The configuration is shown before and after a change. Applied the first to make a state, and planned the last.";
  const repair = {
    id: "before-and-after",
    title,
    file: STATE_FILE,
    undone: options.undone?.includes("before-and-after") ?? false,
  };
  if (repair.undone) return { ...first, repairs: [...first.repairs, repair] };
  const last = await repaired(report, loader, { ...options, undone: [...(options.undone ?? []), ...shownTwice] });
  const scenario = { ...last.scenario, files: { ...last.scenario.files, [STATE_FILE]: state } };
  return { ...last, scenario, repairs: [...last.repairs.filter(({ id }) => !shownTwice.includes(id)), repair] };
}

async function parseReport(text: string, loader: Loader): Promise<Report> {
  const posts = await readPosts({ reported: text }, loader);
  const output = (leadPost(posts.filter(({ byReporter }) => byReporter)) ?? posts[0])?.output ?? readOutput([]);
  return { text, posts, named: readVersions(posts), output, pieces: posts.map(({ lines }) => findPieces(lines)) };
}

/** Where only the plan's lines explain a change that keeps coming back, they are made into something that runs. */
async function rebuilt(
  report: Report,
  reading: RepairedReport,
  loader: Loader,
  options: ReadOptions,
): Promise<RepairedReport> {
  const { scenario } = reading;
  const plans = leadPost(report.posts)?.output.plans ?? [];
  const changes = plans.flatMap((plan) => (plan.byPosition ? [] : plan.resources));
  if (changes.length === 0 || changes.length > MOST_CHANGES_REBUILT || STATE_FILE in scenario.files) return reading;
  const { findings, lead } = rankFindings(await opened(scenario, loader), scenario, report.posts);
  const finding = findings[0] ?? lead?.plans.at(-1)?.causes[0];
  const isLasting = finding !== undefined && LASTING.has(finding.kind);
  const change =
    finding?.basis === "reported" && (isLasting || finding.kind === "edited") ? lead?.changeFor(finding) : undefined;
  if (!finding || !change) return reading;
  const declared = await repaired(report, loader, options, change);
  // Where the provider is known, the configuration alone may show the same, and then names the release that mends it.
  const own = (await opened(declared.scenario, loader))
    .explain()
    .findings.find((each) => each.shows === "apply" && lead!.changeFor(each) === change);
  const isSimulated = own !== undefined && topAttribute(own.attribute) === topAttribute(finding.attribute);
  const withState = isSimulated
    ? declared.scenario
    : isLasting && (await withStateFromPlan(declared.scenario, change, finding, loader));
  if (!withState || (isSimulated && !(FROM_PLAN in withState.files))) return reading;
  const made = [FROM_PLAN in withState.files && "a configuration", !isSimulated && "a state"]
    .filter(Boolean)
    .join(" and ");
  const repair = {
    id: "rebuild",
    title: `Made ${made} for ${change.address} from the lines of its plan.`,
    file: isSimulated ? FROM_PLAN : STATE_FILE,
    undone: options.undone?.includes("rebuild") ?? false,
  };
  const result = repair.undone ? reading : { ...declared, scenario: withState };
  return { ...result, repairs: [...result.repairs, repair] };
}

async function repaired(
  report: Report,
  loader: Loader,
  { undone, picks = {} }: ReadOptions,
  planned?: ResourceChange,
): Promise<RepairedReport> {
  const { text: reported, named, output, pieces } = report;
  const assembly = new Assembly(undone);

  const terraform =
    picks.terraform ?? (named.terraform && latestPatch(named.terraform)) ?? guessTerraform(report, assembly);
  const terraform011 = new Release(terraform).does("language") === "terraform011";
  assemble(pieces, output, terraform011, assembly);
  if (planned) declareFromPlan(assembly, planned);
  const pulumi = isPulumi({ files: Object.fromEntries(assembly.files) });
  const providers = {
    ...Object.fromEntries([...named.providers].map(([name, version]) => [name, normalVersion(version)!])),
    ...(named.pulumiAws && { "pulumi-aws": named.pulumiAws }),
    ...picks.providers,
  };
  const releases = { terraform, providers };
  if (pulumi) await defineMissingNames(assembly, releases, loader);
  else if (assembly.files.size > 0) {
    if (!assembly.files.has(FROM_PLAN)) addCalls(assembly, output);
    await complete(assembly, releases, output.errors, terraform011, loader);
  }

  let scenario: Scenario = { files: Object.fromEntries(assembly.files), ...releases, reported };
  // What the reporter's provider took cannot be invalid, so a validator that refuses it has met a redaction or a repair.
  const isAboutValue = output.errors.some(
    ({ code }) => code === undefined || code === "value-refused" || code === "provider-failed",
  );
  const isAltered =
    assembly.listed().length > 0 ||
    planned !== undefined ||
    /x{3}|\*{3}|redacted|<\w[^<>]*>|\.{3}/i.test(Object.values(scenario.files).join());
  if (assembly.files.size > 0 && isAltered && !isAboutValue)
    scenario = { ...scenario, cloud: { acceptsAnyValue: true } };
  const unpinned = withReleases(scenario, { terraform });
  const isAboutPin = output.errors.some(({ title }) => title.includes("Core version"));
  const changed = Object.keys(scenario.files).find((path) => unpinned.files[path] !== scenario.files[path]);
  if (changed && !isAboutPin && assembly.propose("pin", `Changed required_version to allow ${terraform}.`, changed))
    scenario = unpinned;
  if (!pulumi) scenario = await withFittingProviders(scenario, output.errors, assembly, loader);
  return {
    scenario,
    versions: { terraform: named.terraform ?? null, providers: Object.fromEntries(named.providers) },
    repairs: assembly.listed(),
  };
}

/** Who writes "0.12" seldom means 0.12.0. */
function latestPatch(version: string): string | undefined {
  return RECORDED_RELEASES.findLast((id) => id.startsWith(`${version}.`)) ?? releaseId(version);
}

function guessTerraform({ text: reported, output, named }: Report, assembly: Assembly): string | undefined {
  const tofu = RECORDED_RELEASES.findLast((id) => id.startsWith("tofu-"))!;
  if (
    named.isTofu &&
    assembly.propose(
      "release:terraform",
      `The report is about OpenTofu, and names no release. Took ${tofu.slice("tofu-".length)}.`,
    )
  )
    return tofu;
  const isOld = output.legacy || (HIL_HABIT.test(reported) && output.plans.length + output.errors.length === 0);
  const title = `No release of Terraform is named, and the text is in the style of 0.11. Took ${LAST_011_RELEASE}.`;
  return isOld && assembly.propose("release:terraform", title) ? LAST_011_RELEASE : undefined;
}
