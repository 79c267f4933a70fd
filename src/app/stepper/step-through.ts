import { create } from "zustand";
import type { Asked, StepName } from "../../core/light.ts";
import { showStory } from "../steps/telling.ts";
import { notify, reportFailure } from "../store/notices.ts";
import { ask } from "../store/results.ts";
import { currentStep, storyId, useSteps } from "../store/steps.ts";

const NOT_EVALUATED =
  "Terraform evaluated no expression there. Put the cursor in the value of an argument, a local or an output.";

export function stepThrough(asked: Asked): void {
  ask((api) => api.stepping.findExpression([asked]))
    .then((name) => (name ? showStory(name) : notify({ id: "steps", tone: "passing", text: NOT_EVALUATED })))
    .catch(reportFailure("The steps could not be made."));
}

/** A step from which the reader stepped into another story. */
interface Caller {
  readonly from: StepName;
  readonly title: string;
  /** The id of the story that was entered. */
  readonly entered: string;
}

/** The way back out, outermost first, like a debugger's call stack. */
const useCallers = create<{ readonly callers: readonly Caller[] }>(() => ({ callers: [] }));

/** Those that lead to the story on show. None, if the reader has since gone to a story in some other way. */
function leadingTo(callers: readonly Caller[], story: StepName | undefined): readonly Caller[] {
  return callers.slice(0, callers.findLastIndex(({ entered }) => story && entered === storyId(story)) + 1);
}

export function stepInto(name: StepName): void {
  const { story } = useSteps.getState();
  const from = currentStep();
  if (!story || !from) return;
  const caller = { from, title: story.title, entered: storyId(name) };
  useCallers.setState(({ callers }) => ({ callers: [...leadingTo(callers, story), caller] }));
  showStory(name);
}

/** The same expression in another instance, at the same step if it has one. The way out stays. */
export function chooseInstance(name: StepName): void {
  const { story, stepKey } = useSteps.getState();
  const callers = leadingTo(useCallers.getState().callers, story);
  useCallers.setState({
    callers: callers.map((one) => (one === callers.at(-1) ? { ...one, entered: storyId(name) } : one)),
  });
  showStory({ ...name, step: stepKey });
}

export function useCaller(): Caller | undefined {
  const story = useSteps((state) => state.story);
  return useCallers(({ callers }) => leadingTo(callers, story).at(-1));
}
