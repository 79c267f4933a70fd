import { useMemo } from "react";
import type { VersionMention } from "../../core/light.ts";
import { useJob, type Job } from "../store/jobs.ts";
import { useWork } from "../store/work.ts";

const NONE: readonly VersionMention[] = [];

/** The releases that the open report names, whatever has been picked since. */
export function useMentions(): readonly VersionMention[] {
  const reported = useWork(({ work }) => work.scenario.reported);
  const job = useJob(
    useMemo(
      (): Job<readonly VersionMention[]> | undefined =>
        reported === undefined ? undefined : (api) => api.triaging.mentionsIn(reported),
      [reported],
    ),
  );
  return job.status === "ready" ? job.value : NONE;
}
