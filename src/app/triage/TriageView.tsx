import { type ReactNode } from "react";
import { axesFor, hasCode, withheldSummary } from "../../core/light.ts";
import { axesOf } from "../compare/releases.ts";
import { Strip } from "../compare/Strip.tsx";
import { useSweeps } from "../compare/sweeps.ts";
import { useOpenFinding } from "../findings/open-finding.ts";
import { startJob } from "../store/jobs.ts";
import { reportFailure } from "../store/notices.ts";
import { useResults } from "../store/results.ts";
import { openDialog } from "../store/view.ts";
import { currentScenario, useScenario } from "../store/work.ts";
import { download } from "../widgets/download.ts";
import { Working } from "../widgets/Working.tsx";
import type { FindingHeading } from "../../views/explained.ts";
import { Minimise } from "./Minimise.tsx";
import { notifyAboutWork } from "./notice.ts";
import { Reported } from "./Reported.tsx";
import "./triage.css";

async function downloadZip(): Promise<void> {
  const { zip, ...disclosed } = await startJob((api) => api.triaging.downloadZip(currentScenario())).result;
  download("whyplan.zip", "application/zip", new Uint8Array(zip));
  const summary = withheldSummary(disclosed);
  if (summary)
    notifyAboutWork({
      id: "download",
      text: `Downloaded. ${summary}`,
      action: { label: "See what goes out", run: () => openDialog("share") },
    });
}

export default function TriageView(): ReactNode {
  const scenario = useScenario();
  const finding = useOpenFinding();
  const simulated = finding?.basis === "simulated" ? finding : undefined;
  return (
    <div className="pane-scroll stack triage">
      {scenario.reported !== undefined && <Reported text={scenario.reported} />}
      {simulated && <Affected finding={simulated} />}
      <h2>Hand it on</h2>
      {simulated && <Minimise finding={simulated} />}
      {hasCode(scenario) ? (
        <div className="row">
          <button type="button" onClick={() => void downloadZip().catch(reportFailure("The zip could not be made."))}>
            Download
          </button>
          <span className="hint grow">
            A zip that real Terraform can plan, with the versions pinned and secrets withheld.
          </span>
        </div>
      ) : (
        <p className="hint">
          There is no configuration to minimise or download. Copy reply and Share work without one.
        </p>
      )}
    </div>
  );
}

function Affected({ finding }: { readonly finding: FindingHeading }): ReactNode {
  const scenario = useResults(({ explained }) => explained?.scenario);
  const releases = useResults(({ shown }) => shown?.releases);
  const axes = new Map(releases && [...axesOf(releases)].filter(([axis]) => axesFor(finding, releases).includes(axis)));
  const job = useSweeps(axes.size > 0 ? scenario : undefined, axes, { finding, delay: 200 });
  if (axes.size === 0) return null;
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
