import type { LinkStep, StepName } from "../../core/light.ts";
import { notify, reportFailure } from "../store/notices.ts";
import { ask, useResults, type About } from "../store/results.ts";
import { currentStep, stepIndex, useSteps } from "../store/steps.ts";
import { revealRange, useView } from "../store/view.ts";
import { useWork } from "../store/work.ts";
import type { SeenLine, StoryRequest, Told } from "../../views/stories.ts";
import { colourElements } from "./colours.ts";

// Fetches the story that the steps show, and keeps it in step with the findings.

const handleFailure = reportFailure("The steps could not be made.");

export function goToStep(index: number, playing = false): void {
  const step = useSteps.getState().story?.steps[index];
  if (!step) return;
  useSteps.setState({ stepKey: step.key, playing });
  if (step.ranges[0]) revealRange(step.ranges[0]);
}

export function showStory({ kind, address, attribute, step, line }: LinkStep, { play = false } = {}): void {
  void present({ kind, address, attribute, line }, () => step).then(() => play && goToStep(0, true));
}

/** A line of a plan opens on the last step, which holds the answer. */
export function showWhy(line: SeenLine): void {
  void present(line, ({ steps }) => (line.printout === "apply" ? undefined : steps.at(-1)?.key));
}

/** Undefined if other work was opened or pasted in while the worker answered. */
async function fetchStory(
  question: "tell" | "retell",
  request: StoryRequest | undefined,
): Promise<{ readonly story?: About<Told> } | undefined> {
  const { opening, rewrites } = useWork.getState();
  const story = await ask(async (api, scenario) => {
    const told = await (question === "tell" && request ? api.explaining.tell(request) : api.explaining.retell(request));
    return told && { ...told, scenario };
  });
  return opening === useWork.getState().opening && rewrites === useWork.getState().rewrites ? { story } : undefined;
}

async function present(subject: StoryRequest, firstKey: (story: Told) => string | undefined): Promise<void> {
  try {
    const answer = await fetchStory("tell", subject);
    if (!answer) return;
    const { story } = answer;
    if (!story) return notify({ id: "steps", tone: "passing", text: whyNoStory() });
    useSteps.setState({ subject, story, stepKey: firstKey(story), playing: false });
    goToStep(stepIndex(useSteps.getState()));
  } catch (cause) {
    handleFailure(cause);
  }
}

function whyNoStory(): string {
  const unexplained = useResults.getState().explained?.assumptions.find(({ id }) => id === "unexplained");
  return unexplained?.text ?? "There is nothing more to say about that.";
}

async function retell(): Promise<void> {
  const { subject, story: before } = useSteps.getState();
  const answer = await fetchStory("retell", before?.chosen ?? subject ?? (before && currentFinding()));
  if (!answer || subject !== useSteps.getState().subject) return;
  useSteps.setState({ story: answer.story });
  const range = answer.story?.steps[stepIndex(useSteps.getState())]?.ranges[0];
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
