import { useState, type ReactNode } from "react";
import type { Assumption, CloudSettings } from "../../core/light.ts";
import { switchVariableFile, unusedVariableFiles } from "../options/var-files.ts";
import { PlaceLink } from "../output/PlaceLink.tsx";
import { useAssumptions } from "../store/results.ts";
import { updateScenario, useScenario } from "../store/work.ts";
import { ValueField } from "../widgets/ValueField.tsx";
import "./assumptions.css";

const BATCH = 100;

const STATUS = { invalid: "invalid", unused: "not in use" };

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
  // A value that the user gave stays editable while the plan has yet to say what became of it.
  const given = Object.keys(scenario.standIns ?? {})
    .filter((id) => !made.some((assumption) => assumption.id === id))
    .map((id): Assumption => ({
      id,
      text: "The plan on show does not use this value.",
      standIn: "",
      status: "unused",
    }));
  const all = [...made, ...given];
  const standIns = all.filter(({ standIn }) => standIn !== undefined).toSorted((a, b) => a.id.localeCompare(b.id));
  const assumptions = [...standIns, ...all.filter(({ standIn }) => standIn === undefined)];
  return (
    <div className="pane-scroll stack assumptions">
      <h2>What this answer rests on</h2>
      {assumptions.length === 0 && <p className="hint">Nothing had to be assumed.</p>}
      {unusedVariableFiles(scenario).map((path) => (
        <div key={path} className="row">
          <p className="grow wraps">
            <code>{path}</code> is not in use, since Terraform reads it only with <code>-var-file</code>.
          </p>
          <button
            type="button"
            className="small"
            aria-label={`Use ${path}`}
            onClick={() => switchVariableFile(path, true)}
          >
            Use it
          </button>
        </div>
      ))}
      <ul className="plain stack">
        {assumptions.slice(0, listed).map((assumption) => (
          <li key={assumption.id} className={assumption.status}>
            <p>
              {assumption.status && <span className="badge">{STATUS[assumption.status]}</span>} {assumption.text}{" "}
              {assumption.range && <PlaceLink range={assumption.range} scenario={scenario} />}
            </p>
            {assumption.standIn !== undefined && <StandIn assumption={assumption} />}
            {assumption.problem && (
              <p className="error-text" role="status">
                {assumption.problem}{" "}
                {assumption.used && (
                  <>
                    The plan uses <code>{assumption.used}</code> instead.
                  </>
                )}
              </p>
            )}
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

function StandIn({ assumption: { id, standIn = "", status } }: { readonly assumption: Assumption }): ReactNode {
  const given = new Map(Object.entries(useScenario().standIns ?? {}));
  const give = (entries: readonly (readonly [string, string])[]): void =>
    updateScenario({ standIns: Object.fromEntries(entries) }, `Changed the stand-in for ${id}`);
  return (
    <div className="row">
      <ValueField
        name={id}
        invalid={status === "invalid"}
        value={given.get(id) ?? standIn}
        onChange={(text) => give([...given, [id, text]])}
      />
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
