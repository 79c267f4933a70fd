import type { ReactNode } from "react";
import { showOutput } from "../store/view.ts";
import { useWork } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";
import { useVerdict } from "./verdict.ts";
import "./triage.css";

/** Above the plan of a report: the gist of the Triage view. */
export default function ReportBar(): ReactNode {
  const repairs = useWork(({ work }) => work.repairs?.filter(({ undone }) => !undone).length);
  const verdict = useVerdict();
  const { reproduction, questions = [], trial } = verdict.status === "ready" ? verdict.value : {};
  return (
    <div className="row report-bar">
      <p className="grow" role="status">
        <strong>From a report{repairs ? `, with ${counted(repairs, "repair")}` : ""}.</strong>{" "}
        {trial ?? reproduction?.summary}{" "}
        {questions.length > 0 && "Nothing here explains it yet: see what to ask the reporter for."}
      </p>
      <button type="button" className="small" onClick={() => showOutput("triage")}>
        Details
      </button>
    </div>
  );
}
