import { useCallback, type ReactNode } from "react";
import type { Step, StepName, Story } from "../../core/light.ts";
import { expressionsAbout } from "../../views/expressions.ts";
import { goToStep, showStory } from "../steps/telling.ts";
import { useAnswer } from "../store/answer.ts";
import type { Question } from "../store/scheduler.ts";
import { storyId } from "../store/steps.ts";
import { chooseInstance, stepInto, useCaller } from "./step-through.ts";
import "./stepper.css";

interface Props {
  readonly story: Story;
  readonly index: number;
}

/** The ways from this step to other stories: into what it reads, back out, and to another instance. */
export function StepperBar({ story, index }: Props): ReactNode {
  const caller = useCaller();
  const { into } = story.steps[index] as Step;
  const instances = story.expression?.instances ?? [];
  const leadsOn = story.steps.some((step) => step.into);
  return (
    <div className="row stepper-bar">
      {leadsOn && (
        <>
          <button type="button" className="small" aria-disabled={!into} onClick={() => into && stepInto(into)}>
            Step into{into && ` ${into.label}`}
          </button>
          {into && index < story.steps.length - 1 && (
            <button type="button" className="small" onClick={() => goToStep(index + 1)}>
              Step over
            </button>
          )}
        </>
      )}
      {!story.expression && <ExpressionButton story={story} />}
      {caller && (
        <button
          type="button"
          className="small"
          title={`Back to: ${caller.title}`}
          onClick={() => showStory(caller.from)}
        >
          Step out
        </button>
      )}
      {instances.length > 1 && (
        <select
          aria-label="Instance"
          value={storyId(story)}
          onChange={({ target }) => chooseInstance(instances[target.selectedIndex]!)}
        >
          {instances.map((instance) => (
            <option key={storyId(instance)} value={storyId(instance)}>
              {instance.label}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** Leads from a finding, an error or a line of the plan to the expression that it is about, if there is one. */
function ExpressionButton({ story: { address, attribute, range } }: Pick<Props, "story">): ReactNode {
  const answer = useAnswer(
    useCallback<Question<StepName | undefined>>(
      (api) => api.stepping.findExpression(expressionsAbout({ address, attribute, range })),
      [address, attribute, range],
    ),
  );
  const name = answer.status === "ready" ? answer.value : undefined;
  return (
    name && (
      <button type="button" className="small" onClick={() => stepInto(name)}>
        Step through the expression
      </button>
    )
  );
}
