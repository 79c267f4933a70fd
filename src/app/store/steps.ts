import { create } from "zustand";
import type { Line, StepName, Story } from "../../core/light.ts";
import type { Subject } from "../worker/explaining.ts";
import { notify, reportFailure } from "./notices.ts";
import { ask, useResults, type About } from "./results.ts";
import { revealRange, useView } from "./view.ts";
import { currentScenario, useWork } from "./work.ts";

interface StepsState {
  /** What was asked for. Without it, the first finding is shown. */
  readonly subject?: Subject;
  readonly story?: About<Story>;
  /** Kept through edits, so that one can watch a step change. */
  readonly stepKey?: string;
  readonly playing: boolean;
}

export const useSteps = create<StepsState>(() => ({ playing: false }));

const handleFailure = reportFailure("The steps could not be made.");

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

export function goToStep(index: number, playing = false): void {
  const step = useSteps.getState().story?.steps[index];
  if (!step) return;
  useSteps.setState({ stepKey: step.key, playing });
  if (step.ranges[0]) revealRange(step.ranges[0]);
}

export function showStory({ kind, address, attribute, step }: StepName, { play = false } = {}): void {
  const subject = { kind, address, attribute };
  void present(
    subject,
    () => step,
    () => ask((api) => api.tell(subject)),
  ).then(() => play && goToStep(0, true));
}

/** Opens on the last step, which holds the answer. */
export function showWhy(line: Line, which: "plan" | "next"): void {
  void present(
    { line, which },
    (story) => story.steps.at(-1)?.key,
    () => ask((api) => api.why(line, which)),
  );
}

async function present(
  subject: Subject,
  firstKey: (story: Story) => string | undefined,
  tell: () => Promise<Story | undefined>,
): Promise<void> {
  const scenario = currentScenario();
  try {
    const story = await tell();
    if (!story) return notify({ id: "steps", tone: "passing", text: "There is nothing more to say about that." });
    useSteps.setState({ subject, story: { ...story, scenario }, stepKey: firstKey(story) });
    goToStep(stepIndex(useSteps.getState()));
  } catch (cause) {
    handleFailure(cause);
  }
}

async function retell(): Promise<void> {
  const scenario = currentScenario();
  const { subject, story: before } = useSteps.getState();
  const story = await ask((api) => api.tell(subject ?? (before && currentFinding())));
  if (scenario !== currentScenario() || subject !== useSteps.getState().subject) return;
  useSteps.setState({ story: story && { ...story, scenario } });
  const range = story?.steps[stepIndex(useSteps.getState())]?.ranges[0];
  if (range && !useView.getState().touched) revealRange(range);
}

/** With findings, the first one leads. Once the last is fixed, the steps stay with its argument to show the cure. */
function currentFinding(): StepName | undefined {
  return useResults.getState().explained?.findings.length === 0 ? currentStep() : undefined;
}

useWork.subscribe(({ opening }, before) => {
  if (opening !== before.opening)
    useSteps.setState({ subject: opening.step, stepKey: opening.step?.step, playing: false }, true);
});

useResults.subscribe(({ explained }, before) => {
  if (explained === before.explained) return;
  if (explained) retell().catch(handleFailure);
  else useSteps.setState({ story: undefined, playing: false });
});
