import type { Diagnostic } from "../base/index.ts";
import { loadConfiguration, lockedVersions, requirementsOf } from "../config/index.ts";
import { planConfiguration, typesInState } from "../plan/index.ts";
import { renderApplied, renderPlan, renderPlanJson } from "../render/index.ts";
import type { TypeName } from "../schema/index.ts";
import type { Engine } from "./engine.ts";
import { keepingLastAnswer } from "./last-answer.ts";
import { STATE_FILE } from "./scenario.ts";

export const requirementsOfFiles = keepingLastAnswer(requirementsOf);

/** Terraform from 0.12, and OpenTofu. */
export const hcl2Engine: Engine = {
  requirements(files, release) {
    const { types, constraints } = requirementsOfFiles(files, release);
    const declared = types.filter((name): name is TypeName => name.mode !== "ephemeral");
    const stored = typesInState(files.get(STATE_FILE)).filter(({ provider }) => provider !== "terraform");
    const unconstrained = stored.map(({ provider }): [string, string[]] => [provider, []]);
    return {
      types: [...declared, ...stored],
      constraints: new Map([...unconstrained, ...constraints]),
      locked: lockedVersions(files),
    };
  },

  plan(input, state, work) {
    const { files, release, missingVariables } = input;
    const configuration = loadConfiguration(files, release, missingVariables);
    const { refusedByInit, ...planned } = planConfiguration(configuration, input, state, work);
    const printed = asPrinted(planned.plan);
    return {
      ...planned,
      configuration,
      lines: () => renderPlan(printed, { release, files, refusedByInit }),
      json: () => renderPlanJson(printed, release),
      appliedLines: (applied) => renderApplied(asPrinted(applied), input),
    };
  },
};

/** An error that rests on a stand-in is listed among the assumptions, and never printed as Terraform's. */
function asPrinted<Outcome extends { readonly diagnostics: readonly Diagnostic[] }>(outcome: Outcome): Outcome {
  return { ...outcome, diagnostics: outcome.diagnostics.filter(({ restsOn }) => !restsOn?.length) };
}
