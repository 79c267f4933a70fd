import { parsedOnce, type Diagnostic, type Files } from "../base/index.ts";
import {
  loadConfiguration,
  requirementsOf,
  type Configuration,
  type ConfigurationRequirements,
} from "../config/index.ts";
import { earlyEvaluator, noteWorkingDirectory, planConfiguration, type Planned } from "../engines/terraform/index.ts";
import type { Release } from "../releases/index.ts";
import { renderApplied, renderPlan, renderPlanJson } from "../render/index.ts";
import type { Engine, Planning } from "./engine.ts";
import { withStoredTypes } from "./requirements.ts";

export function requirementsOfFiles(files: Files, release: Release): ConfigurationRequirements {
  return parsedOnce(files, undefined, `requirements ${release.id}`, () => requirementsOf(files, release));
}

export function configurationOf(input: Parameters<typeof earlyEvaluator>[0]): Configuration {
  const { files, release, missingVariables: missing, options } = input;
  const evaluateEarly = earlyEvaluator(input);
  return loadConfiguration(files, release, {
    missing,
    variables: input.variables,
    varFiles: options.varFiles,
    evaluateEarly,
  });
}

/** Terraform from 0.12, and OpenTofu. */
export const terraformEngine: Engine = {
  requirements: (files, release) => withStoredTypes(requirementsOfFiles(files, release), files),

  plan(input, state, work) {
    const { files, release } = input;
    const configuration = configurationOf(input);
    noteWorkingDirectory(configuration, state, work);

    function planning({ plan, refusedByInit, apply, next, evaluate }: Planned): Planning {
      const printed = asPrinted(plan);
      return {
        plan,
        configuration,
        apply,
        evaluate,
        next: (applied, nextWork) => planning(next(applied, nextWork)),
        lines: () => renderPlan(printed, { release, files, refusedByInit }),
        json: () => renderPlanJson(printed, release),
        appliedLines: (applied) => renderApplied(asPrinted(applied), input),
      };
    }
    return planning(planConfiguration(configuration, input, state, work));
  },
};

/** An error that rests on a stand-in is listed among the assumptions, and never printed as Terraform's. */
function asPrinted<Outcome extends { readonly diagnostics: readonly Diagnostic[] }>(outcome: Outcome): Outcome {
  return { ...outcome, diagnostics: outcome.diagnostics.filter(({ restsOn }) => !restsOn?.length) };
}
