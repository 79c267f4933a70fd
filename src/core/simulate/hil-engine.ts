import { loadHilConfiguration, loadHilTree } from "../config/hil/index.ts";
import { requirementsIn } from "../config/index.ts";
import { planHil } from "../plan/hil/index.ts";
import { typesInState } from "../plan/index.ts";
import { renderHilPlan } from "../render/hil/index.ts";
import type { TypeName } from "../schema/index.ts";
import type { Engine } from "./engine.ts";
import { keepingLastAnswer } from "./last-answer.ts";
import { STATE_FILE } from "./scenario.ts";

const requirementsOfFiles = keepingLastAnswer((files, release) => requirementsIn(loadHilTree(files, release)));

/** Terraform 0.9 to 0.11, which have no JSON plan. */
export const hilEngine: Engine = {
  requirements(files, release) {
    const { types, constraints } = requirementsOfFiles(files, release);
    const stored = typesInState(files.get(STATE_FILE));
    return {
      types: [...types.filter((name): name is TypeName => name.mode !== "ephemeral"), ...stored],
      constraints: new Map([...stored.map(({ provider }): [string, string[]] => [provider, []]), ...constraints]),
    };
  },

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
