import type { ReactNode } from "react";
import { showWhy } from "../steps/telling.ts";
import { useAnswer } from "../store/answer.ts";
import { Answered } from "../widgets/Answered.tsx";
import type { Question } from "../store/scheduler.ts";
import type { Printout } from "../worker/printout.ts";
import { PrintoutView } from "./PrintoutView.tsx";

const question: Question<Printout | undefined> = (api) => api.outputs.nextPlan();

export default function NextPlanView(): ReactNode {
  return (
    <Answered answer={useAnswer(question)} absent="There is no next plan, because the plan or its apply fails.">
      {(printout) => (
        <PrintoutView label="Plan after apply" printout={printout} onAsk={(line) => showWhy(line, "next")} />
      )}
    </Answered>
  );
}
