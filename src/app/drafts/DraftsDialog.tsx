import { useState, type ReactNode } from "react";
import { closeDialog } from "../store/view.ts";
import type { Work } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { BLANK, EXAMPLE } from "./example.ts";
import { currentDraftId, openDraft, openWork } from "./navigation.ts";
import { readDrafts } from "./reading.ts";
import { deleteDraft, writeDraft, type Draft } from "./storage.ts";

function nameOf({ title, scenario }: Work): string {
  const resource = /^resource\s+"?([\w-]+)"?\s+"?([\w-]+)/m.exec(Object.values(scenario.files).join("\n"));
  return title || (resource ? `${resource[1]}.${resource[2]}` : (Object.keys(scenario.files)[0] ?? "Empty"));
}

export default function DraftsDialog(): ReactNode {
  const [drafts] = useState(() => readDrafts());
  return (
    <Dialog title="Drafts">
      <div className="row">
        <button type="button" className="primary" onClick={() => openWork(BLANK)}>
          New and empty
        </button>
        <button type="button" onClick={() => openWork(EXAMPLE)}>
          Open the example
        </button>
      </div>
      <p className="hint">
        Whatever you edit is kept in this browser until you delete it. None of it is sent anywhere.
      </p>
      <ul className="plain stack">
        {drafts.map((draft) => (
          <Row key={draft.id} draft={draft} />
        ))}
      </ul>
    </Dialog>
  );
}

function Row({ draft }: { readonly draft: Draft }): ReactNode {
  const [deleted, setDeleted] = useState(false);
  const name = nameOf(draft.work);
  const current = draft.id === currentDraftId();

  function handleToggle(): void {
    if (!deleted) deleteDraft(draft.id);
    setDeleted(!deleted || !writeDraft(draft));
  }

  return (
    <li className="row">
      <div className="grow wraps">
        {deleted ? (
          <s>{name}</s>
        ) : (
          <button type="button" className="link" onClick={() => (current ? closeDialog() : openDraft(draft))}>
            {name}
          </button>
        )}{" "}
        {current && <span className="badge">open now</span>}
        <p className="hint">
          {counted(Object.keys(draft.work.scenario.files).length, "file")},{" "}
          {new Date(draft.savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
        </p>
      </div>
      <button
        type="button"
        className="small"
        aria-label={`${deleted ? "Restore" : "Delete"} ${name}`}
        onClick={handleToggle}
      >
        {deleted ? "Restore" : "Delete"}
      </button>
    </li>
  );
}
