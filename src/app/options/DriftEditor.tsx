import { useState, type ReactNode } from "react";
import type { Drift } from "../../core/light.ts";
import { currentScenario, updateScenario, useScenario } from "../store/work.ts";
import { Select } from "../widgets/Select.tsx";
import { ValueField } from "../widgets/ValueField.tsx";
import type { PlannedObject } from "../worker/objects.ts";

/** Without `drift`, the object is again as the state has it. */
function setDrift(address: string, drift: Drift | undefined, label: string): void {
  const all = new Map(currentScenario().drift?.map((other) => [other.address, other]));
  if (drift) all.set(address, drift);
  else all.delete(address);
  updateScenario({ drift: all.size > 0 ? [...all.values()] : undefined }, label);
}

function setAttribute(address: string, name: string, value: string): void {
  const { attributes } = currentScenario().drift?.find((other) => other.address === address) ?? {};
  setDrift(
    address,
    { address, attributes: { ...attributes, [name]: value } },
    `Changed ${address}.${name} in the cloud`,
  );
}

/** Changes objects in the simulated cloud behind Terraform's back. `objects` are those of the state, once they are known. */
export function DriftEditor({ objects }: { readonly objects: readonly PlannedObject[] | undefined }): ReactNode {
  const { drift = [] } = useScenario();
  return (
    <fieldset className="option">
      <legend>
        Drift{" "}
        <span className="hint">Change or delete an object outside Terraform, and see what the refresh finds.</span>
      </legend>
      {drift.map(({ address, attributes }) => (
        <div key={address} className="stack callout">
          <div className="row">
            <p className="grow">
              <code>{address}</code> was {attributes ? "changed" : "deleted"}.
            </p>
            <button
              type="button"
              className="small"
              aria-label={`Restore ${address}`}
              onClick={() => setDrift(address, undefined, `Restored ${address} in the cloud`)}
            >
              Restore
            </button>
          </div>
          {Object.entries(attributes ?? {}).map(([name, value]) => (
            <ValueField key={name} name={name} value={value} onChange={(text) => setAttribute(address, name, text)} />
          ))}
        </div>
      ))}
      {objects?.length === 0 && <p className="hint">No object is in the state yet. Press Apply, or paste a state.</p>}
      {objects && objects.length > 0 && <NewDrift objects={objects} />}
    </fieldset>
  );
}

function NewDrift({ objects }: { readonly objects: readonly PlannedObject[] }): ReactNode {
  const { drift } = useScenario();
  const [choice, setChoice] = useState<{ readonly address?: string; readonly name?: string }>({});
  const { address, attributes = [] } = objects.find((object) => object.address === choice.address) ?? objects[0]!;
  const values = new Map(attributes.filter(([other]) => other !== "id"));
  const name = choice.name ?? (values.has("tags") ? "tags" : [...values.keys()][0]);
  const drifted = drift?.find((other) => other.address === address)?.attributes;
  return (
    <div className="row">
      <Select
        label="Object"
        options={objects.map((object) => object.address)}
        value={address}
        onChange={(other) => setChoice({ address: other })}
      />
      {name !== undefined && (
        <>
          <Select
            label="Attribute"
            options={[...values.keys()]}
            value={name}
            onChange={(other) => setChoice({ address, name: other })}
          />
          <button
            type="button"
            className="small"
            onClick={() => setAttribute(address, name, drifted?.[name] ?? values.get(name)!)}
          >
            Change the attribute
          </button>
        </>
      )}
      <button
        type="button"
        className="small"
        onClick={() => setDrift(address, { address }, `Deleted ${address} in the cloud`)}
      >
        Delete the object
      </button>
    </div>
  );
}
