import type { ReactNode } from "react";
import { looksLikePlan, STATE_FILE, type Scenario } from "../../core/light.ts";
import { isOtherState, withState } from "../options/states.ts";
import { optionalVariableFiles, switchVariableFile } from "../options/var-files.ts";
import { changeScenario, fileText, isPlanAlone, useScenario } from "../store/work.ts";

interface Note {
  readonly text: string;
  readonly action?: { readonly label: string; readonly run: () => void };
}

/** Below a file whose part in the plan is not plain: whether it is in use, and the means to change that. */
export function FileBar({ file }: { readonly file: string }): ReactNode {
  const note = noteOn(file, useScenario());
  if (!note) return null;
  return (
    <div className="pane-foot">
      <p className="hint grow">{note.text}</p>
      {note.action && (
        <button type="button" className="small" onClick={note.action.run}>
          {note.action.label}
        </button>
      )}
    </div>
  );
}

function noteOn(file: string, scenario: Scenario): Note | undefined {
  const text = fileText(scenario, file) ?? "";
  const change = (label: string, changed: () => Scenario, announcement: string): Note["action"] => ({
    label,
    run: () => changeScenario(changed(), announcement),
  });
  if (file === STATE_FILE) {
    if (text === "")
      return { text: "No state yet. Paste a terraform.tfstate or show -json here, or press Apply below the plan." };
    const { [STATE_FILE]: _state, ...files } = scenario.files;
    return {
      text: "The plan starts from this state. To play out drift, see Options below the plan.",
      action: change("Clear state", () => ({ ...scenario, files, drift: undefined }), "The state is cleared."),
    };
  }
  if (optionalVariableFiles(scenario).includes(file)) {
    const used = scenario.varFiles?.includes(file) ?? false;
    return {
      text: used ? "In use, as with -var-file." : "Not in use: Terraform reads this file only with -var-file.",
      action: { label: used ? "Stop using it" : "Use it", run: () => switchVariableFile(file, !used) },
    };
  }
  if (isOtherState(file) && text !== fileText(scenario, STATE_FILE)) {
    return {
      text: "Not in use: the plan starts from the State tab.",
      action: change("Use it as the state", () => withState(scenario, file), `The plan now starts from ${file}.`),
    };
  }
  if (/\.(json|txt|log|out)$/.test(file) && text !== scenario.plan && looksLikePlan(text)) {
    return {
      text: "This is a real plan.",
      action: change("Explain it", () => ({ ...scenario, plan: text }), `The plan on show is now ${file}.`),
    };
  }
  if (isPlanAlone(scenario))
    return { text: "Paste or drop the configuration here, for fixes and places in the source." };
  if (text === "" && Object.keys(scenario.files).length === 1)
    return { text: "Paste or type a configuration, or drop a project folder here." };
  return undefined;
}
