import { lazy, useEffect, useMemo, useRef, type ReactNode } from "react";
import { ExpressionView } from "../stepper/ExpressionView.tsx";
import { StepperBar } from "../stepper/StepperBar.tsx";
import { useChosenCause } from "../store/cause.ts";
import { useResults, useStale } from "../store/results.ts";
import { stepIndex, storyId, useSteps } from "../store/steps.ts";
import { useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { classes } from "../widgets/classes.ts";
import { ElementText } from "../widgets/ElementText.tsx";
import { captionParts } from "./caption.ts";
import { Controls } from "./Controls.tsx";
import { FrameView } from "./FrameView.tsx";
import { storyLabel, StoryPicker } from "./StoryPicker.tsx";
import { showStory } from "./telling.ts";
import "./steps.css";

const ChainView = lazy(() => import("../causes/ChainView.tsx"));

const MOST_OFFERED = 8;

export function StepsPanel(): ReactNode {
  const story = useSteps((state) => state.story);
  const index = useSteps(stepIndex);
  const subject = useSteps((state) => state.subject);
  const stale = useStale();
  const cause = useChosenCause();
  const step = story?.steps[index];
  const frames = useMemo(() => story?.steps.map(({ frame }) => frame) ?? [], [story]);
  const section = useRef<HTMLElement>(null);

  // On a phone, the steps that were just asked for are off the screen.
  useEffect(() => {
    if (subject && subject !== useWork.getState().opening.step) section.current?.scrollIntoView({ block: "nearest" });
  }, [subject]);

  return (
    <section ref={section} className={classes("pane steps", stale && "stale")} aria-label="Steps">
      <h2 className="unseen">{story?.title ?? "Steps"}</h2>
      <div className="steps-head">
        <Controls steps={story?.steps ?? []} index={index} />
        <StoryPicker />
      </div>
      {step && <StepperBar story={story} index={index} />}
      <p className="caption" aria-live="polite" aria-atomic>
        {step &&
          captionParts(step).map(({ text, element }, position) =>
            element ? (
              <ElementText key={position} elements={[element]}>
                {text}
              </ElementText>
            ) : (
              text
            ),
          )}
      </p>
      <Boundary key={story && storyId(story)}>
        {step ? (
          <div className="stage">
            <ExpressionView story={story} step={step} />
            {cause && storyId(cause) === storyId(story) && cause.chain.edges.length > 0 && (
              <Boundary fallback={null}>
                <ChainView chain={cause.chain} />
              </Boundary>
            )}
            <FrameView frames={frames} index={index} caption={step.caption} />
          </div>
        ) : (
          <Offers />
        )}
      </Boundary>
    </section>
  );
}

function Offers(): ReactNode {
  const explained = useResults((results) => results.explained);
  if (!explained || explained.findings.length > 0) return null;
  // Each round of a dynamic block tells its own story under the same label. The picker lists them all.
  const labels = explained.stories.map(storyLabel);
  const offered = [...new Set(labels)].slice(0, MOST_OFFERED);
  return (
    <div className="pane-scroll stack offers">
      <p className="hint">
        Click any line of the plan to see why it is there
        {explained.stories.length > 0 && ", or step through one of these"}.
      </p>
      <div className="row">
        {offered.map((label) => (
          <button key={label} type="button" onClick={() => showStory(explained.stories[labels.indexOf(label)]!)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
