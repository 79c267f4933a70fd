import { useState, type ReactNode } from "react";
import type { StepName } from "../../core/light.ts";
import { reportFailure } from "../store/notices.ts";
import { minimise, stopMinimising, useMinimising } from "./minimising.ts";

export function Minimise({ finding }: { readonly finding: StepName }): ReactNode {
  const [anonymise, setAnonymise] = useState(false);
  const progress = useMinimising((state) => state.progress);

  function handleClick(): void {
    if (progress === undefined) minimise(finding, anonymise).catch(reportFailure("It could not be minimised."));
    else stopMinimising();
  }

  return (
    <div className="row">
      <button type="button" onClick={handleClick}>
        {progress === undefined ? "Minimise" : "Cancel"}
      </button>
      {progress === undefined ? (
        <div className="hint grow">
          <p>The smallest scenario that keeps the finding and its fix, with secrets withheld.</p>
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
