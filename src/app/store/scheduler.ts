import { proxy, type Remote } from "comlink";
import type { Scenario } from "../../core/light.ts";
import { Connection } from "../worker/connection.ts";
import type { Api } from "../worker/core.worker.ts";
import type { Opening } from "../../views/opening.ts";
import type { Bookmark } from "./work.ts";

// All of the page's workers are started here. A simulation cannot be interrupted, so there are three kinds: one plans
// each keystroke, one explains a large scenario, and each long job has its own, which is closed to cancel it.

/** Something to ask a worker that holds `scenario`. */
export type Question<Answer> = (api: Remote<Api>, scenario: Scenario) => Promise<Answer>;

/** How an embed opens: with only the rules that its bookmark needs or, where it was given its answers, with no worker. */
interface FirstLook {
  readonly bookmark: Bookmark;
  readonly opening?: Opening;
}

let firstLook: FirstLook | undefined;

/** It must be ended, by a call without one, before anything that the embed does not open on is asked for. */
export function lookFirstAt(look: FirstLook | undefined): void {
  firstLook = look;
}

export function isFirstLook(): boolean {
  return firstLook !== undefined;
}

function answering({ planned, explained, story, expression, tab }: Opening): Remote<Api> {
  const explaining = { explain: async () => explained, retell: async () => story };
  const stepping = { findExpression: async () => expression };
  const outputs = {
    apply: async () => tab?.apply,
    nextPlan: async () => tab?.next,
    planJson: async () => tab?.json,
    details: async () => tab?.details,
  };
  return { plan: async () => planned, explaining, stepping, outputs } as unknown as Remote<Api>;
}

/** A worker that answers one question at a time, so that no answer is about another question's scenario. */
class Queue {
  private connection: Connection | undefined;
  private held: Scenario | undefined;
  private heldLook: FirstLook | undefined;
  private lastTurn: Promise<unknown> = Promise.resolve();

  /** Starts the worker if there is none, or if it has died. */
  connect(): Connection {
    if (!this.connection || this.connection.closed) [this.connection, this.held] = [new Connection(), undefined];
    return this.connection;
  }

  /** `about` is called at the question's turn, so the scenarios that were typed while it waited are never opened. */
  ask<Answer>(about: () => Scenario, question: Question<Answer>): Promise<Answer> {
    if (firstLook?.opening) return question(answering(firstLook.opening), about());
    const turn = this.lastTurn.then(() =>
      this.connect().ask(async (api) => {
        const scenario = about();
        if (scenario !== this.held || firstLook !== this.heldLook) {
          [this.held, this.heldLook] = [undefined, firstLook];
          await api.hold(scenario, firstLook?.bookmark);
          this.held = scenario;
        }
        return question(api, scenario);
      }),
    );
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  close(): void {
    this.connection?.close();
  }
}

export const planningWorker = new Queue();
export const explainingWorker = new Queue();

/** For a question that brings all of its input. It takes no turn, so a download that it waits for holds up no plan. */
export function askAside<Answer>(question: (api: Remote<Api>) => Promise<Answer>): Promise<Answer> {
  return planningWorker.connect().ask(question);
}

/** Returning false asks the job to stop with what it has. */
export type Report = (done: number, total: number) => boolean;

/** Work of many simulations. Its worker holds no scenario, so the job passes its own. */
export type Job<Value> = (api: Remote<Api>, report: Report) => Promise<Value>;

const MOST_JOB_SECONDS = 600;

/** Kept warm for the next job. */
let idle: Connection | undefined;

export function startJob<Value>(
  job: Job<Value>,
  report: Report = () => true,
): { result: Promise<Value>; abandon: () => void } {
  const connection = idle && !idle.closed ? idle : new Connection();
  let finished = false;
  idle = undefined;
  const result = connection.ask((api) => job(api, proxy(report)), MOST_JOB_SECONDS);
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

/** A module that failed to load stays failed in its worker, so a second try needs new ones. */
export function replaceWorkers(): void {
  for (const worker of [planningWorker, explainingWorker, idle]) worker?.close();
}
