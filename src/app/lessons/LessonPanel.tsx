import { useEffect, useRef, type ReactNode } from "react";
import { CHAPTERS } from "../../lessons/chapters.ts";
import { LESSONS, wordsOf, type Lesson } from "../../lessons/index.ts";
import { lessonFragment } from "../drafts/fragment.ts";
import { useLate } from "../shell/late.ts";
import { openDialog, useView } from "../store/view.ts";
import { updateWork, useWork } from "../store/work.ts";
import { classes } from "../widgets/classes.ts";
import { EditView } from "./EditView.tsx";
import { FixButton, StartAgain } from "./Fixing.tsx";
import { markDone } from "./progress.ts";
import { Prose, Words } from "./Prose.tsx";
import "./lessons.css";

/** The guess of a reader who would rather not. */
const SKIPPED = -1;

/** A title or a note that the reader has typed stays. */
function close(lesson: Lesson): void {
  const { title, note } = useWork.getState().work;
  const own = wordsOf(lesson);
  updateWork(
    { lesson: undefined, title: title === own.title ? undefined : title, note: note === own.note ? undefined : note },
    "Closed the lesson",
  );
}

export default function LessonPanel({ id }: { readonly id: string }): ReactNode {
  const guess = useView((view) => view.guess);
  const position = LESSONS.findIndex((lesson) => lesson.id === id);
  const [lesson, following] = [LESSONS[position], LESSONS[position + 1]];
  if (!lesson) return null;
  const siblings = LESSONS.filter(({ chapter }) => chapter === lesson.chapter);
  return (
    <section className="lesson stack" aria-label="Lesson">
      <div className="row">
        <p className="hint grow">
          <button type="button" className="link" onClick={() => openDialog("lessons")}>
            {CHAPTERS[lesson.chapter]}
          </button>{" "}
          · {siblings.indexOf(lesson) + 1}&nbsp;of&nbsp;{siblings.length}
        </p>
        <button type="button" className="quiet icon" aria-label="Close the lesson" onClick={() => close(lesson)}>
          ×
        </button>
      </div>
      <h2>{lesson.title}</h2>
      <Prose text={lesson.symptom} />
      <EditView edit={lesson.edit} />
      <Guess lesson={lesson} guess={guess} />
      {guess !== undefined && <Answer lesson={lesson} guess={guess} />}
      <StartAgain lesson={lesson} />
      {lesson.source && (
        <p className="hint source-link">
          Source:{" "}
          <a href={lesson.source.url} target="_blank" rel="noreferrer">
            {lesson.source.title}
          </a>
        </p>
      )}
      {following && guess !== undefined && (
        <a className="button" href={lessonFragment(following.id)}>
          {following.chapter !== lesson.chapter && <span className="hint">{CHAPTERS[following.chapter]}: </span>}
          {following.title} →
        </a>
      )}
    </section>
  );
}

interface Props {
  readonly lesson: Lesson;
  readonly guess: number | undefined;
}

function Guess({ lesson, guess }: Props): ReactNode {
  const { question, choices, answer } = lesson.guess;
  const made = guess !== undefined;
  const markOf = (index: number): string | false => made && (index === answer ? "right" : index === guess && "wrong");
  return (
    <>
      <h3>
        <Words text={question} />
      </h3>
      <ul className="plain choices">
        {choices.map((choice, index) => (
          <li key={choice} className={classes(markOf(index))}>
            {made ? (
              <p>
                <Words text={choice} />
              </p>
            ) : (
              <button type="button" onClick={() => useView.setState({ guess: index })}>
                <Words text={choice} />
              </button>
            )}
          </li>
        ))}
      </ul>
      {!made && (
        <button type="button" className="link" onClick={() => useView.setState({ guess: SKIPPED })}>
          Just show me
        </button>
      )}
    </>
  );
}

function Answer({ lesson, guess }: Props): ReactNode {
  const { id, step, explanation, exercise, fix, releases } = lesson;
  const late = useLate();
  const heading = useRef<HTMLHeadingElement>(null);
  // The choice that had the focus is gone.
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useEffect(() => markDone(id), [id]);
  const verdict = guess === SKIPPED ? "" : guess === lesson.guess.answer ? "Right. " : "Not quite. ";
  return (
    <>
      <h3 ref={heading} tabIndex={-1}>
        {verdict}Here is why
      </h3>
      <Prose text={explanation} />
      <button type="button" disabled={!late} onClick={() => late?.showStory(step, { play: true })}>
        Watch it happen
      </button>
      <Section title="Try it" text={exercise} />
      <Section title="The fix" text={fix?.text} />
      {fix?.title && <FixButton lesson={lesson} />}
      <Section title="Releases affected" text={releases.text} />
    </>
  );
}

function Section({ title, text }: { readonly title: string; readonly text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <>
      <h3>{title}</h3>
      <Prose text={text} />
    </>
  );
}
