import { useEffect, useState } from "react";
import type { Answer } from "./answer.ts";
import { messageOf } from "./notices.ts";
import { startJob, type Job } from "./scheduler.ts";

export { startJob, type Job };

export type JobState<Value> = Answer<Value> & { readonly progress?: number };

const WAITING = { status: "waiting" } as const;

/** Runs `job` after `delay` milliseconds, and abandons it when another takes its place. */
export function useJob<Value>(job: Job<Value> | undefined, delay = 0): JobState<Value> {
  const [state, setState] = useState<{ readonly job: Job<Value>; readonly answer: JobState<Value> }>();
  useEffect(() => {
    if (!job) return undefined;
    let wanted = true;
    let abandon = (): void => {};
    const set = (answer: JobState<Value>): void => {
      if (wanted) setState({ job, answer });
    };
    const timer = setTimeout(() => {
      let finished = false;
      const started = startJob(job, (done, total) => {
        if (!finished) set({ ...WAITING, progress: done / Math.max(1, total) });
        return true;
      });
      ({ abandon } = started);
      started.result
        .finally(() => (finished = true))
        .then(
          (value) => set({ status: "ready", value }),
          (cause: unknown) => set({ status: "failed", message: messageOf(cause) }),
        );
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
      abandon();
    };
  }, [job, delay]);
  return state && state.job === job ? state.answer : WAITING;
}
