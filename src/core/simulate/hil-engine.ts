import { loadHilConfiguration, loadHilTree } from "../config/hil/index.ts";
import { requirementsIn } from "../config/index.ts";
import { planHil } from "../plan/hil/index.ts";
import { renderHilPlan } from "../render/hil/index.ts";
import type { Engine } from "./engine.ts";
import { keepingLastAnswer } from "./last-answer.ts";
import { withStoredTypes } from "./requirements.ts";

const requirementsOfFiles = keepingLastAnswer((files, release) => requirementsIn(loadHilTree(files, release)));

/** Terraform 0.9 to 0.11, which have no JSON plan. */
export const hilEngine: Engine = {
  requirements: (files, release) => withStoredTypes(requirementsOfFiles(files, release), files),

  plan(input, state, work) {
    const configuration = loadHilConfiguration(input.files, input.release, input.missingVariables);
    const { plan, apply, evaluate } = planHil(configuration, input, state, work);
    return {
      plan,
      configuration,
      apply,
      evaluate: (source, evaluating) => evaluate("<console>", source, evaluating),
      lines: () => renderHilPlan(plan, input.release),
      json: () => undefined,
    };
  },
};
