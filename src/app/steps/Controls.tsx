import { useEffect, type ReactNode } from "react";
import type { Step } from "../../core/light.ts";
import { stepIndex, useSteps } from "../store/steps.ts";
import { Tabs } from "../widgets/Tabs.tsx";
import { readingTime } from "./caption.ts";
import { goToStep } from "./telling.ts";

interface Props {
  readonly steps: readonly Step[];
  readonly index: number;
}

/** The arrow keys step from anywhere that has no use of its own for them. */
function handleKeyDown(event: KeyboardEvent): void {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (
    event.target instanceof Element &&
    event.target.closest("input, textarea, select, dialog, .monaco-editor, .printout")
  )
    return;
  event.preventDefault();
  goToStep(stepIndex(useSteps.getState()) + direction);
}

export function Controls({ steps, index }: Props): ReactNode {
  const playing = useSteps((state) => state.playing);
  const step = steps[index];
  const last = steps.length - 1;
  const play = (next: number): void => goToStep(next, next < last);

  useEffect(() => {
    addEventListener("keydown", handleKeyDown);
    return () => removeEventListener("keydown", handleKeyDown);
  }, []);

  useEffect(() => {
    if (!playing || !step) return undefined;
    const timer = setTimeout(() => goToStep(index + 1, index + 1 < last), readingTime(step));
    return () => clearTimeout(timer);
  }, [playing, step, index, last]);

  return (
    <>
      <div className="transport">
        <button type="button" aria-disabled={index <= 0} onClick={() => goToStep(index - 1)}>
          Back
        </button>
        <button
          type="button"
          className="primary"
          aria-disabled={last < 1}
          onClick={() => (playing ? goToStep(index) : play(index < last ? index + 1 : 0))}
        >
          {playing ? "Pause" : "Play"}
        </button>
        <button type="button" aria-disabled={index >= last} onClick={() => goToStep(index + 1)}>
          Next
        </button>
      </div>
      {step && (
        <>
          <input
            type="range"
            className="scrubber"
            aria-label="Step"
            aria-valuetext={`${index + 1} of ${steps.length}: ${step.label}`}
            min={1}
            max={steps.length}
            value={index + 1}
            onChange={(event) => goToStep(event.target.valueAsNumber - 1)}
          />
          <Tabs
            label="Stages"
            className="chips"
            tabs={steps.map(({ key, label }, position) => ({
              key,
              label: `${position + 1} ${label}`,
              className: position < index ? "done" : undefined,
            }))}
            selected={step.key}
            onSelect={(key) => goToStep(steps.findIndex((other) => other.key === key))}
          />
        </>
      )}
    </>
  );
}
