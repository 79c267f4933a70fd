import { lazy, useState, type ReactNode } from "react";
import { showStory } from "../steps/telling.ts";
import { useResults, useStale } from "../store/results.ts";
import { storyId, useSteps } from "../store/steps.ts";
import { useView } from "../store/view.ts";
import { useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { classes } from "../widgets/classes.ts";
import { counted } from "../widgets/counted.ts";
import type { FindingHeading } from "../worker/explaining.ts";
import { useOpenFinding } from "./open-finding.ts";
import "./findings.css";

const Fixes = lazy(() => import("./Fixes.tsx"));

const BATCH = 50;

/** `readOnly` leaves out the fixes, which change the scenario. */
export function FindingsPanel({ readOnly }: { readonly readOnly?: boolean }): ReactNode {
  const findings = useResults(({ explained }) => explained?.findings);
  const sound = useResults(({ shown }) => shown?.outcome === "changes" || shown?.outcome === "no-changes");
  const open = useOpenFinding();
  const inLesson = useWork(({ work }) => work.lesson !== undefined);
  const guessing = useView(({ guess }) => guess === undefined) && inLesson && !readOnly;
  const stale = useStale();
  const [listed, setListed] = useState(BATCH);
  return (
    <section className="findings" aria-label="Findings" hidden={stale}>
      {findings?.length === 0 && (
        <p className="hint">{sound ? "✓ No findings: nothing here should surprise you." : "No findings."}</p>
      )}
      {findings && findings.length > 1 && <p className="hint">{counted(findings.length, "finding")}</p>}
      <ol className="plain">
        {findings?.slice(0, listed).map((finding, index) => (
          <Card key={index} finding={finding} open={finding === open && !guessing} readOnly={readOnly} />
        ))}
      </ol>
      {findings && findings.length > listed && (
        <button type="button" className="small" onClick={() => setListed(listed + BATCH)}>
          List more
        </button>
      )}
    </section>
  );
}

interface CardProps {
  readonly finding: FindingHeading;
  /** Only one finding is spelt out, so that fifty stay a list. */
  readonly open: boolean;
  readonly readOnly?: boolean;
}

function Card({ finding, open, readOnly }: CardProps): ReactNode {
  const { kind, title, address, summary, layer, basis } = finding;
  const stepped = useSteps(({ story }) => story !== undefined && storyId(story) === storyId(finding));
  return (
    <li className={classes("finding", open && "callout", stepped && "stepped")} data-kind={kind}>
      <div className="finding-text">
        <p>
          <strong>{title}</strong> <span className="hint">{address}</span>
        </p>
        {open && <p className="summary">{summary}</p>}
      </div>
      <div className="row">
        <button type="button" className="small" onClick={() => showStory(finding)}>
          Show steps
        </button>
        {open && !readOnly && (
          <Boundary fallback={null}>
            <Fixes finding={finding} />
          </Boundary>
        )}
        {open && (
          <span className="tags">
            {basis === "reported" && <span className="badge">reported, not simulated</span>}
            <span className="badge" title="The layer that is responsible">
              {layer}
            </span>
            <span className="badge">{kind}</span>
          </span>
        )}
      </div>
    </li>
  );
}
