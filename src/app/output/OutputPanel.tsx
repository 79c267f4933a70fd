import { type ReactNode } from "react";
import type { Releases } from "../../core/light.ts";
import { useLate } from "../shell/late.ts";
import { useChosenCause } from "../store/cause.ts";
import { useAssumptions, useResults } from "../store/results.ts";
import { showOutput, useView, type OutputName } from "../store/view.ts";
import { useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { counted } from "../widgets/counted.ts";
import { Tabs } from "../widgets/Tabs.tsx";
import { PlanView } from "./PlanView.tsx";
import { Problems } from "./Problems.tsx";
import "./output.css";

interface View {
  readonly key: Exclude<OutputName, "plan">;
  readonly label: string;
  /** Offered only for this tool. */
  readonly tool?: Releases["tool"];
  /** Not offered for a real plan. */
  readonly simulated?: boolean;
}

/** The tabs that follow Plan. */
const VIEWS: readonly View[] = [
  { key: "details", label: "Diff", tool: "pulumi" },
  { key: "apply", label: "Apply", simulated: true },
  { key: "next", label: "Next plan", simulated: true },
  { key: "json", label: "JSON", tool: "terraform" },
  { key: "console", label: "Console", tool: "terraform", simulated: true },
  { key: "schema", label: "Schema" },
  { key: "triage", label: "Triage" },
  { key: "assumptions", label: "Assumptions" },
];

export function OutputPanel(): ReactNode {
  const late = useLate();
  const output = useView((view) => view.output);
  const tool = useResults(({ shown }) => shown?.releases.tool ?? "terraform");
  const assumptions = useAssumptions().length;
  const real = useWork(({ work }) => work.scenario.plan !== undefined);
  const views = VIEWS.filter((view) => (view.tool ?? tool) === tool && !(real && view.simulated));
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
        <Problems>{late && <late.StaleNote />}</Problems>
        <Boundary key={view?.key}>{view ? late && <late.OtherView name={view.key} /> : <PlanTab />}</Boundary>
      </div>
    </div>
  );
}

function PlanTab(): ReactNode {
  const late = useLate();
  const cause = useChosenCause();
  return (
    <>
      <Boundary>{late && <late.AbovePlan />}</Boundary>
      {late && cause ? <late.FilteredPlan cause={cause} /> : <PlanView onAsk={late?.showWhy} />}
      {late && <late.BelowPlan />}
    </>
  );
}
