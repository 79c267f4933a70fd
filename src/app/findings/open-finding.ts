import { useResults } from "../store/results.ts";
import { storyId, useSteps } from "../store/steps.ts";
import type { FindingHeading } from "../worker/explaining.ts";

/** The finding whose steps are shown, or else the first. */
export function useOpenFinding(): FindingHeading | undefined {
  const stepped = useSteps(({ story }) => story && storyId(story));
  return useResults(
    ({ explained }) => explained?.findings.find((finding) => storyId(finding) === stepped) ?? explained?.findings[0],
  );
}
