import { lazy, type ReactNode } from "react";
import { useAnswered } from "../store/answered.ts";
import { useAssumptions, useResults } from "../store/results.ts";
import { showOutput, useView } from "../store/view.ts";
import { useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { counted } from "../widgets/counted.ts";
import { Tabs } from "../widgets/Tabs.tsx";
import { ApplyBar } from "./ApplyBar.tsx";
import { PlanView } from "./PlanView.tsx";
import { Problems } from "./Problems.tsx";
import { VIEWS } from "./views.ts";
import "./output.css";

const FindingsPanel = lazy(async () => ({ default: (await import("../findings/FindingsPanel.tsx")).FindingsPanel }));
const ReportBar = lazy(() => import("../triage/ReportBar.tsx"));

export function OutputPanel(): ReactNode {
  const answered = useAnswered();
  const output = useView((view) => view.output);
  const tool = useResults(({ shown }) => shown?.releases.tool ?? "terraform");
  const assumptions = useAssumptions().length;
  const reported = useWork(({ work }) => work.scenario.reported !== undefined);
  const empty = useWork(({ work }) => Object.keys(work.scenario.files).length === 0);
  const views = VIEWS.filter((view) => (view.tool ?? tool) === tool);
  const view = views.find(({ key }) => key === output);
  const tabs = views.map(({ key, label }) =>
    key === "assumptions" ? { key, label: counted(assumptions, "assumption"), className: "apart" } : { key, label },
  );
  return (
    <div className="pane output">
      <div className="pane-head">
        <Tabs
          label="Output"
          className="tabs grow"
          tabs={[{ key: "plan", label: "Plan" }, ...tabs]}
          selected={view?.key ?? "plan"}
          onSelect={showOutput}
        />
      </div>
      <div className="pane-body" role="tabpanel" aria-label={view?.label ?? "Outcome"}>
        <Problems />
        <Boundary key={view?.key}>
          {view ? (
            <view.Component />
          ) : (
            <>
              <Boundary fallback={null}>{reported && <ReportBar />}</Boundary>
              <Boundary>{answered && <FindingsPanel />}</Boundary>
              <PlanView />
              <ApplyBar>
                {reported && empty
                  ? "The report holds no configuration, so this is its own text."
                  : "Click a line to see why it is there."}
              </ApplyBar>
            </>
          )}
        </Boundary>
      </div>
    </div>
  );
}
