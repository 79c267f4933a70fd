import { useState, type ReactNode, type SyntheticEvent } from "react";
import { messageOf } from "../store/notices.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { openReport } from "./report.ts";

/** Outlives the dialog, so that closing it by mistake loses nothing. */
let kept = "";

function keep(text: string): string {
  return (kept = text);
}

export default function ReportDialog(): ReactNode {
  const [text, setText] = useState(kept);
  const [problem, setProblem] = useState("");
  const [reading, setReading] = useState(false);

  function handleSubmit(event: SyntheticEvent): void {
    event.preventDefault();
    setReading(true);
    openReport(text)
      .finally(() => setReading(false))
      .then(
        () => keep(""),
        (cause: unknown) => setProblem(messageOf(cause)),
      );
  }

  return (
    <Dialog title="Paste a report">
      <form className="stack" onSubmit={handleSubmit}>
        <p className="hint">
          A plan, as text or from <code>terraform show -json</code>. Or an issue, a whole thread, a CI log or a mail, as
          untidy as it came: whyplan picks out the configuration, the versions and the output, and lists whatever it had
          to repair. Nothing leaves your browser.
        </p>
        <textarea
          data-autofocus
          className="code"
          aria-label="Report"
          rows={16}
          spellCheck={false}
          value={text}
          onChange={(event) => setText(keep(event.target.value))}
        />
        {problem && (
          <p className="callout problem" role="alert">
            The report could not be read. {problem}
          </p>
        )}
        <div className="row">
          <button className="primary" disabled={reading || text.trim() === ""}>
            {reading ? "Reading…" : "Read the report"}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
