import { create } from "zustand";
import type { Assumption, Scenario } from "../../core/light.ts";
import { Connection, type Question } from "../worker/connection.ts";
import type { Explained } from "../worker/explaining.ts";
import type { Planned } from "../worker/planning.ts";
import { messageOf } from "./notices.ts";
import { currentScenario, NO_WORK, useWork } from "./work.ts";

/** A result, with the scenario that it is about: ranges fit no other text. */
export type About<Result> = Result & { readonly scenario: Scenario };

interface Results {
  /** The newest answer, whatever it says. */
  readonly latest?: About<Planned>;
  /** What the Plan region shows: while the text is not a configuration, the last plan of one that was. */
  readonly shown?: About<Planned>;
  /** Follows `shown`. */
  readonly explained?: About<Explained>;
  /** Why there is no answer for the current scenario. */
  readonly failure?: { readonly message: string; readonly during: "plan" | "explain" };
}

export const useResults = create<Results>(() => ({}));

/** Where planning takes longer than this, findings wait until the plan is drawn and the typing pauses. */
const QUICK_MS = 40;
const PAUSE_MS = 150;

let connection: Connection;
/** The scenario that the worker holds. */
let held: Scenario | undefined;
let running: Promise<void> | undefined;

export function startPlanning(): void {
  connection = new Connection();
  useWork.subscribe(({ work, opening }, before) => {
    if (opening !== before.opening) useResults.setState({}, true);
    if (work.scenario !== before.work.scenario || opening !== before.opening) replan();
  });
  addEventListener("online", () => useResults.getState().failure && retry());
}

/** With a new worker, since a module that failed to load stays failed in the old one. */
export function retry(): void {
  connection.close();
  replan();
}

function replan(): void {
  held = undefined;
  void settle();
}

/** One run at a time, always of the newest scenario: those typed in the meantime are dropped. */
function settle(): Promise<void> {
  running ??= catchUp().finally(() => {
    running = undefined;
    return isBehind() ? settle() : undefined;
  });
  return running;
}

function isBehind(): boolean {
  return held !== currentScenario() && currentScenario() !== NO_WORK.scenario;
}

async function catchUp(): Promise<void> {
  if (connection.closed) held = undefined;
  while (isBehind()) {
    const scenario = (held = currentScenario());
    const { opening } = useWork.getState();
    const started = performance.now();
    try {
      const latest = { ...(await planWithSecondChance(scenario)), scenario };
      if (opening === useWork.getState().opening) accept(latest, performance.now() - started);
    } catch (cause) {
      fail(scenario, "plan", cause);
    }
  }
}

async function planWithSecondChance(scenario: Scenario): Promise<Planned> {
  const attempt = (): Promise<Planned> => {
    if (connection.closed) connection = new Connection();
    return connection.ask((api) => api.plan(scenario));
  };
  return attempt().catch(attempt);
}

function accept(latest: About<Planned>, took: number): void {
  const { shown } = useResults.getState();
  const keepsLast = latest.failedIn === "load" && shown !== undefined && shown.failedIn !== "load";
  useResults.setState({ latest, shown: keepsLast ? shown : latest, failure: undefined });
  if (!keepsLast) setTimeout(() => void explain(latest.scenario), took > QUICK_MS ? PAUSE_MS : 0);
}

async function explain(scenario: Scenario): Promise<void> {
  if (scenario !== currentScenario()) return;
  try {
    const explained = await connection.ask((api) => api.explain());
    if (scenario === currentScenario()) useResults.setState({ explained: { ...explained, scenario } });
  } catch (cause) {
    fail(scenario, "explain", cause);
  }
}

function fail(scenario: Scenario, during: "plan" | "explain", cause: unknown): void {
  if (scenario !== currentScenario()) return;
  useResults.setState({ failure: { message: messageOf(cause), during }, explained: undefined });
}

/** Asks the worker about the current scenario, once that has been planned. */
export async function ask<Answer>(question: Question<Answer>): Promise<Answer> {
  await settle();
  return connection.ask(question);
}

/** The plan on show is not that of the text in the editor, and none is on its way. */
export function useStale(): boolean {
  return useResults(
    ({ latest, shown, failure }) => shown !== undefined && (latest !== shown || failure?.during === "plan"),
  );
}

const NONE: readonly Assumption[] = [];

export function useAssumptions(): readonly Assumption[] {
  return useResults(({ explained, shown }) => (explained ?? shown)?.assumptions ?? NONE);
}
