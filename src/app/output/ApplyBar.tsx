import type { ReactNode } from "react";
import { STATE_FILE } from "../../core/light.ts";
import { reportFailure } from "../store/notices.ts";
import { ask, useResults, useStale } from "../store/results.ts";
import { showOutput } from "../store/view.ts";
import { changeScenario, currentScenario } from "../store/work.ts";

async function applyToState(): Promise<void> {
  const scenario = currentScenario();
  const state = await ask((api) => api.outputs.appliedState());
  if (state === undefined || scenario !== currentScenario()) return;
  const files = { ...scenario.files, [STATE_FILE]: state };
  changeScenario(
    { ...scenario, files },
    "Applied to a simulated cloud. Plans now start from this state: edit the configuration or the State tab.",
  );
  showOutput("plan");
}

function handleClick(): void {
  applyToState().catch(reportFailure("The apply could not be simulated."));
}

export function ApplyBar({ children }: { readonly children: ReactNode }): ReactNode {
  const changes = useResults(({ shown }) => shown?.outcome === "changes");
  const stale = useStale();
  return (
    <div className="pane-foot">
      <p className="hint grow">{children}</p>
      <button
        type="button"
        className="small"
        title="Simulate the apply, and keep its result as the state"
        disabled={!changes || stale}
        onClick={handleClick}
      >
        Apply
      </button>
    </div>
  );
}
