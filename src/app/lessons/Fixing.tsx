import { useEffect, useRef, type ReactNode } from "react";
import { applyFix, type Scenario } from "../../core/light.ts";
import { fixFor, wordsOf, type Lesson } from "../../lessons/index.ts";
import { verdictOn } from "../../lessons/verdict.ts";
import { reportFailure } from "../store/notices.ts";
import { useResults } from "../store/results.ts";
import { changeWork, useScenario, useWork } from "../store/work.ts";
import type { FindingHeading } from "../worker/explaining.ts";
import { Words } from "./Prose.tsx";

/** Files that the lesson brings are edits to its own text, and a finding's fix is one to the text that it was found in. */
async function fix(
  lesson: Lesson,
  explained: { scenario: Scenario; findings: readonly FindingHeading[] },
): Promise<void> {
  const base = Object.keys(lesson.fix!.files).length > 0 ? lesson.scenario : explained.scenario;
  const edits = fixFor(lesson, base, explained.findings)!;
  const { mergeChange } = await import("../store/merge.ts");
  mergeChange(base, applyFix(base, edits), `Fix applied: ${edits.title}.`);
}

export function FixButton({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const explained = useResults((results) => results.explained);
  const latest = useResults((results) => results.latest);
  const status = useRef<HTMLParagraphElement>(null);
  const pressed = useRef(false);
  const isBroken = latest?.failedIn === "load";
  const verdict =
    explained &&
    latest &&
    verdictOn(
      lesson,
      (isBroken ? latest : explained).scenario,
      latest.outcome,
      isBroken && latest.scenario !== explained.scenario ? [] : explained.findings,
    );

  // The button that had the focus is gone.
  useEffect(() => {
    if (pressed.current && verdict?.is !== "open" && document.activeElement === document.body)
      status.current?.focus({ preventScroll: true });
    if (verdict?.is !== "open") pressed.current = false;
  }, [verdict?.is]);

  if (!verdict) return null;
  const unexamined = explained.assumptions.some(({ id }) => id === "unexplained");
  const offered = fixFor(lesson, explained.scenario, explained.findings) !== undefined;
  const message =
    verdict.is === "unproved"
      ? verdict.why
      : verdict.is === "fixed"
        ? unexamined
          ? "This plan is too large to look for the finding in."
          : "✓ Fixed: the finding is gone."
        : offered
          ? ""
          : "The finding is still there, but after your edits this fix no longer fits.";
  return (
    <>
      {verdict.is === "open" && offered && (
        <button
          type="button"
          className="primary"
          onClick={() => {
            pressed.current = true;
            fix(lesson, explained).catch(reportFailure("The fix could not be applied."));
          }}
        >
          Fix it: {lesson.fix?.title}
        </button>
      )}
      <p
        ref={status}
        className={verdict.is === "fixed" && !unexamined ? "fixed" : undefined}
        role="status"
        tabIndex={-1}
      >
        <Words text={message} />
      </p>
    </>
  );
}

/** It is one step of the history, so what the reader wrote can be had back. */
export function StartAgain({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const scenario = useScenario();
  if (JSON.stringify(scenario) === JSON.stringify(lesson.scenario)) return null;
  const restart = (): void => {
    const own = wordsOf(lesson);
    const { title = own.title, note = own.note } = useWork.getState().work;
    changeWork(
      { scenario: lesson.scenario, picked: [], title, note },
      "The lesson is as it began. Your edits are in History.",
    );
    document
      .querySelector<HTMLElement>(".lesson h3[tabindex], .lesson .choices button")
      ?.focus({ preventScroll: true });
  };
  return (
    <button type="button" onClick={restart}>
      Start again
    </button>
  );
}
