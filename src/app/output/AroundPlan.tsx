import { lazy, type ReactNode } from "react";
import { hasCode, isPulumi } from "../../core/light.ts";
import { FindingsPanel } from "../findings/FindingsPanel.tsx";
import { flagsOf } from "../options/flags.ts";
import { openDialog } from "../store/view.ts";
import { bareReport, changeScenario, isPlanAlone, useScenario, useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { ApplyBar } from "./ApplyBar.tsx";

const ReportBar = lazy(() => import("../triage/ReportBar.tsx"));

export function AbovePlan(): ReactNode {
  const planAlone = useWork(({ work }) => isPlanAlone(work.scenario));
  const reported = useWork(({ work }) => work.scenario.reported !== undefined);
  return (
    <>
      <Boundary fallback={null}>{reported && <ReportBar />}</Boundary>
      <RealPlanNote />
      {!planAlone && <FindingsPanel />}
    </>
  );
}

/** A real plan does not follow the editor, which must not come as a surprise. */
function RealPlanNote(): ReactNode {
  const scenario = useScenario();
  if (scenario.plan === undefined) return null;
  const simulate = (): void =>
    changeScenario({ ...scenario, plan: undefined }, "The plan is now simulated from the files.");
  return (
    <div className="pane-note">
      <p className="grow">
        <strong>A real plan</strong>, explained as it is. {hasCode(scenario) && "Edits to the files do not change it."}
      </p>
      {hasCode(scenario) && (
        <button type="button" className="small" onClick={simulate}>
          Simulate instead
        </button>
      )}
    </div>
  );
}

export function BelowPlan(): ReactNode {
  const scenario = useScenario();
  const simulated = scenario.plan === undefined && bareReport(scenario) === undefined;
  const flags = simulated ? flagsOf(scenario) : "";
  const hint =
    bareReport(scenario) === undefined
      ? "Click a line to see why it is there."
      : "The report holds no configuration, so this is its own text.";
  return (
    <ApplyBar>
      <p className={flags ? "flags grow" : "hint grow"}>{flags || hint}</p>
      {simulated && !isPulumi(scenario) && (
        <button
          type="button"
          className="small"
          title="Variable files, workspace, targets, destroy and drift"
          onClick={() => openDialog("options")}
        >
          Options
        </button>
      )}
    </ApplyBar>
  );
}
