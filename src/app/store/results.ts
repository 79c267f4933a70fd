import { create } from "zustand";
import type { Assumption, Scenario } from "../../core/light.ts";
import type { Explained } from "../../views/explained.ts";
import type { Planned } from "../../views/planned.ts";
import { messageOf } from "./notices.ts";
import { explainingWorker, planningWorker, replaceWorkers, type Question } from "./scheduler.ts";
import { currentScenario, NO_WORK, useWork } from "./work.ts";

/** A result, with the scenario that it is about: ranges fit no other text. */
export type About<Result> = Result & { readonly scenario: Scenario };

type PlanOfText = About<Planned> & { readonly rewrites: number };

interface Results {
  /** The newest answer, whatever it says. */
  readonly latest?: PlanOfText;
  /** What the Plan region shows: while the text is not a configuration, the last plan of one that was. */
  readonly shown?: PlanOfText;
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

/** The last scenario that a plan was asked for. */
let attempted: Scenario | undefined;
let running: Promise<void> | undefined;

export function startPlanning(): void {
  useWork.subscribe(({ work, opening, rewrites }, before) => {
    if (opening !== before.opening) useResults.setState({}, true);
    else if (rewrites !== before.rewrites) useResults.setState({ explained: undefined });
    if (work.scenario !== before.work.scenario || opening !== before.opening) replan();
  });
  addEventListener("online", () => useResults.getState().failure && retry());
}

export function retry(): void {
  replaceWorkers();
  replan();
}

export function replan(): void {
  attempted = undefined;
  void settle();
}

/** Resolves once the newest scenario is planned. One plan at a time: scenarios typed in the meantime are dropped. */
export function settle(): Promise<void> {
  running ??= catchUp().finally(() => {
    running = undefined;
    return isBehind() ? settle() : undefined;
  });
  return running;
}

function isBehind(): boolean {
  return attempted !== currentScenario() && currentScenario() !== NO_WORK.scenario;
}

async function catchUp(): Promise<void> {
  while (isBehind()) {
    const scenario = (attempted = currentScenario());
    const { opening, rewrites } = useWork.getState();
    const plan = (): Promise<Planned> =>
      planningWorker.ask(
        () => scenario,
        (api) => api.plan(),
      );
    try {
      // A worker that has died is replaced at the second try.
      const latest = { ...(await plan().catch(plan)), scenario, rewrites };
      if (opening === useWork.getState().opening) accept(latest);
    } catch (cause) {
      fail(scenario, "plan", cause);
    }
  }
}

function accept(latest: PlanOfText): void {
  const { shown, explained } = useResults.getState();
  const keepsLast = latest.failedIn === "load" && shown?.rewrites === latest.rewrites && shown.failedIn !== "load";
  useResults.setState({ latest, shown: keepsLast ? shown : latest, failure: undefined });
  const scenario = shownScenario();
  if (explained?.scenario !== scenario) setTimeout(() => void explain(scenario), isLarge() ? PAUSE_MS : 0);
}

function isLarge(): boolean {
  const { shown } = useResults.getState();
  if (!shown) return false;
  const { files, plan = "" } = shown.scenario;
  const characters = Object.values(files).reduce((sum, { length }) => sum + length, plan.length);
  return shown.printout.count > LARGE.lines || characters > LARGE.characters;
}

/** The scenario whose plan is on show. */
export function shownScenario(): Scenario {
  return useResults.getState().shown?.scenario ?? currentScenario();
}

/** For when there are more rules than the findings on show were made with. */
export function explainAgain(): void {
  void explain(shownScenario(), useResults.getState().explained);
}

async function explain(scenario: Scenario, outdated?: Explained): Promise<void> {
  const wanted = (): boolean => {
    const { shown, explained } = useResults.getState();
    const isExplained = explained?.scenario === scenario && explained !== outdated;
    return shown?.scenario === scenario && shown.rewrites === useWork.getState().rewrites && !isExplained;
  };
  try {
    const explained = wanted() && (await ask(async (api) => wanted() && api.explaining.explain()));
    if (explained && wanted()) useResults.setState({ explained: { ...explained, scenario } });
  } catch (cause) {
    fail(scenario, "explain", cause);
  }
}

function fail(scenario: Scenario, during: "plan" | "explain", cause: unknown): void {
  if (scenario !== currentScenario()) return;
  useResults.setState({ failure: { message: messageOf(cause), during }, explained: undefined });
}

/** Asks about the plan on show, once it has caught up with the typing. That is a stale plan while the text is broken. */
export async function ask<Answer>(question: Question<Answer>): Promise<Answer> {
  await settle();
  return (isLarge() ? explainingWorker : planningWorker).ask(shownScenario, question);
}

/** Asks about the text in the editor, broken or not. It never waits for findings, so it must not need them. */
export async function askQuickly<Answer>(question: Question<Answer>): Promise<Answer> {
  await settle();
  return planningWorker.ask(currentScenario, question);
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
