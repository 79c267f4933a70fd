import { useMemo, type ReactNode } from "react";
import { applyFix, type CheckedFixes } from "../../core/light.ts";
import { useJob, type Job } from "../store/jobs.ts";
import { useResults } from "../store/results.ts";
import { changeScenario, useScenario } from "../store/work.ts";
import type { FindingHeading } from "../../views/explained.ts";
import { Advice } from "./Advice.tsx";

/** Each check is a simulation, so they wait for a pause in the typing. */
const PAUSE_MS = 300;

interface Props {
  readonly finding: FindingHeading;
}

/** The fixes that simulation has confirmed for the very text in the editor. Where none passes, why not, and advice. */
export default function Fixes({ finding }: Props): ReactNode {
  const scenario = useScenario();
  const isCurrent = useResults(({ explained }) => explained?.scenario === scenario);
  const hasProposals = finding.fixes.length > 0;
  const check = useMemo(
    (): Job<CheckedFixes> | undefined =>
      isCurrent && hasProposals ? (api) => api.triaging.checkFixes(scenario, finding) : undefined,
    [isCurrent, hasProposals, scenario, finding],
  );
  const job = useJob(check, PAUSE_MS);
  if (!hasProposals) return <Advice finding={finding} />;
  if (job.status === "failed") return <span className="hint">The fixes could not be checked.</span>;
  if (job.status === "waiting") return <span className="hint">Checking fixes…</span>;
  const { fixes, rejected } = job.value;
  if (fixes.length === 0) return <Advice finding={finding} rejected={rejected} />;
  return fixes.map((fix) => (
    <button
      key={fix.title}
      type="button"
      className="small"
      title="Checked by simulation: the finding goes, and nothing new is destroyed, replaced or changed"
      onClick={({ currentTarget }) => {
        // The button goes with its finding, and would take the keyboard's place with it.
        currentTarget.closest<HTMLElement>(".findings")?.focus();
        changeScenario(applyFix(scenario, fix), `Fix applied: ${fix.title}.`);
      }}
    >
      {fix.title}
    </button>
  ));
}
