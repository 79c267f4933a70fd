import type { ReactNode } from "react";
import { positionAt, type Range, type Scenario } from "../../core/light.ts";
import { retry, useResults, useStale } from "../store/results.ts";
import { revealRange } from "../store/view.ts";
import { fileText } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";
import "./problems.css";

export function PlaceLink({ range, scenario }: { readonly range: Range; readonly scenario: Scenario }): ReactNode {
  const text = fileText(scenario, range.file);
  if (text === undefined) return null;
  return (
    <button type="button" className="link" onClick={() => revealRange(range, true)}>
      {range.file} line {positionAt(text, range.start).line}
    </button>
  );
}

/** Says why the plan on show is stale, or why there is none. */
export function Problems(): ReactNode {
  const { latest, failure } = useResults();
  const stale = useStale();
  const [first, ...others] = latest?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
  return (
    <div className="problems" role="status">
      {failure ? (
        <div className="callout problem row">
          <p className="grow">
            <strong>
              {failure.during === "explain"
                ? "No findings could be made."
                : stale
                  ? "This plan is stale."
                  : "There is no plan yet."}
            </strong>{" "}
            {failure.message} Your text is unharmed.
          </p>
          <button type="button" onClick={retry}>
            Try again
          </button>
        </div>
      ) : (
        stale &&
        latest &&
        first && (
          <div className="callout problem">
            <p>
              <strong>{first.title}</strong>{" "}
              {first.range && <PlaceLink range={first.range} scenario={latest.scenario} />}
              {others.length > 0 && `, and ${counted(others.length, "more error")}`}
            </p>
            <p className="detail">{first.detail}</p>
            <p className="hint">Below is the last good plan, which is stale.</p>
          </div>
        )
      )}
    </div>
  );
}
