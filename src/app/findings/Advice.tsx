import type { ReactNode } from "react";
import type { RejectedFix } from "../../core/light.ts";
import type { FindingHeading } from "../../views/explained.ts";

interface Props {
  readonly finding: FindingHeading;
  readonly rejected?: readonly RejectedFix[];
}

/** What to do by hand, where there is no checked fix to press. */
export function Advice({ finding: { advice, snippet }, rejected = [] }: Props): ReactNode {
  if (!advice && rejected.length === 0) return null;
  return (
    <div className="advice">
      {rejected.map(({ title, reason }) => (
        <p key={title} className="hint">
          “{title}” is not offered. {reason}
        </p>
      ))}
      {advice && <p>{advice}</p>}
      {snippet && <pre>{snippet}</pre>}
    </div>
  );
}
