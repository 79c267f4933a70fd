import { useId, useMemo, useState, type ReactNode, type SyntheticEvent } from "react";
import { useJob, type Job } from "../store/jobs.ts";
import { changeScenario, currentScenario, updateScenario, useScenario } from "../store/work.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import type { PlannedObject } from "../worker/objects.ts";
import { DriftEditor } from "./DriftEditor.tsx";
import { inWorkspace, workspacesIn } from "./states.ts";
import { optionalVariableFiles, switchVariableFile } from "./var-files.ts";
import "./options.css";

/** What `terraform plan` can be given besides its folder. */
export default function OptionsDialog(): ReactNode {
  const scenario = useScenario();
  const { files, varFiles, workspace } = scenario;
  const job = useJob(
    useMemo(
      (): Job<PlannedObject[]> => (api) =>
        api.objects.plannedObjects({ ...currentScenario(), files, varFiles, workspace }),
      [files, varFiles, workspace],
    ),
  );
  const objects = job.status === "ready" ? job.value : undefined;
  const inState = objects?.filter(({ attributes }) => attributes);
  return (
    <Dialog title="Options">
      <VariableFiles />
      <Workspace />
      <Addresses option="targets" label="Target" hint="Only these, and what they depend on." offered={objects} />
      <Addresses option="replace" label="Replace" hint="Even if nothing in them has changed." offered={inState} />
      <label>
        <input
          type="checkbox"
          checked={scenario.destroy ?? false}
          onChange={({ target: { checked } }) =>
            updateScenario({ destroy: checked || undefined }, checked ? "Set -destroy" : "Removed -destroy")
          }
        />{" "}
        <strong>Destroy</strong> <span className="hint">everything in the state.</span>
      </label>
      {job.status === "failed" && <p className="error-text">{job.message}</p>}
      <DriftEditor objects={inState} />
    </Dialog>
  );
}

function VariableFiles(): ReactNode {
  const scenario = useScenario();
  const { varFiles = [] } = scenario;
  const paths = [...new Set([...optionalVariableFiles(scenario), ...varFiles])];
  return (
    <fieldset className="option">
      <legend>
        Variable files{" "}
        <span className="hint">
          terraform.tfvars and *.auto.tfvars are always read.{" "}
          {paths.length > 0 ? "Of these, the one that is ticked last wins." : "Any other that you add is listed here."}
        </span>
      </legend>
      {paths.map((path) => (
        <label key={path} className="code wraps">
          <input
            type="checkbox"
            checked={varFiles.includes(path)}
            onChange={(event) => switchVariableFile(path, event.target.checked)}
          />{" "}
          {path}
        </label>
      ))}
    </fieldset>
  );
}

function Workspace(): ReactNode {
  const scenario = useScenario();
  const known = workspacesIn(scenario);
  const current = scenario.workspace ?? "default";
  function select(name: string): void {
    if (name !== current) changeScenario(inWorkspace(scenario, name), `Switched to the workspace ${name}.`);
  }
  return (
    <fieldset className="option">
      <legend>
        Workspace{" "}
        <span className="hint">
          Now <code>{current}</code>. {known.length > 0 && "The State tab goes with it."}
        </span>
      </legend>
      <Chooser label="Workspace" action="Select" offered={["default", ...known]} onChoose={select} />
    </fieldset>
  );
}

interface AddressesProps {
  readonly option: "targets" | "replace";
  readonly label: string;
  readonly hint: string;
  readonly offered: readonly PlannedObject[] | undefined;
}

function Addresses({ option, label, hint, offered = [] }: AddressesProps): ReactNode {
  const addresses = useScenario()[option] ?? [];
  const flag = `-${label.toLowerCase()}`;
  const set = (list: readonly string[], what: string): void =>
    updateScenario({ [option]: list.length > 0 ? [...new Set(list)] : undefined }, what);
  return (
    <fieldset className="option">
      <legend>
        {label} <span className="hint">{hint}</span>
      </legend>
      {addresses.map((address) => (
        <div key={address} className="row">
          <code className="grow wraps">{address}</code>
          <button
            type="button"
            className="small"
            aria-label={`Remove ${flag}=${address}`}
            onClick={() =>
              set(
                addresses.filter((other) => other !== address),
                `Removed ${flag}=${address}`,
              )
            }
          >
            Remove
          </button>
        </div>
      ))}
      <Chooser
        label={`Address to ${label.toLowerCase()}`}
        action="Add"
        offered={offered.map(({ address }) => address)}
        onChoose={(address) => set([...addresses, address], `Set ${flag}=${address}`)}
      />
    </fieldset>
  );
}

interface ChooserProps {
  readonly label: string;
  readonly action: string;
  readonly offered: readonly string[];
  readonly onChoose: (text: string) => void;
}

/** A name that is typed counts when Enter is pressed or the field is left, so closing the dialog does not drop it. */
function Chooser({ label, action, offered, onChoose }: ChooserProps): ReactNode {
  const [text, setText] = useState("");
  const list = useId();

  function handleSubmit(event: SyntheticEvent): void {
    event.preventDefault();
    if (text.trim() !== "") onChoose(text.trim());
    setText("");
  }

  return (
    <form className="row" onSubmit={handleSubmit}>
      <input
        className="code grow"
        aria-label={label}
        placeholder={offered[0]}
        list={list}
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onBlur={handleSubmit}
      />
      <datalist id={list}>
        {[...new Set(offered)].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <button className="small" aria-label={`${action}: ${label.toLowerCase()}`}>
        {action}
      </button>
    </form>
  );
}
