import { useMemo } from "react";
import type { Answer } from "../../core/triage/index.ts";
import { useJob, type Job, type JobState } from "../store/jobs.ts";
import { useResults } from "../store/results.ts";

type Verdict = Pick<Answer, "reproduction" | "questions">;

/** How the simulation compares with the report that the scenario came from. */
export function useVerdict(): JobState<Verdict> {
  const scenario = useResults(({ shown }) => shown?.scenario);
  return useJob(
    useMemo(
      (): Job<Verdict> | undefined =>
        scenario?.reported === undefined ? undefined : (api) => api.triaging.verdict(scenario),
      [scenario],
    ),
    300,
  );
}
