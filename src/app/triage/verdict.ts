import { useMemo } from "react";
import { useJob, type Job, type JobState } from "../store/jobs.ts";
import { useResults } from "../store/results.ts";
import { useWork } from "../store/work.ts";
import type { Verdict } from "../worker/triaging.ts";

/** How the simulation compares with the report that the scenario came from. */
export function useVerdict(): JobState<Verdict> {
  const scenario = useResults(({ shown }) => shown?.scenario);
  const repairs = useWork(({ work }) => work.repairs);
  return useJob(
    useMemo(
      (): Job<Verdict> | undefined =>
        scenario?.reported === undefined ? undefined : (api) => api.triaging.verdict(scenario, repairs),
      [scenario, repairs],
    ),
    300,
  );
}
