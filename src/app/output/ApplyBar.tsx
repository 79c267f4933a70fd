import type { ReactNode } from "react";
import { STATE_FILE } from "../../core/light.ts";
import { notify, reportFailure } from "../store/notices.ts";
import { ask, useResults, useStale } from "../store/results.ts";
import { showOutput } from "../store/view.ts";
import { changeScenario, currentScenario } from "../store/work.ts";
import { useWhyUnapplied } from "./unapplied.ts";

const APPLIED =
  "Applied to a simulated cloud. Plans now start from this state: edit the configuration or the State tab.";

async function applyToState(whyUnapplied: string): Promise<void> {
  const { scenario, applied } = await ask(async (api, asked) => ({
    scenario: asked,
    applied: await api.outputs.appliedState(),
  }));
  if (!applied || scenario !== currentScenario()) {
    const text = applied ? "Nothing was applied, because the text was edited meanwhile." : whyUnapplied;
    return notify({ id: "undo", text });
  }
  const { state, failure } = applied;
  // The new state holds the drift, and what was to be replaced has been.
  const replace = failure ? scenario.replace : undefined;
  const files = { ...scenario.files, [STATE_FILE]: state };
  const failed = failure && `The apply failed: ${failure}. The state holds only what was done before that.`;
  changeScenario({ ...scenario, files, drift: undefined, replace }, failed ?? APPLIED);
  showOutput("plan");
}

export function ApplyBar({ children }: { readonly children: ReactNode }): ReactNode {
  const changes = useResults(({ shown }) => shown?.outcome === "changes" && shown.scenario.plan === undefined);
  const possible = !useStale() && changes;
  const whyUnapplied = useWhyUnapplied();

  function handleClick(): void {
    if (possible) applyToState(whyUnapplied).catch(reportFailure("The apply could not be simulated."));
  }

  return (
    <div className="pane-foot">
      {children}
      <button
        type="button"
        className="small"
        title="Simulate the apply, and keep its result as the state"
        aria-disabled={!possible}
        onClick={handleClick}
      >
        Apply
      </button>
    </div>
  );
}
