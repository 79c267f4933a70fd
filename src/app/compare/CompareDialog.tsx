import { useState, type ReactNode } from "react";
import { hasCode, type Scenario } from "../../core/light.ts";
import type { Sweep } from "../../core/triage/index.ts";
import { useResults } from "../store/results.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { Working } from "../widgets/Working.tsx";
import { axesOf } from "./releases.ts";
import { SideBySide } from "./SideBySide.tsx";
import { Strip } from "./Strip.tsx";
import { useSweeps } from "./sweeps.ts";
import "./compare.css";

export default function CompareDialog(): ReactNode {
  const shown = useResults((results) => results.shown);
  return (
    <Dialog title="Compare versions" size="large">
      {shown && hasCode(shown.scenario) ? (
        <Comparison scenario={shown.scenario} axes={axesOf(shown.releases)} />
      ) : (
        <p className="empty">
          {shown
            ? "Releases can be compared only on a configuration, and there is none here."
            : "There is no plan to compare yet."}
        </p>
      )}
    </Dialog>
  );
}

interface Props {
  readonly scenario: Scenario;
  readonly axes: ReadonlyMap<string, string>;
}

function Comparison({ scenario, axes }: Props): ReactNode {
  const job = useSweeps(scenario, axes);
  // After a click on a strip, the old strips stay until the new ones are ready, and the focus with them.
  const [sweeps, setSweeps] = useState<readonly Sweep[]>();
  if (job.status === "ready" && job.value !== sweeps) setSweeps(job.value);
  return (
    <>
      {sweeps?.map(
        (sweep) => sweep.points.length > 1 && <Strip key={sweep.axis} sweep={sweep} current={axes.get(sweep.axis)} />,
      )}
      {(!sweeps || job.status === "failed") && <Working label="Planning on every release" job={job} />}
      {sweeps && <SideBySide scenario={scenario} axes={axes} sweeps={sweeps} />}
    </>
  );
}
