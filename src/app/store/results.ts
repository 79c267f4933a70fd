import { create } from "zustand";
import type { Assumption, Scenario } from "../../core/light.ts";
import { Connection, type Question } from "../worker/connection.ts";
import type { Explained } from "../worker/explaining.ts";
import type { Planned } from "../worker/planning.ts";
import { messageOf } from "./notices.ts";
import { askSecondWorker, closeSecondWorker } from "./second-worker.ts";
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

/** About thirty resources. Past either, explaining takes long enough to be felt between two keystrokes. */
const LARGE = { lines: 1000, characters: 20_000 };
/** The findings of a large scenario wait for a pause in the typing. */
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
  closeSecondWorker();
  replan();
}

function replan(): void {
  held = undefined;
  void settle();
}

/** Resolves once the newest scenario is planned. One run at a time: those typed in the meantime are dropped. */
export function settle(): Promise<void> {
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
    try {
      const latest = { ...(await planWithSecondChance(scenario)), scenario };
      if (opening === useWork.getState().opening) accept(latest);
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

function accept(latest: About<Planned>): void {
  const { shown } = useResults.getState();
  const keepsLast = latest.failedIn === "load" && shown !== undefined && shown.failedIn !== "load";
  useResults.setState({ latest, shown: keepsLast ? shown : latest, failure: undefined });
  if (!keepsLast) setTimeout(() => void explain(latest.scenario), isLarge() ? PAUSE_MS : 0);
}

function isLarge(): boolean {
  const { shown } = useResults.getState();
  if (!shown) return false;
  const characters = Object.values(shown.scenario.files).reduce((sum, { length }) => sum + length, 0);
  return shown.printout.count > LARGE.lines || characters > LARGE.characters;
}

async function explain(scenario: Scenario): Promise<void> {
  const wanted = (): boolean => scenario === currentScenario();
  try {
    const explained = wanted() && (await ask(async (api) => wanted() && api.explain()));
    if (explained && wanted()) useResults.setState({ explained: { ...explained, scenario } });
  } catch (cause) {
    fail(scenario, "explain", cause);
  }
}

function fail(scenario: Scenario, during: "plan" | "explain", cause: unknown): void {
  if (scenario !== currentScenario()) return;
  useResults.setState({ failure: { message: messageOf(cause), during }, explained: undefined });
}

/** Asks about the current scenario, once that has been planned. */
export async function ask<Answer>(question: Question<Answer>): Promise<Answer> {
  await settle();
  return isLarge() ? askSecondWorker(question) : connection.ask(question);
}

/** For a question that needs no more than the plan, and so need not wait for the findings. */
export async function askQuickly<Answer>(question: Question<Answer>): Promise<Answer> {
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
