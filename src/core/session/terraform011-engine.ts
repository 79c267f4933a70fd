import { requirementsIn } from "../config/index.ts";
import { loadConfiguration011, loadTree011 } from "../config/terraform011/index.ts";
import { noteWorkingDirectory } from "../engines/terraform/index.ts";
import { planTerraform011 } from "../engines/terraform011/index.ts";
import { renderPlan011 } from "../render/terraform011/index.ts";
import type { Engine } from "./engine.ts";
import { withStoredTypes } from "./requirements.ts";

/** Terraform 0.9 to 0.11, which have no JSON plan. */
export const terraform011Engine: Engine = {
  requirements: (files, release) => withStoredTypes(requirementsIn(loadTree011(files, release)), files),

  plan(input, state, work) {
    const configuration = loadConfiguration011(input.files, input.release, {
      missing: input.missingVariables,
      varFiles: input.options.varFiles,
    });
    noteWorkingDirectory(configuration, state, work);
    const { plan, apply, evaluate } = planTerraform011(configuration, input, state, work);
    return {
      plan,
      configuration,
      apply,
      evaluate: (source, evaluating) => evaluate("<console>", source, evaluating),
      lines: () => renderPlan011(plan, input.release),
      json: () => undefined,
    };
  },
};
