import { useState, type ReactNode } from "react";
import { LESSONS, searchLessons } from "../../lessons/index.ts";
import { lessonFragment } from "../drafts/fragment.ts";
import { closeDialog } from "../store/view.ts";
import { counted } from "../widgets/counted.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { Words } from "./Prose.tsx";
import "./lessons.css";

export default function GalleryDialog(): ReactNode {
  const [query, setQuery] = useState("");
  const found = query.trim() === "" ? LESSONS : searchLessons(LESSONS, query);
  return (
    <Dialog title="Lessons" size="large">
      <div className="row">
        <input
          data-autofocus
          type="search"
          className="grow gallery-search"
          aria-label="Search lessons"
          placeholder="Describe a symptom, or paste an error"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <p className="hint" role="status">
          {counted(found.length, "lesson")}
        </p>
      </div>
      {found.length === 0 && (
        <p className="empty">No lesson matches that. Try fewer words, or give the whole error to Paste a report.</p>
      )}
      <ul className="plain gallery">
        {found.map(({ id, title, symptom, finding }) => (
          <li key={id}>
            <h3>
              <a href={lessonFragment(id)} onClick={closeDialog}>
                {title}
              </a>
            </h3>
            <p>
              <Words text={symptom} />
            </p>
            {finding && <span className="badge">{finding.kind}</span>}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
