import type { ReactNode } from "react";
import { useAnswer } from "../store/answer.ts";
import { Answered } from "../widgets/Answered.tsx";
import type { Question } from "../store/scheduler.ts";
import type { Printout } from "../../views/printout.ts";
import { PrintoutView } from "./PrintoutView.tsx";

const question: Question<Printout | undefined> = (api) => api.outputs.details();

export default function DetailsView(): ReactNode {
  return (
    <Answered answer={useAnswer(question)} absent="There is no diff while the preview has errors.">
      {(printout) => <PrintoutView label="Detailed diff" printout={printout} />}
    </Answered>
  );
}
