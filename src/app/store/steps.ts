import { create } from "zustand";
import type { StepName } from "../../core/light.ts";
import type { Subject, Told } from "../worker/explaining.ts";
import type { About } from "./results.ts";
import { useView } from "./view.ts";
import { useWork, type Bookmark } from "./work.ts";

interface StepsState {
  /** What was asked for. Without it, the first finding is shown. */
  readonly subject?: Subject;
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
export function currentStep(): StepName | undefined {
  const state = useSteps.getState();
  if (!state.story) return undefined;
  const { kind, address, attribute, steps } = state.story;
  return { kind, address, attribute, step: steps[stepIndex(state)]?.key };
}

/** What is on show, as a link or a reload opens it again. */
export function currentBookmark(): Bookmark {
  const { output } = useView.getState();
  const { subject, story } = useSteps.getState();
  const { opening } = useWork.getState();
  // Until its story has come, the step that the page was opened on still counts.
  const step = !story && subject === opening.step ? opening.step : currentStep();
  return { view: output === "plan" ? undefined : output, step };
}

useWork.subscribe(({ opening }, before) => {
  if (opening !== before.opening)
    useSteps.setState({ subject: opening.step, stepKey: opening.step?.step, playing: false }, true);
});
