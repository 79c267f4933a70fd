import type { ReactNode } from "react";
import type { Sweep, SweepPoint } from "../../core/triage/index.ts";
import { releaseLabel } from "../store/releases.ts";
import { classes } from "../widgets/classes.ts";
import { goToRelease } from "./releases.ts";
import "./strip.css";

interface Props {
  readonly sweep: Sweep;
  readonly current: string | undefined;
}

/** Neighbouring releases with one outcome. */
function runsOf(points: readonly SweepPoint[]): SweepPoint[][] {
  const runs: SweepPoint[][] = [];
  for (const point of points) {
    const last = runs.at(-1)?.[0];
    if (last?.signature === point.signature && last.status === point.status) runs.at(-1)!.push(point);
    else runs.push([point]);
  }
  return runs;
}

function toneOf({ status, outcome, findings }: SweepPoint): NonNullable<SweepPoint["status"]> {
  return (
    status ?? (outcome === "errors" || outcome === "refused" ? "failing" : findings.length > 0 ? "affected" : "good")
  );
}

const SIGNS = { good: "✓", affected: "▲", failing: "✕" };

/** Every release on one axis, grouped where the outcome stays the same. A click goes there. */
export function Strip({ sweep: { axis, points }, current }: Props): ReactNode {
  return (
    <div className="strip" role="group" aria-label={`Releases of ${releaseLabel(axis)}`}>
      <h3>{releaseLabel(axis)}</h3>
      <ol className="plain">
        {runsOf(points).map((run) => {
          const first = run[0]!;
          return (
            <li key={first.release} className={toneOf(first)}>
              <p>
                {SIGNS[toneOf(first)]} {[...new Set(first.findings), first.summary].join(" · ")}
              </p>
              {run.map(({ release }) => (
                <button
                  key={release}
                  type="button"
                  className={classes("small", release !== current && "quiet")}
                  aria-current={release === current}
                  onClick={() => goToRelease(axis, release)}
                >
                  {release}
                </button>
              ))}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
