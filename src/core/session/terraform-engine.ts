import type { Diagnostic } from "../base/index.ts";
import { loadConfiguration, requirementsIn, type Configuration } from "../config/index.ts";
import { earlyEvaluator, noteWorkingDirectory, planConfiguration, type Planned } from "../engines/terraform/index.ts";
import type { createProvider } from "../providers/index.ts";
import { renderApplied, renderPlan } from "../render/index.ts";
import type { Engine, Planning } from "./engine.ts";
import { mayComputeSources, requirementsOfFiles, withStoredTypes } from "./requirements.ts";
import type { writeJson } from "./write-json.ts";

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

/** What the engine is given, so that a lean load can leave it out. */
interface Parts {
  readonly writeJson?: typeof writeJson;
  readonly createProvider?: typeof createProvider;
}

/** Terraform from 0.12, and OpenTofu. */
export const terraformEngine = (parts: Parts): Engine => ({
  requirements(files, release, _, scenario) {
    const written = requirementsOfFiles(files, release);
    if (!mayComputeSources(files, release)) return withStoredTypes(written, files);
    const variables = new Map(Object.entries(scenario.variables ?? {}));
    const input = { files, release, libraries: new Map(), variables, options: scenario };
    const { root } = configurationOf({ ...input, missingVariables: "stand-in" });
    return withStoredTypes({ ...written, ...requirementsIn(root) }, files);
  },

  plan(input, state, work) {
    const { files, release } = input;
    const configuration = configurationOf(input);
    noteWorkingDirectory(configuration, state, work);

    function planning(planned: Planned): Planning {
      const { plan, refusedByInit, apply, next, evaluate } = planned;
      const printed = asPrinted(plan);
      return {
        plan,
        configuration,
        apply,
        evaluate,
        next: (applied, nextWork) => planning(next(applied, nextWork)),
        lines: () => renderPlan(printed, { release, files, refusedByInit }),
        json: () => parts.writeJson?.(printed, release, planned),
        appliedLines: (applied) => renderApplied(asPrinted(applied), input),
      };
    }
    return planning(planConfiguration(configuration, { ...input, createProvider: parts.createProvider }, state, work));
  },
});

/** An error that rests on a stand-in is listed among the assumptions, and never printed as Terraform's. */
function asPrinted<Outcome extends { readonly diagnostics: readonly Diagnostic[] }>(outcome: Outcome): Outcome {
  return { ...outcome, diagnostics: outcome.diagnostics.filter(({ restsOn }) => !restsOn?.length) };
}
