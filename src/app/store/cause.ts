import { create } from "zustand";
import type { CauseHeading } from "../worker/explaining.ts";
import { useResults } from "./results.ts";
import { storyId } from "./steps.ts";
import { useWork } from "./work.ts";

/** Only the cause's name is kept, so that the choice outlives an edit for as long as the cause does. */
const useChoice = create<{ readonly id?: string }>(() => ({}));

/** Narrows the plan to the changes of one cause. Without one, the whole plan is shown again. */
export function chooseCause(cause?: CauseHeading): void {
  useChoice.setState({ id: cause && storyId(cause) });
}

export function useChosenCause(): CauseHeading | undefined {
  const id = useChoice((choice) => choice.id);
  return useResults(({ explained }) => explained?.causes.find((cause) => storyId(cause) === id));
}

useWork.subscribe(({ opening }, before) => opening !== before.opening && chooseCause());
