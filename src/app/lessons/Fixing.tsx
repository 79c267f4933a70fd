import { useRef, type ReactNode } from "react";
import { applyFix } from "../../core/light.ts";
import { fixFor, wordsOf, type Lesson } from "../../lessons/index.ts";
import { verdictOn, type Verdict } from "../../lessons/verdict.ts";
import { reportFailure } from "../store/notices.ts";
import { useResults, type About } from "../store/results.ts";
import { changeWork, useScenario, useWork } from "../store/work.ts";
import type { Explained } from "../../views/explained.ts";
import { Words } from "./Prose.tsx";

/** Files that the lesson brings are edits to its own text, and a finding's fix is one to the text that it was found in. */
async function fix(lesson: Lesson, explained: About<Explained>): Promise<void> {
  const base = Object.keys(lesson.fix!.files).length > 0 ? lesson.scenario : explained.scenario;
  const edits = fixFor(lesson, base, explained.findings)!;
  const { mergeChange } = await import("../store/merge.ts");
  mergeChange(base, applyFix(base, edits), `Fix applied: ${edits.title}.`);
}

function useVerdict(lesson: Lesson): Verdict | undefined {
  const { latest, shown, explained } = useResults();
  if (!latest || !explained) return undefined;
  // The findings are those of the last text that was a configuration.
  if (latest !== shown) return verdictOn(lesson, latest.scenario, latest.outcome, []);
  if (explained.assumptions.some(({ id }) => id === "unexplained"))
    return { is: "unproved", why: "This plan is too large to look for the finding in." };
  return verdictOn(lesson, explained.scenario, latest.outcome, explained.findings);
}

function wordsFor(verdict: Verdict, isOffered: boolean): string {
  if (verdict.is === "unproved") return verdict.why;
  if (verdict.is === "open")
    return isOffered ? "" : "The finding is still there, but after your edits this fix no longer fits.";
  return `✓ Fixed: the finding is gone.${verdict.still ? ` Still in the plan: ${verdict.still}.` : ""}`;
}

export function FixButton({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const explained = useResults((results) => results.explained);
  const verdict = useVerdict(lesson);
  const status = useRef<HTMLParagraphElement>(null);
  if (!verdict || !explained) return null;
  const isOffered = verdict.is === "open" && fixFor(lesson, explained.scenario, explained.findings) !== undefined;
  return (
    <>
      {isOffered && (
        <button
          type="button"
          className="primary"
          onClick={() => {
            // This button is about to go.
            status.current?.focus({ preventScroll: true });
            fix(lesson, explained).catch(reportFailure("The fix could not be applied."));
          }}
        >
          Fix it: {lesson.fix?.title}
        </button>
      )}
      <p ref={status} className={verdict.is === "fixed" ? "fixed" : undefined} role="status" tabIndex={-1}>
        <Words text={wordsFor(verdict, isOffered)} />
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
