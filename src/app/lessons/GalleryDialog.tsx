import { useState, type ReactNode } from "react";
import { CHAPTERS } from "../../lessons/chapters.ts";
import { LESSONS, type Lesson } from "../../lessons/index.ts";
import { lessonSearch } from "../../lessons/search.ts";
import { lessonFragment } from "../drafts/fragment.ts";
import { closeDialog } from "../store/view.ts";
import { counted } from "../widgets/counted.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { forgetProgress, useProgress } from "./progress.ts";
import { Words } from "./Prose.tsx";
import "./lessons.css";

const search = lessonSearch(LESSONS);

/** In full, since a bare fragment reads as a link to a place on this page. */
function addressOf(id: string): string {
  return new URL(lessonFragment(id), location.href).href;
}

export default function GalleryDialog(): ReactNode {
  const [query, setQuery] = useState("");
  const found = query.trim() === "" ? undefined : search(query);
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
          {counted((found ?? LESSONS).length, "lesson")}
        </p>
      </div>
      {found?.length === 0 && (
        <p className="empty">No lesson matches that. Try other words, or give the whole error to Paste a report.</p>
      )}
      {found ? <Cards lessons={found} heading="h3" /> : <Course />}
    </Dialog>
  );
}

function Course(): ReactNode {
  const done = useProgress((progress) => progress.done);
  const doneOf = (lessons: readonly Lesson[]): number => lessons.filter(({ id }) => done.has(id)).length;
  const next = LESSONS.find(({ id }) => !done.has(id));
  const begun = doneOf(LESSONS) > 0;
  return (
    <>
      <div className="row course-start">
        {next && (
          <a className="button primary" href={addressOf(next.id)} onClick={closeDialog}>
            {begun ? "Continue" : "Start"}: {next.title}
          </a>
        )}
        {begun && (
          <p className="hint">
            {doneOf(LESSONS)} of {LESSONS.length} done.{" "}
            <button type="button" className="link" onClick={forgetProgress}>
              Forget my progress
            </button>
          </p>
        )}
      </div>
      {Object.entries(CHAPTERS).map(([key, title], index) => {
        const lessons = LESSONS.filter(({ chapter }) => chapter === key);
        return (
          <div key={key} className="chapter">
            <div className="row">
              <h3>
                {index + 1}. {title}
              </h3>
              <p className="hint">
                {doneOf(lessons) > 0
                  ? `${doneOf(lessons)} of ${lessons.length} done`
                  : counted(lessons.length, "lesson")}
              </p>
            </div>
            <Cards lessons={lessons} heading="h4" />
          </div>
        );
      })}
    </>
  );
}

function Cards({
  lessons,
  heading: Heading,
}: {
  readonly lessons: readonly Lesson[];
  readonly heading: "h3" | "h4";
}): ReactNode {
  const done = useProgress((progress) => progress.done);
  return (
    <ul className="plain gallery">
      {lessons.map(({ id, title, symptom, finding, cause }) => (
        <li key={id}>
          <Heading>
            <a href={addressOf(id)} onClick={closeDialog}>
              {title}
            </a>
          </Heading>
          <p>
            <Words text={symptom} />
          </p>
          <div className="row">
            {(finding ?? cause) && <span className="badge">{(finding ?? cause)!.kind}</span>}
            {done.has(id) && <span className="badge done">✓ Done</span>}
          </div>
        </li>
      ))}
    </ul>
  );
}
