import { useMemo, type ReactNode } from "react";
import { applyFix, type Fix } from "../../core/light.ts";
import { useJob, type Job } from "../store/jobs.ts";
import { useResults } from "../store/results.ts";
import { changeScenario, useScenario } from "../store/work.ts";
import type { FindingHeading } from "../worker/explaining.ts";

/** Each check is a simulation, so they wait for a pause in the typing. */
const PAUSE_MS = 300;

/** Only the fixes that simulation has confirmed for the very text in the editor. */
export default function Fixes({ finding }: { readonly finding: FindingHeading }): ReactNode {
  const scenario = useScenario();
  const current = useResults(({ explained }) => explained?.scenario === scenario);
  const check = useMemo(
    (): Job<readonly Fix[]> | undefined =>
      current && finding.fixes.length > 0 ? (api) => api.triaging.checkedFixes(scenario, finding) : undefined,
    [current, scenario, finding],
  );
  const job = useJob(check, PAUSE_MS);
  if (job.status === "failed") return <span className="hint">The fixes could not be checked.</span>;
  if (job.status === "waiting") return finding.fixes.length > 0 && <span className="hint">Checking fixes…</span>;
  return job.value.map((fix) => (
    <button
      key={fix.title}
      type="button"
      className="small"
      title="Checked by simulation: the finding goes, and no new error comes"
      onClick={() => changeScenario(applyFix(scenario, fix), `Fix applied: ${fix.title}.`)}
    >
      {fix.title}
    </button>
  ));
}
