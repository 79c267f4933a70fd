import type { ReactNode } from "react";
import { showWhy } from "../steps/telling.ts";
import { useAnswer } from "../store/answer.ts";
import { useStale } from "../store/results.ts";
import type { Question } from "../store/scheduler.ts";
import { useChosenLine } from "../store/steps.ts";
import { Answered } from "../widgets/Answered.tsx";
import type { Printout } from "../../views/printout.ts";
import { PrintoutView } from "./PrintoutView.tsx";
import { useWhyUnapplied } from "./unapplied.ts";

const question: Question<Printout | "failed" | undefined> = (api) => api.outputs.nextPlan();

export default function NextPlanView(): ReactNode {
  const chosen = useChosenLine("next");
  const stale = useStale();
  return (
    <Answered answer={useAnswer(question)} absent={`There is no next plan. ${useWhyUnapplied()}`}>
      {(printout) =>
        printout === "failed" ? (
          <p className="empty">There is no next plan, because the apply fails.</p>
        ) : (
          <PrintoutView
            label="Plan after apply"
            printout={printout}
            stale={stale}
            chosen={chosen}
            onAsk={(line, number) => showWhy({ printout: "next", line, number })}
          />
        )
      }
    </Answered>
  );
}
