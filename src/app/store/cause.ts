import type { CauseHeading } from "../../views/explained.ts";
import { useResults } from "./results.ts";
import { storyId } from "./steps.ts";
import { useView } from "./view.ts";

/** Narrows the plan to the changes of one cause. Without one, the whole plan is shown again. */
export function chooseCause(cause?: CauseHeading): void {
  useView.setState({ cause: cause && storyId(cause) });
}

export function useChosenCause(): CauseHeading | undefined {
  const id = useView((view) => view.cause);
  return useResults(({ explained }) => explained?.causes.find((cause) => storyId(cause) === id));
}
