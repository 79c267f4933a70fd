import { lazy, type ReactNode } from "react";
import { FindingsPanel } from "../findings/FindingsPanel.tsx";
import { bareReport, useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { ApplyBar } from "./ApplyBar.tsx";

const ReportBar = lazy(() => import("../triage/ReportBar.tsx"));

export function AbovePlan(): ReactNode {
  const reported = useWork(({ work }) => work.scenario.reported !== undefined);
  return (
    <>
      <Boundary fallback={null}>{reported && <ReportBar />}</Boundary>
      <FindingsPanel />
    </>
  );
}

export function BelowPlan(): ReactNode {
  const onlyReport = useWork(({ work }) => bareReport(work.scenario) !== undefined);
  return (
    <ApplyBar>
      {onlyReport
        ? "The report holds no configuration, so this is its own text."
        : "Click a line to see why it is there."}
    </ApplyBar>
  );
}
