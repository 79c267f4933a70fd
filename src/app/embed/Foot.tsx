import type { ReactNode } from "react";
import { useAssumptions } from "../store/results.ts";
import { useSteps } from "../store/steps.ts";
import { useWork } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";
import { FullPageLink } from "./FullPageLink.tsx";
import { returnToStory } from "./opening.ts";

function handleReturn(): void {
  returnToStory();
  // This button is about to go.
  document.querySelector<HTMLElement>(".transport .primary")?.focus({ preventScroll: true });
}

export function Foot(): ReactNode {
  const assumptions = useAssumptions();
  const opened = useWork(({ opening }) => opening.step);
  const strayed = useSteps(({ subject }) => subject !== opened);
  return (
    <div className="embed-foot">
      <h1 className="logo">
        <span>why</span>plan
      </h1>
      {strayed && (
        <button type="button" className="link" onClick={handleReturn}>
          Back to the author’s story
        </button>
      )}
      {assumptions.length > 0 && (
        <details className="hint">
          <summary>{counted(assumptions.length, "assumption")}</summary>
          <ul>
            {assumptions.map(({ id, text }) => (
              <li key={id}>{text}</li>
            ))}
          </ul>
        </details>
      )}
      <FullPageLink />
    </div>
  );
}
