import type { ReactNode } from "react";
import { useAnswer } from "../store/answer.ts";
import { Answered } from "../widgets/Answered.tsx";
import type { Question } from "../store/scheduler.ts";
import type { Printout } from "../../views/printout.ts";
import { PrintoutView } from "./PrintoutView.tsx";

const question: Question<Printout | undefined> = (api) => api.outputs.planJson();

export default function JsonView(): ReactNode {
  return (
    <Answered
      answer={useAnswer(question)}
      absent="There is no JSON: the plan has errors, or this release has no such form."
    >
      {(printout) => <PrintoutView label="JSON form" printout={printout} />}
    </Answered>
  );
}
