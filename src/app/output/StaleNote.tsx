import type { ReactNode } from "react";
import { useResults, useStale } from "../store/results.ts";
import { counted } from "../widgets/counted.ts";
import { PlaceLink } from "./PlaceLink.tsx";

/** The error that keeps the last good plan on show. */
export function StaleNote(): ReactNode {
  const latest = useResults((results) => results.latest);
  const stale = useStale();
  const [first, ...others] = latest?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
  if (!stale || !latest || !first) return null;
  return (
    <div className="callout problem">
      <p>
        <strong>{first.title}</strong> {first.range && <PlaceLink range={first.range} scenario={latest.scenario} />}
        {others.length > 0 && `, and ${counted(others.length, "more error")}`}
      </p>
      <p className="detail">{first.detail}</p>
      <p className="hint">Below is the last good plan, which is stale.</p>
    </div>
  );
}
