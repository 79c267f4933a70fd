import type { ReactNode } from "react";
import { STATE_FILE } from "../../core/light.ts";
import { changeScenario, useScenario } from "../store/work.ts";

export function StateBar({ empty }: { readonly empty: boolean }): ReactNode {
  const scenario = useScenario();
  const { [STATE_FILE]: _state, ...files } = scenario.files;
  return (
    <div className="pane-foot">
      <p className="hint grow">
        {empty
          ? "No state yet. Paste a terraform.tfstate or show -json here, or press Apply below the plan."
          : "Edit the state to play out drift."}
      </p>
      <button
        type="button"
        className="small"
        disabled={empty}
        onClick={() => changeScenario({ ...scenario, files }, "The state is cleared.")}
      >
        Clear state
      </button>
    </div>
  );
}
