import { type ReactNode } from "react";
import { axesOf } from "../compare/releases.ts";
import { Strip } from "../compare/Strip.tsx";
import { useSweeps } from "../compare/sweeps.ts";
import { useOpenFinding } from "../findings/open-finding.ts";
import { startJob } from "../store/jobs.ts";
import { reportFailure } from "../store/notices.ts";
import { useResults } from "../store/results.ts";
import { currentScenario, useScenario } from "../store/work.ts";
import { download } from "../widgets/download.ts";
import { Working } from "../widgets/Working.tsx";
import type { FindingHeading } from "../worker/explaining.ts";
import { Minimise } from "./Minimise.tsx";
import { Reported } from "./Reported.tsx";
import "./triage.css";

function handleDownload(): void {
  startJob((api) => api.triaging.downloadZip(currentScenario())).result.then(
    (zip) => download("whyplan.zip", "application/zip", new Uint8Array(zip)),
    reportFailure("The zip could not be made."),
  );
}

export default function TriageView(): ReactNode {
  const { reported } = useScenario();
  const finding = useOpenFinding();
  const simulated = finding?.basis === "simulated" ? finding : undefined;
  return (
    <div className="pane-scroll stack triage">
      {reported !== undefined && <Reported text={reported} />}
      {simulated && <Affected finding={simulated} />}
      <h2>Hand it on</h2>
      {simulated && <Minimise finding={simulated} />}
      <div className="row">
        <button type="button" onClick={handleDownload}>
          Download
        </button>
        <span className="hint grow">A zip that real Terraform can plan, with the versions pinned.</span>
      </div>
    </div>
  );
}

function Affected({ finding }: { readonly finding: FindingHeading }): ReactNode {
  const scenario = useResults(({ explained }) => explained?.scenario);
  const releases = useResults(({ shown }) => shown?.releases);
  const axes = releases ? axesOf(releases) : new Map<string, string>();
  const job = useSweeps(scenario, axes, { finding, delay: 200 });
  return (
    <>
      <h2>
        Affected releases <span className="hint">{finding.title}</span>
      </h2>
      <Working label="Planning on every release" job={job} />
      {job.status === "ready" &&
        job.value.map((sweep) => (
          <div key={sweep.axis} className="stack">
            <p>{sweep.summary}</p>
            {sweep.points.some(({ status }) => status === "good") && (
              <Strip sweep={sweep} current={axes.get(sweep.axis)} />
            )}
          </div>
        ))}
    </>
  );
}
