import type { ReactNode } from "react";
import { showStory } from "../steps/telling.ts";
import { useAnswer } from "../store/answer.ts";
import { Answered } from "../widgets/Answered.tsx";
import type { Question } from "../store/scheduler.ts";
import type { Applied } from "../worker/outputs.ts";
import { ApplyBar } from "./ApplyBar.tsx";
import { PrintoutView } from "./PrintoutView.tsx";

const MOST_OFFERED = 3;

const question: Question<Applied | undefined> = (api) => api.outputs.apply();

export default function ApplyView(): ReactNode {
  return (
    <Answered answer={useAnswer(question)} absent="There is nothing to apply while the plan has errors.">
      {({ printout, stories }) => (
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
            wrapping
            printout={printout}
            onAsk={(line) => {
              const story = stories.find(({ address }) => address === line.address);
              if (story) showStory(story);
            }}
          />
          <ApplyBar>This is a rehearsal. Apply keeps its result as the state.</ApplyBar>
        </>
      )}
    </Answered>
  );
}
