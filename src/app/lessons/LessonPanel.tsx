import { useEffect, useRef, type ReactNode } from "react";
import { applyFix } from "../../core/light.ts";
import { fixFor, LESSONS, type Lesson } from "../../lessons/index.ts";
import { lessonFragment } from "../drafts/fragment.ts";
import { useLate } from "../shell/late.ts";
import { useResults } from "../store/results.ts";
import { useView } from "../store/view.ts";
import { changeScenario, updateWork, useScenario } from "../store/work.ts";
import { classes } from "../widgets/classes.ts";
import { Prose, Words } from "./Prose.tsx";
import "./lessons.css";

/** The guess of a reader who would rather not. */
const SKIPPED = -1;

export default function LessonPanel({ id }: { readonly id: string }): ReactNode {
  const guess = useView((view) => view.guess);
  const position = LESSONS.findIndex((lesson) => lesson.id === id);
  const [lesson, following] = [LESSONS[position], LESSONS[position + 1]];
  if (!lesson) return null;
  return (
    <section className="lesson stack" aria-label="Lesson">
      <div className="row">
        <p className="hint grow">
          Lesson {position + 1} of {LESSONS.length}
        </p>
        <button
          type="button"
          className="quiet icon"
          aria-label="Close the lesson"
          onClick={() => updateWork({ lesson: undefined, title: undefined, note: undefined })}
        >
          ×
        </button>
      </div>
      <h2>{lesson.title}</h2>
      <Prose text={lesson.symptom} />
      <Guess lesson={lesson} guess={guess} />
      {guess !== undefined && <Answer lesson={lesson} guess={guess} />}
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
  const late = useLate();
  const heading = useRef<HTMLHeadingElement>(null);
  // The choice that had the focus is gone.
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  const verdict = guess === SKIPPED ? "" : guess === lesson.guess.answer ? "Right. " : "Not quite. ";
  return (
    <>
      <h3 ref={heading} tabIndex={-1}>
        {verdict}Here is why
      </h3>
      <Prose text={lesson.explanation} />
      <button
        type="button"
        disabled={!late}
        onClick={() => lesson.step && late?.showStory(lesson.step, { play: true })}
      >
        Watch it happen
      </button>
      {lesson.fix && (
        <>
          <h3>The fix</h3>
          <Prose text={lesson.fix.text} />
          {lesson.fix.title && <FixButton lesson={lesson} />}
        </>
      )}
      {lesson.releases.text && (
        <>
          <h3>Releases affected</h3>
          <Prose text={lesson.releases.text} />
        </>
      )}
    </>
  );
}

function FixButton({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const scenario = useScenario();
  const explained = useResults((results) => results.explained);
  const failing = useResults(({ latest }) => latest?.failedIn !== undefined);
  if (!explained) return null;
  if (!explained.findings.some(({ kind }) => kind === lesson.finding?.kind)) {
    return (
      <div className="row">
        <p className={classes("grow", !failing && "fixed")} role="status">
          {failing ? "The plan now fails for another reason." : "✓ Fixed: the finding is gone."}
        </p>
        <button
          type="button"
          className="small"
          onClick={() => changeScenario(lesson.scenario, "The lesson is as it began.")}
        >
          Start again
        </button>
      </div>
    );
  }
  const fix = explained.scenario === scenario ? fixFor(lesson, scenario, explained.findings) : undefined;
  return (
    <button
      type="button"
      className="primary"
      disabled={!fix}
      onClick={() => fix && changeScenario(applyFix(scenario, fix), `Fix applied: ${fix.title}.`)}
    >
      Fix it: {lesson.fix?.title}
    </button>
  );
}
