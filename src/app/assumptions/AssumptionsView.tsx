import { useState, type ReactNode } from "react";
import type { Assumption, CloudSettings } from "../../core/light.ts";
import { PlaceLink } from "../output/PlaceLink.tsx";
import { useAssumptions } from "../store/results.ts";
import { updateScenario, useScenario } from "../store/work.ts";
import "./assumptions.css";

const BATCH = 100;

const API_ORDERS: readonly [NonNullable<CloudSettings["apiOrder"]>, string][] = [
  ["shuffled", "in a fixed order of its own"],
  ["sent", "as it was sent"],
  ["sorted", "sorted"],
  ["reversed", "reversed"],
];

/** What the answer rests on, and the means to change it. */
export default function AssumptionsView(): ReactNode {
  const scenario = useScenario();
  const made = useAssumptions();
  const [listed, setListed] = useState(BATCH);
  // A value that the user gave stays editable when it is no longer an assumption.
  const given = Object.keys(scenario.standIns ?? {})
    .filter((id) => !made.some((assumption) => assumption.id === id))
    .map((id): Assumption => ({ id, text: "You gave this value.", standIn: "" }));
  const all = [...made, ...given];
  const standIns = all.filter(({ standIn }) => standIn !== undefined).toSorted((a, b) => a.id.localeCompare(b.id));
  const assumptions = [...standIns, ...all.filter(({ standIn }) => standIn === undefined)];
  return (
    <div className="pane-scroll stack assumptions">
      <h2>What this answer rests on</h2>
      {assumptions.length === 0 && <p className="hint">Nothing had to be assumed.</p>}
      <ul className="plain stack">
        {assumptions.slice(0, listed).map((assumption) => (
          <li key={assumption.id}>
            <p>
              {assumption.text} {assumption.range && <PlaceLink range={assumption.range} scenario={scenario} />}
            </p>
            {assumption.standIn !== undefined && <StandIn id={assumption.id} standIn={assumption.standIn} />}
          </li>
        ))}
      </ul>
      {assumptions.length > listed && (
        <button type="button" onClick={() => setListed(listed + BATCH)}>
          List more
        </button>
      )}
      <Variables />
      <Cloud />
    </div>
  );
}

function StandIn({ id, standIn }: { readonly id: string; readonly standIn: string }): ReactNode {
  const given = new Map(Object.entries(useScenario().standIns ?? {}));
  const give = (entries: readonly (readonly [string, string])[]): void =>
    updateScenario({ standIns: Object.fromEntries(entries) }, `Changed the stand-in for ${id}`);
  return (
    <div className="row">
      <ValueField name={id} value={given.get(id) ?? standIn} onChange={(text) => give([...given, [id, text]])} />
      {given.has(id) && (
        <button type="button" className="small" onClick={() => give([...given].filter(([other]) => other !== id))}>
          Reset
        </button>
      )}
    </div>
  );
}

/** Only a link can bring these, but they must not act unseen. */
function Variables(): ReactNode {
  const { variables = {} } = useScenario();
  if (Object.keys(variables).length === 0) return null;
  return (
    <>
      <h2>Given with -var</h2>
      {Object.entries(variables).map(([name, value]) => (
        <div key={name} className="row">
          <ValueField
            name={name}
            value={value}
            onChange={(text) => updateScenario({ variables: { ...variables, [name]: text } }, `Changed -var ${name}`)}
          />
        </div>
      ))}
    </>
  );
}

interface ValueFieldProps {
  readonly name: string;
  readonly value: string;
  readonly onChange: (text: string) => void;
}

function ValueField({ name, value, onChange }: ValueFieldProps): ReactNode {
  return (
    <label className="row grow code">
      {name} =
      <textarea
        className="code"
        rows={1}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}

function Cloud(): ReactNode {
  const { cloud = {} } = useScenario();
  const set = (change: CloudSettings): void =>
    updateScenario({ cloud: { ...cloud, ...change } }, "Changed the simulated cloud");
  return (
    <>
      <h2>The simulated cloud</h2>
      <label>
        <input
          type="checkbox"
          checked={cloud.ec2Classic ?? false}
          onChange={(event) => set({ ec2Classic: event.target.checked })}
        />{" "}
        The account supports EC2-Classic
      </label>
      <label className="row">
        An API that keeps no order returns a list
        <select
          value={cloud.apiOrder ?? "shuffled"}
          onChange={(event) => set({ apiOrder: API_ORDERS[event.target.selectedIndex]![0] })}
        >
          {API_ORDERS.map(([order, words]) => (
            <option key={order} value={order}>
              {words}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
