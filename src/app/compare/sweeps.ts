import { useMemo } from "react";
import type { Scenario, StepName } from "../../core/light.ts";
import type { Sweep } from "../../core/triage/index.ts";
import { useJob, type Job, type JobState } from "../store/jobs.ts";

interface Options {
  /** With one, each release is judged by whether it has this finding. */
  readonly finding?: StepName;
  readonly delay?: number;
}

/** Plans a scenario on every release of each axis. */
export function useSweeps(
  scenario: Scenario | undefined,
  axes: ReadonlyMap<string, string>,
  { finding, delay }: Options = {},
): JobState<Sweep[]> {
  // A text, so that a new map of the same axes starts no new job.
  const names = [...axes.keys()].join(" ");
  const job = useMemo(
    (): Job<Sweep[]> | undefined =>
      scenario && ((api, report) => api.triaging.sweeps(scenario, names.split(" "), finding, report)),
    [scenario, names, finding],
  );
  return useJob(job, delay);
}
