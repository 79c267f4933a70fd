import { useMemo, useState, type ReactNode } from "react";
import type { History, Revision } from "../store/history.ts";
import { fieldOf, isFields, patchBetween, type Patch } from "../store/patch.ts";
import { closeDialog } from "../store/view.ts";
import { restoreRevision, useWork, type Work } from "../store/work.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import "./drafts.css";

const BATCH = 30;
const PREVIEW = { lines: 3, columns: 100, characters: 2000 };

export default function HistoryDialog(): ReactNode {
  const history = useWork((state) => state.history);
  const [listed, setListed] = useState(BATCH);
  const revisions = [...history.revisions.values()].toReversed();
  return (
    <Dialog title="History">
      <p className="hint">
        Every form that this draft has had, the newest first. Going back to one drops none of the others.
      </p>
      <ol className="plain stack">
        {revisions.slice(0, listed).map((revision) => (
          <Row key={revision.id} history={history} revision={revision} />
        ))}
      </ol>
      {revisions.length > listed && (
        <button type="button" onClick={() => setListed(listed + BATCH)}>
          List more
        </button>
      )}
    </Dialog>
  );
}

function Row({ history, revision }: { readonly history: History<Work>; readonly revision: Revision }): ReactNode {
  const { id, parent, label, time } = revision;
  const current = revision === history.current;
  const preview = useMemo(() => {
    if (parent === undefined) return "";
    const [before, after] = [history.valueAt(parent), history.valueAt(id)];
    // Releases and titles may change along with a file, and would crowd its lines out.
    const lines = linesBetween(before.scenario.files, after.scenario.files) ?? linesBetween(before, after);
    return lines?.slice(0, 2 * PREVIEW.lines).join("\n");
  }, [history, id, parent]);

  function handleClick(): void {
    restoreRevision(id);
    closeDialog();
  }

  return (
    <li className="revision" aria-current={current && "step"}>
      <div className="row">
        <p className="grow wraps">
          <button type="button" className="link" onClick={handleClick}>
            {label}
          </button>{" "}
          {current && <span className="badge">on show</span>}
        </p>
        <span className="hint">{new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "medium" })}</span>
      </div>
      {preview && <pre className="preview">{preview}</pre>}
    </li>
  );
}

function linesBetween(before: unknown, after: unknown): string[] | undefined {
  const patch = patchBetween(before, after);
  return patch && changedLines(before, patch);
}

/** The first lines that a patch takes out of each text, and the first that it puts in. */
function changedLines(before: unknown, patch: Patch): string[] {
  if ("keys" in patch)
    return patch.keys.flatMap(([key, inner]) =>
      changedLines(isFields(before) ? fieldOf(before, key) : undefined, inner),
    );
  if ("set" in patch) return [...marked("−", before), ...marked("+", patch.set)];
  const text = before as string;
  const { start, end } = patch;
  const head = start === 0 ? "" : text.slice(text.lastIndexOf("\n", start - 1) + 1, start);
  const tail = /^.*/.exec(text.slice(end, end + PREVIEW.columns))![0];
  return [
    ...(end > start ? marked("−", head + text.slice(start, end) + tail) : []),
    ...(patch.text ? marked("+", head + patch.text + tail) : []),
  ];
}

function marked(sign: string, text: unknown): string[] {
  const lines = (typeof text === "string" && text.slice(0, PREVIEW.characters).match(/^.*\S/gm)) || [];
  return lines.slice(0, PREVIEW.lines).map((line) => `${sign} ${line.slice(0, PREVIEW.columns)}`);
}
