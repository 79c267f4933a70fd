import { create } from "zustand";
import type { LinkStep, StepName } from "../../core/light.ts";
import type { PrintoutName, StoryRequest, Told } from "../../views/stories.ts";
import { linkStep } from "./link-step.ts";
import type { About } from "./results.ts";
import { useView, type OutputName } from "./view.ts";
import { useWork, type Bookmark } from "./work.ts";

interface StepsState {
  /** What was asked for. Without it, the first finding is shown. */
  readonly subject?: StoryRequest;
  readonly story?: About<Told>;
  /** Kept through edits, so that one can watch a step change. */
  readonly stepKey?: string;
  readonly playing: boolean;
}

export const useSteps = create<StepsState>(() => ({ playing: false }));

export function stepIndex({ story, stepKey }: StepsState): number {
  return Math.max(0, story?.steps.findIndex(({ key }) => key === stepKey) ?? 0);
}

export function storyId({ kind, address, attribute }: StepName): string {
  return `${kind} ${address} ${attribute}`;
}

/** The step on show, as a link names it. */
export function currentStep(): LinkStep | undefined {
  const state = useSteps.getState();
  return state.story && linkStep(state.story, state.story.steps[stepIndex(state)]?.key);
}

/** The number of the line that the story on show was reached from, if that is in this printout. */
export function useChosenLine(printout: PrintoutName): number | undefined {
  return useSteps(({ story }) => (story?.chosen?.printout === printout ? story.chosen.number : undefined));
}

/** In a bookmark: the plan, narrowed to the cause that the step belongs to. */
const NARROWED_VIEW = "cause";

/** The other tabs are tools, whose fields a link does not hold, so a link from one of those opens on the plan. */
const PRINTOUTS: readonly OutputName[] = ["apply", "next", "json", "details"];

/** What is on show, as a link opens it again. */
export function currentBookmark(): Bookmark {
  const { output, cause } = useView.getState();
  const { subject, story } = useSteps.getState();
  const { opening } = useWork.getState();
  // Until its story has come, the step that the page was opened on still counts.
  const step = !story && subject === opening.step ? opening.step : currentStep();
  const narrowed = step && storyId(step) === cause ? NARROWED_VIEW : undefined;
  return { view: PRINTOUTS.includes(output) ? output : narrowed, step };
}

useWork.subscribe(({ opening, rewrites }, before) => {
  if (opening === before.opening && rewrites === before.rewrites) return;
  const { view, step }: Bookmark = opening === before.opening ? {} : opening;
  useSteps.setState({ subject: step, stepKey: step?.step, playing: false }, true);
  useView.setState({ cause: step && view === NARROWED_VIEW ? storyId(step) : undefined });
});
