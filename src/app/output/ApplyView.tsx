import type { ReactNode } from "react";
import { showStory, showWhy } from "../steps/telling.ts";
import { useAnswer } from "../store/answer.ts";
import { useStale } from "../store/results.ts";
import type { Question } from "../store/scheduler.ts";
import { useChosenLine } from "../store/steps.ts";
import { Answered } from "../widgets/Answered.tsx";
import type { Applied } from "../../views/outputs.ts";
import { ApplyBar } from "./ApplyBar.tsx";
import { PrintoutView } from "./PrintoutView.tsx";
import { useWhyUnapplied } from "./unapplied.ts";

const MOST_OFFERED = 3;

const question: Question<Applied | undefined> = (api) => api.outputs.apply();

export default function ApplyView(): ReactNode {
  const chosen = useChosenLine("apply");
  const stale = useStale();
  return (
    <Answered answer={useAnswer(question)} absent={useWhyUnapplied()}>
      {({ printout, stories, failed }) => (
        <>
          {stories.length > 0 && (
            <div className="row apply-stories">
              <span className="hint">What is sent, returned and saved for</span>
              {stories.slice(0, MOST_OFFERED).map((story, index) => (
                <button key={index} type="button" className="small" onClick={() => showStory(story)}>
                  {story.address}
                </button>
              ))}
              {stories.length > MOST_OFFERED && <span className="hint">or click a line.</span>}
            </div>
          )}
          <PrintoutView
            label="Result of apply"
            printout={printout}
            stale={stale}
            chosen={chosen}
            onAsk={(line, number) => showWhy({ printout: "apply", line, number })}
          />
          <ApplyBar>
            <p className={failed ? "error-text grow" : "hint grow"}>
              {failed
                ? "This apply fails. Apply keeps what is done before the error as the state."
                : "This is a rehearsal. Apply keeps its result as the state."}
            </p>
          </ApplyBar>
        </>
      )}
    </Answered>
  );
}
