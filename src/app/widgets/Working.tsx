import type { ReactNode } from "react";
import type { JobState } from "../store/jobs.ts";

interface Props {
  readonly label: string;
  readonly job: JobState<unknown>;
}

/** A job's progress or failure; nothing once it is ready. */
export function Working({ label, job }: Props): ReactNode {
  if (job.status === "ready") return null;
  if (job.status === "failed") return <p className="error-text">{job.message}</p>;
  return (
    <label className="row hint">
      {label} <progress value={job.progress} />
    </label>
  );
}
