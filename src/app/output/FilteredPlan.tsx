import { useCallback, type ReactNode } from "react";
import { showWhy } from "../steps/telling.ts";
import { useAnswer } from "../store/answer.ts";
import { chooseCause } from "../store/cause.ts";
import type { Question } from "../store/scheduler.ts";
import { Answered } from "../widgets/Answered.tsx";
import { counted } from "../widgets/counted.ts";
import type { CauseHeading } from "../../views/explained.ts";
import type { Printout } from "../../views/printout.ts";
import { PlanView } from "./PlanView.tsx";

/** The part of the plan that follows from one cause, under a line that says that it is only a part. */
export function FilteredPlan({ cause: { changes } }: { readonly cause: CauseHeading }): ReactNode {
  const answer = useAnswer(useCallback<Question<Printout>>((api) => api.outputs.partOfPlan(changes), [changes]));
  return (
    <>
      <div className="pane-note" role="status">
        <p className="grow wraps">
          Showing only {counted(changes.length, "change")} of the plan, from the chosen cause.
        </p>
        <button type="button" className="small" onClick={() => chooseCause()}>
          Show all changes
        </button>
      </div>
      <Answered answer={answer}>{(part) => <PlanView onAsk={showWhy} part={part} />}</Answered>
    </>
  );
}
