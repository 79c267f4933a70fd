import { useEffect, useRef, useState, type ReactNode } from "react";
import type { StepName } from "../../core/light.ts";
import type { Minimised } from "../../core/triage/index.ts";
import { startJob } from "../store/jobs.ts";
import { notify, reportFailure } from "../store/notices.ts";
import { changeWork, currentScenario } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";

function describe({ linesBefore, linesAfter, replaced, kept, cancelled }: Minimised): string {
  return [
    `${cancelled ? "Stopped early, after cutting" : "Cut"} ${counted(linesBefore, "line")} to ${linesAfter}.`,
    replaced > 0 ? `Replaced ${counted(replaced, "name")} or values.` : "",
    kept.length > 0 ? `The finding needs these, so they stayed: ${kept.join(", ")}.` : "",
  ].join(" ");
}

export function Minimise({ finding }: { readonly finding: StepName }): ReactNode {
  const [anonymise, setAnonymise] = useState(false);
  const [progress, setProgress] = useState<number>();
  const wanted = useRef(false);
  useEffect(() => () => void (wanted.current = false), []);

  async function minimise(): Promise<void> {
    const scenario = currentScenario();
    wanted.current = true;
    setProgress(0);
    const result = await startJob(
      (api, report) => api.triaging.minimise(scenario, finding, anonymise, report),
      (done, total) => {
        setProgress(done / Math.max(1, total));
        return wanted.current;
      },
    ).result.finally(() => setProgress(undefined));
    if (scenario === currentScenario()) changeWork({ scenario: result.scenario, repairs: undefined }, describe(result));
    else notify({ id: "minimise", text: "The scenario was edited meanwhile, so it was not minimised." });
  }

  function handleClick(): void {
    if (progress === undefined) minimise().catch(reportFailure("It could not be minimised."));
    else wanted.current = false;
  }

  return (
    <div className="row">
      <button type="button" onClick={handleClick}>
        {progress === undefined ? "Minimise" : "Cancel"}
      </button>
      {progress === undefined ? (
        <div className="hint grow">
          <p>The smallest scenario that keeps the finding.</p>
          <label>
            <input type="checkbox" checked={anonymise} onChange={(event) => setAnonymise(event.target.checked)} />{" "}
            Replace names, ids and secrets
          </label>
        </div>
      ) : (
        <progress className="grow" aria-label="Minimising" value={progress} />
      )}
    </div>
  );
}
