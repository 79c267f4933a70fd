import type { ReactNode } from "react";
import { reportFailure } from "../store/notices.ts";
import { releaseLabel } from "../store/releases.ts";
import { useWork } from "../store/work.ts";
import { Working } from "../widgets/Working.tsx";
import { useMentions } from "./mentions.ts";
import { Points } from "./Points.tsx";
import { toggleRepair } from "./report.ts";
import { useVerdict } from "./verdict.ts";

/** What became of a report: whether it is reproduced, what to ask for, and what was repaired. */
export function Reported({ text }: { readonly text: string }): ReactNode {
  const repairs = useWork(({ work }) => work.repairs) ?? [];
  const verdict = useVerdict();
  const mentions = useMentions();
  const { reproduction, questions = [], unexplained = [], trial } = verdict.status === "ready" ? verdict.value : {};
  return (
    <>
      <h2>The report {reproduction && <span className="badge">{reproduction.verdict}</span>}</h2>
      <Working label="Comparing the simulation with it" job={verdict} />
      {reproduction && <p>{reproduction.summary}</p>}
      <Points points={reproduction?.differences ?? []} />
      {trial && <p className="callout">{trial} The reply still answers the report as it came.</p>}
      {unexplained.length > 0 && <p>No finding explains the error &ldquo;{unexplained[0]}&rdquo;.</p>}
      {questions.length > 0 && <p>Nothing here explains it. Ask the reporter for:</p>}
      <Points points={questions} />
      <details>
        <summary>The text as it was pasted</summary>
        <pre>{text}</pre>
      </details>
      {mentions.length > 0 && <h2>Versions</h2>}
      <Points
        points={mentions.map(
          ({ of, version, quote, postedBy }) =>
            `${releaseLabel(of)} ${version}, from “${quote}”${postedBy ? `, which ${postedBy} posted` : ""}`,
        )}
      />
      {repairs.length > 0 && <h2>Repairs</h2>}
      {repairs.map(({ id, title, file, text: added, undone }) => (
        <div key={id} className="row repair">
          <div className="grow">
            {undone ? <s>{title}</s> : title} {file && <span className="badge">{file}</span>}
            {added && !undone && <pre className="hint">{added}</pre>}
          </div>
          <button
            type="button"
            className="small"
            aria-description={title}
            onClick={() => void toggleRepair(id).catch(reportFailure("The report could not be read again."))}
          >
            {undone ? "Redo repair" : "Undo repair"}
          </button>
        </div>
      ))}
    </>
  );
}
