import type { Line, StepName } from "../../core/light.ts";
import { notify, reportFailure } from "../store/notices.ts";
import { ask, useResults } from "../store/results.ts";
import { currentStep, stepIndex, useSteps } from "../store/steps.ts";
import { revealRange, useView } from "../store/view.ts";
import { currentScenario } from "../store/work.ts";
import type { Subject, Told } from "../worker/explaining.ts";
import { colourElements } from "./colours.ts";

// Fetches the story that the steps show, and keeps it in step with the findings.

const handleFailure = reportFailure("The steps could not be made.");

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
    () => ask((api) => api.explaining.tell(subject)),
  ).then(() => play && goToStep(0, true));
}

/** Opens on the last step, which holds the answer. */
export function showWhy(line: Line, which: "plan" | "next"): void {
  void present(
    { line, which },
    (story) => story.steps.at(-1)?.key,
    () => ask((api) => api.explaining.why(line, which)),
  );
}

async function present(
  subject: Subject,
  firstKey: (story: Told) => string | undefined,
  tell: () => Promise<Told | undefined>,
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
  const story = await ask((api) => api.explaining.tell(subject ?? (before && currentFinding())));
  if (scenario !== currentScenario() || subject !== useSteps.getState().subject) return;
  useSteps.setState({ story: story && { ...story, scenario } });
  const range = story?.steps[stepIndex(useSteps.getState())]?.ranges[0];
  if (range && !useView.getState().touched) revealRange(range);
}

/** With findings, the first one leads. Once the last is fixed, the steps stay with its argument to show the cure. */
function currentFinding(): StepName | undefined {
  return useResults.getState().explained?.findings.length === 0 ? currentStep() : undefined;
}

function followFindings(): void {
  if (useResults.getState().explained) retell().catch(handleFailure);
  else useSteps.setState({ story: undefined, playing: false });
}

useSteps.subscribe(({ story }, before) => story !== before.story && colourElements(story));
useResults.subscribe(({ explained }, before) => explained !== before.explained && followFindings());
// The first findings may have come before this module.
followFindings();
