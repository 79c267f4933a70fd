import { useEffect, useState, type ReactNode } from "react";
import { reportFailure } from "../store/notices.ts";
import { closeDialog } from "../store/view.ts";
import { counted } from "../widgets/counted.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import type { Draft, DraftHeading } from "./draft.ts";
import { BLANK_FRAGMENT, EXAMPLE_FRAGMENT } from "./fragment.ts";
import { currentDraftId, downloadWork, openDraft, unsavedDrafts } from "./navigation.ts";
import { deleteDraft, listDrafts, readDraft, writeDraft } from "./storage.ts";
import "./drafts.css";

function go(fragment: string): void {
  location.hash = fragment;
  closeDialog();
}

export default function DraftsDialog(): ReactNode {
  const [headings, setHeadings] = useState<readonly DraftHeading[]>([]);
  const [unsaved] = useState(unsavedDrafts);
  useEffect(() => void listDrafts().then(setHeadings), []);
  return (
    <Dialog title="Drafts">
      <div className="row">
        <button type="button" className="primary" onClick={() => go(BLANK_FRAGMENT)}>
          New and empty
        </button>
        <button type="button" onClick={() => go(EXAMPLE_FRAGMENT)}>
          Open the example
        </button>
      </div>
      <p className="hint">
        Whatever you edit is kept in this browser, with its history, until you delete it. None of it is sent anywhere.
      </p>
      <ul className="plain stack">
        {unsaved.map((heading) => (
          <Row key={heading.id} heading={heading} unsaved />
        ))}
        {headings.map(
          (heading) => !unsaved.some(({ id }) => id === heading.id) && <Row key={heading.id} heading={heading} />,
        )}
      </ul>
    </Dialog>
  );
}

function Row({ heading, unsaved }: { readonly heading: DraftHeading; readonly unsaved?: boolean }): ReactNode {
  const { id, name, files, savedAt, preview } = heading;
  // A deleted draft is held here, so that it can be restored until the dialog closes.
  const [deleted, setDeleted] = useState<Draft>();
  const current = id === currentDraftId();

  async function toggle(): Promise<void> {
    const draft = deleted ? undefined : await readDraft(id);
    await (deleted ? writeDraft(deleted) : deleteDraft(id));
    setDeleted(draft);
  }

  function handleOpen(): void {
    if (current) closeDialog();
    else openDraft(id).catch(reportFailure("The draft could not be opened."));
  }

  return (
    <li className="draft">
      <div className="row">
        <div className="grow wraps">
          {deleted ? (
            <s>{name}</s>
          ) : (
            <button type="button" className="link" onClick={handleOpen}>
              {name}
            </button>
          )}{" "}
          {current && <span className="badge">open now</span>}{" "}
          {unsaved && <span className="error-text">not saved</span>}
          <p className="hint">
            {files > 0 && `${counted(files, "file")}, `}
            {new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
          </p>
        </div>
        {unsaved ? (
          <button type="button" className="small" aria-label={`Download ${name}`} onClick={() => downloadWork(id)}>
            Download
          </button>
        ) : (
          <button
            type="button"
            className="small"
            aria-label={`${deleted ? "Restore" : "Delete"} ${name}`}
            onClick={() => void toggle().catch(reportFailure("The browser's storage refused."))}
          >
            {deleted ? "Restore" : "Delete"}
          </button>
        )}
      </div>
      {preview && !deleted && <pre className="preview">{preview}</pre>}
    </li>
  );
}
