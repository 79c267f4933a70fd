import { parsedOnce, type Diagnostic, type Files } from "../base/index.ts";
import {
  loadConfiguration,
  requirementsIn,
  requirementsOf,
  type Configuration,
  type ConfigurationRequirements,
} from "../config/index.ts";
import { earlyEvaluator, noteWorkingDirectory, planConfiguration, type Planned } from "../engines/terraform/index.ts";
import type { Release } from "../releases/index.ts";
import { renderApplied, renderPlan, renderPlanJson } from "../render/index.ts";
import type { Engine, Planning } from "./engine.ts";
import { withStoredTypes } from "./requirements.ts";
import { isConfigurationFile } from "./scenario.ts";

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

/** It may match where no module is called, which only costs a second look at the files. */
const COMPUTED_SOURCE = /\bsource"?\s*[=:]\s*(?:[a-z(]|"[^"\n]*\$\{(?!path\.module\}[^"$]*\.\w+"))/;

/** Terraform from 0.12, and OpenTofu. */
export const terraformEngine: Engine = {
  requirements(files, release, _, scenario) {
    const written = requirementsOfFiles(files, release);
    const isComputed =
      release.does("computedModuleSources") &&
      [...files].some(([path, text]) => isConfigurationFile(path) && COMPUTED_SOURCE.test(text));
    if (!isComputed) return withStoredTypes(written, files);
    const variables = new Map(Object.entries(scenario.variables ?? {}));
    const input = { files, release, libraries: new Map(), variables, options: scenario };
    const { root } = configurationOf({ ...input, missingVariables: "stand-in" });
    return withStoredTypes({ ...written, ...requirementsIn(root) }, files);
  },

  plan(input, state, work) {
    const { files, release } = input;
    const configuration = configurationOf(input);
    noteWorkingDirectory(configuration, state, work);

    function planning({ plan, refusedByInit, details, apply, next, evaluate }: Planned): Planning {
      const printed = asPrinted(plan);
      return {
        plan,
        configuration,
        apply,
        evaluate,
        next: (applied, nextWork) => planning(next(applied, nextWork)),
        lines: () => renderPlan(printed, { release, files, refusedByInit }),
        json: () => renderPlanJson(printed, release, details()),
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
