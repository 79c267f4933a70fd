import { useMemo, useState, type ReactNode } from "react";
import { compareVersions, type Scenario } from "../../core/light.ts";
import type { BehaviourDifference, Sweep } from "../../core/triage/index.ts";
import { PrintoutView } from "../output/PrintoutView.tsx";
import { useJob, type Job } from "../store/jobs.ts";
import { releaseLabel } from "../store/releases.ts";
import { Select } from "../widgets/Select.tsx";
import { Working } from "../widgets/Working.tsx";
import type { Compared, ComparedPlans } from "../worker/triaging.ts";
import { picksFor } from "./releases.ts";

interface Props {
  readonly scenario: Scenario;
  /** The present release on each axis. */
  readonly axes: ReadonlyMap<string, string>;
  readonly sweeps: readonly Sweep[];
}

/** The nearest release with another outcome, a later one if there is any. */
function contrastOf({ points }: Sweep, current = ""): string | undefined {
  const own = points.find(({ release }) => release === current);
  const others = points.filter(({ signature }) => signature !== own?.signature).map(({ release }) => release);
  return others.find((release) => compareVersions(release, current) > 0) ?? others.at(-1);
}

export function SideBySide({ scenario, axes, sweeps }: Props): ReactNode {
  const [chosen, setChosen] = useState<{ axis?: string; left?: string; right?: string }>({});
  const sweep =
    sweeps.find(({ axis }) => axis === chosen.axis) ??
    sweeps.find((each) => contrastOf(each, axes.get(each.axis))) ??
    sweeps.at(-1)!;
  const { axis } = sweep;
  const releases = sweep.points.map(({ release }) => release);
  const left = chosen.left ?? axes.get(axis) ?? "";
  const right = chosen.right ?? contrastOf(sweep, left) ?? releases.findLast((release) => release !== left) ?? left;
  const job = useJob(
    useMemo(
      (): Job<Compared> => (api) => api.triaging.compare(scenario, picksFor(axis, left), picksFor(axis, right)),
      [scenario, axis, left, right],
    ),
  );
  const [leftName, rightName] = [`${releaseLabel(axis)} ${left}`, `${releaseLabel(axis)} ${right}`];
  return (
    <>
      <div className="row compare-choice">
        Compare
        <Select
          label="What to vary"
          options={sweeps.map((each) => releaseLabel(each.axis))}
          value={releaseLabel(axis)}
          onChange={(label) => setChosen({ axis: sweeps.find((each) => releaseLabel(each.axis) === label)?.axis })}
        />
        <Select
          label="Left release"
          options={releases}
          value={left}
          onChange={(release) => setChosen({ axis, left: release, right })}
        />
        with
        <Select
          label="Right release"
          options={releases}
          value={right}
          onChange={(release) => setChosen({ ...chosen, axis, right: release })}
        />
      </div>
      <Working label="Comparing" job={job} />
      {job.status === "ready" && (
        <>
          {job.value.behaviours.length === 0 && (
            <p className="hint">
              No known difference between the two changes the errors, the planned values or the findings here.
            </p>
          )}
          {job.value.behaviours.map((behaviour, index) => (
            <Behaviour key={index} behaviour={behaviour} names={[leftName, rightName]} />
          ))}
          <div className="sides">
            <Side name={leftName} place="left" plans={job.value.sides[0]} reveal={job.value.firstDifference} />
            <Side name={rightName} place="right" plans={job.value.sides[1]} reveal={job.value.firstDifference} />
          </div>
        </>
      )}
    </>
  );
}

function Behaviour({
  behaviour: { about, left, right, evidence },
  names,
}: {
  readonly behaviour: BehaviourDifference;
  readonly names: readonly string[];
}): ReactNode {
  return (
    <div className="callout behaviour">
      <h3>{about}</h3>
      {[left, right].map((sentence, index) => (
        <p key={index}>
          {!sentence.includes(names[index]!) && <span className="badge">{names[index]}</span>} {sentence}
        </p>
      ))}
      {evidence.length > 0 && (
        <p className="hint">Evidence: {evidence.map(({ level, source }) => `${source} (${level})`).join("; ")}</p>
      )}
    </div>
  );
}

interface SideProps {
  readonly name: string;
  readonly place: string;
  readonly plans: ComparedPlans;
  readonly reveal?: number;
}

function Side({ name, place, plans, reveal }: SideProps): ReactNode {
  return (
    <div className="side">
      <h3>
        {name} <span className="hint">{plans.findings.join("; ") || "no findings"}</span>
      </h3>
      <PrintoutView label={`On the ${place}`} printout={plans.plan} reveal={reveal} />
      {plans.next && (
        <>
          <h3>After apply</h3>
          <PrintoutView label={`On the ${place}, after apply`} printout={plans.next} />
        </>
      )}
    </div>
  );
}
