import { proxy, type Remote } from "comlink";
import { useEffect, useState } from "react";
import { Connection } from "../worker/connection.ts";
import type { Api } from "../worker/core.worker.ts";
import type { Answer } from "./answer.ts";
import { messageOf } from "./notices.ts";

/** Returning false asks the job to stop with what it has. */
export type Report = (done: number, total: number) => boolean;

/** Work of many simulations. It runs in a worker of its own, so that plans never wait for it. */
export type Job<Value> = (api: Remote<Api>, report: Report) => Promise<Value>;

const MOST_SECONDS = 600;

/** Kept warm for the next job. */
let idle: Connection | undefined;

export function startJob<Value>(
  job: Job<Value>,
  report: Report = () => true,
): { result: Promise<Value>; abandon: () => void } {
  const connection = idle && !idle.closed ? idle : new Connection();
  let finished = false;
  idle = undefined;
  const result = connection.ask((api) => job(api, proxy(report)), MOST_SECONDS);
  result.then(
    () => {
      finished = true;
      idle?.close();
      idle = connection;
    },
    () => connection.close(),
  );
  return {
    result,
    abandon: () => {
      if (!finished) connection.close();
    },
  };
}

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
