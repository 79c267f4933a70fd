import { lazy, type ReactNode } from "react";
import { LessonLink } from "../lessons/LessonLink.tsx";
import { showStory } from "../steps/telling.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import type { FindingHeading } from "../../views/explained.ts";

const Fixes = lazy(() => import("./Fixes.tsx"));

interface Props {
  readonly finding: FindingHeading;
  /** Leaves out the fixes, which change the scenario. */
  readonly readOnly?: boolean;
}

/** What stands under the title of the one finding or cause that is spelt out. */
export function FindingDetails({ finding, readOnly }: Props): ReactNode {
  const { kind, summary, layer, basis, postedBy } = finding;
  return (
    <>
      <p className="summary">{summary}</p>
      <div className="row">
        <StepsButton finding={finding} />
        {!readOnly && (
          <Boundary fallback={null}>
            <Fixes finding={finding} />
          </Boundary>
        )}
        <span className="tags">
          {!readOnly && <LessonLink kind={kind} />}
          {postedBy && <span className="badge">from the post of {postedBy}</span>}
          {basis === "reported" && <span className="badge">reported, not simulated</span>}
          <span className="badge" title="The layer that is responsible">
            {layer}
          </span>
          <span className="badge">{kind}</span>
        </span>
      </div>
    </>
  );
}

export function StepsButton({ finding }: Props): ReactNode {
  return (
    <button type="button" className="small" onClick={() => showStory(finding)}>
      Show steps
    </button>
  );
}
