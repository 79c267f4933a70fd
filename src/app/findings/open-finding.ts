import { useResults } from "../store/results.ts";
import { storyId, useSteps } from "../store/steps.ts";
import type { Explained, FindingHeading } from "../../views/explained.ts";

/** The ids of the causes that are findings too. */
export function harmsIn({ findings, causes }: Explained): Set<string> {
  const findingIds = new Set(findings.map(storyId));
  return new Set(causes.map(storyId).filter((id) => findingIds.has(id)));
}

/**
 * The id of the one finding or cause that is spelt out, so that fifty stay a list: the one that was asked for, or else
 * the first finding. Where several causes do harm, none is until one is chosen.
 */
export function useOpenId(): string | undefined {
  const explained = useResults((results) => results.explained);
  const asked = useSteps(({ subject, story }) => subject && story && storyId(story));
  if (!explained) return undefined;
  const { findings, causes } = explained;
  if ([...findings, ...causes].some((each) => storyId(each) === asked)) return asked;
  const [first, harms] = [findings[0] && storyId(findings[0]), harmsIn(explained)];
  return harms.size > 1 && harms.has(first!) ? undefined : first;
}

/** What a reply leads with and the triage tools work on: the open finding, or else the first. */
export function useOpenFinding(): FindingHeading | undefined {
  const open = useOpenId();
  const findings = useResults(({ explained }) => explained?.findings);
  return findings?.find((finding) => storyId(finding) === open) ?? findings?.[0];
}
