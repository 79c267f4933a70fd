import type { Disclosure } from "../../disclose/index.ts";
import type { Finding } from "../../explain/index.ts";
import { hasCode, isSourceFile, linkUrl, STATE_FILE, type Loader, type Scenario } from "../../session/index.ts";
import { leadPost, readPosts } from "../answer/posts.ts";
import { rankFindings } from "../answer/rank.ts";
import { FixChecker, SMALL } from "../fixes/check.ts";
import { reduce } from "../minimise/minimise.ts";
import type { Answer } from "../results.ts";
import { findingKey, opened } from "../simulation.ts";
import { code, details, fenced } from "./markdown.ts";

/** GitHub shows a longer link as plain text. */
const LONGEST_LINK = 4096;
/** No text that is longer than this deflates to a link. */
const MOST_LINKED = 200_000;
const MOST_CODE = 20_000;
const MOST_MINIMISING_ROUNDS = 60;

export interface ReplyLink {
  readonly line: string;
  /** Where there is no link, the code to show in its place. */
  readonly scenario?: Scenario;
}

/** A link to the whole scenario if GitHub would show it, else to as much of it as the leading finding needs. */
export async function replyLink(
  disclosure: Disclosure,
  answered: Answer,
  lead: Finding | undefined,
  loader: Loader,
  base: string,
): Promise<ReplyLink> {
  const step =
    lead && disclosure.share({ step: { kind: lead.kind, address: lead.address, attribute: lead.attribute } }).link.step;
  let last = disclosure.scenario;
  for await (const [scenario, label] of candidates(disclosure, answered, lead, loader)) {
    last = scenario;
    const url = sizeOf(scenario) > MOST_LINKED ? undefined : linkUrl(base, { scenario, step });
    if (url && url.length <= LONGEST_LINK)
      return { line: `[${label}](${url.replaceAll("(", "%28").replaceAll(")", "%29")}).` };
  }
  const line = `This is too large for a link that GitHub would show. To step through it, paste it into [whyplan](${base.replaceAll("(", "%28").replaceAll(")", "%29")}).`;
  return { line, scenario: last.plan === undefined && hasCode(last) ? last : undefined };
}

const WHOLE = "Step through it in whyplan";

/** Ever smaller scenarios that show the leading finding. All are cut from what `disclose` gave. */
async function* candidates(
  { scenario, session }: Disclosure,
  { findings }: Answer,
  lead: Finding | undefined,
  loader: Loader,
): AsyncGenerator<[Scenario, string]> {
  const keysIn = async (candidate: Scenario): Promise<string[]> => {
    const own = await opened(candidate, loader);
    const ranked = rankFindings(own, candidate, await readPosts(candidate, loader)).findings;
    return [...ranked, ...(candidate.reported === undefined ? own.explain().causes : [])].map(findingKey);
  };
  const showsLead = async (candidate: Scenario): Promise<boolean> =>
    (await keysIn(candidate)).includes(findingKey(lead!));

  // The report's text is most of a link, so it goes along only if a finding depends on it.
  const bare = { ...scenario, reported: undefined };
  const mayGoBare = scenario.reported !== undefined && lead?.basis === "simulated";
  const bareKeys = mayGoBare ? await keysIn(bare) : [];
  if (
    mayGoBare &&
    bareKeys[0] === findingKey(lead) &&
    findings.every((finding) => bareKeys.includes(findingKey(finding)))
  )
    yield [bare, WHOLE];
  else yield [scenario, WHOLE];
  if (!lead || scenario.plan !== undefined) return;

  let smaller = mayGoBare && bareKeys.includes(findingKey(lead)) ? bare : scenario;
  if (smaller.reported !== undefined) {
    const post = leadPost(await readPosts(scenario, loader));
    const shorter = { ...scenario, reported: post?.lines.join("\n") };
    if (post && (await showsLead(shorter))) smaller = shorter;
  }
  yield [smaller, WHOLE];
  if (lead.basis !== "simulated") return;

  const slice = new FixChecker(session, loader).slice(lead.address);
  if (slice.size > SMALL) return;
  const size = session.history()?.plan.resources.length ?? 0;
  if (size > SMALL) {
    // The slice was cut from `explained`, which is fit for a link only where it has the same text as `scenario`.
    const paths = Object.keys(smaller.files);
    const [whole, cut] = [session.pinned().files, slice.scenario().files];
    if (paths.some((path) => smaller.files[path] !== whole[path])) return;
    smaller = {
      ...smaller,
      files: Object.fromEntries(paths.map((path) => [path, withoutBlanks(path, cut[path] ?? "")])),
    };
    if (!(await showsLead(smaller))) return;
  } else {
    let rounds = 0;
    smaller = (await reduce(smaller, lead, loader, { progress: () => rounds++ < MOST_MINIMISING_ROUNDS })).scenario;
  }
  yield [smaller, "Step through the part that shows it in whyplan"];
}

function withoutBlanks(path: string, text: string): string {
  return path.endsWith(".tf") ? text.replaceAll(/^ {12,}\n+/gm, "") : text;
}

function sizeOf({ files, reported = "", plan = "" }: Scenario): number {
  return Object.values(files).reduce((sum, text) => sum + text.length, reported.length + plan.length);
}

export function codeInPlaceOfLink({ files }: Scenario): string | false {
  const sources = Object.entries(files).filter(
    ([path]) => isSourceFile(path) && path !== STATE_FILE && !path.endsWith(".lock.hcl"),
  );
  const blocks = sources
    .map(([path, text]) => `${code(path)}\n\n${fenced(path.endsWith(".tf") ? "hcl" : "", text)}`)
    .join("\n\n");
  return blocks.length <= MOST_CODE && details("The configuration", blocks);
}
