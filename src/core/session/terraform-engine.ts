import type { Diagnostic } from "../base/index.ts";
import { loadConfiguration, lockedVersions, requirementsOf, type Configuration, type Parse } from "../config/index.ts";
import { planConfiguration, type Planned } from "../engines/terraform/index.ts";
import { renderApplied, renderPlan, renderPlanJson } from "../render/index.ts";
import type { Engine, Planning } from "./engine.ts";
import { keepingLastAnswer } from "./last-answer.ts";
import { withStoredTypes } from "./requirements.ts";

export const requirementsOfFiles = keepingLastAnswer(requirementsOf);

/** Terraform from 0.12, and OpenTofu. */
export const terraformEngine: Engine = {
  requirements: (files, release) => ({
    ...withStoredTypes(requirementsOfFiles(files, release), files),
    locked: lockedVersions(files),
  }),

  plan(input, state, work) {
    const { files, release, missingVariables, recall, providers, cloud, schemas } = input;
    const load = (parse?: Parse): Configuration => loadConfiguration(files, release, missingVariables, parse);
    const surroundings = [release.id, providers, cloud, schemas.catalog];
    const { configuration, memos } = recall?.(load, surroundings) ?? { configuration: load() };

    function planning({ plan, refusedByInit, apply, next, evaluate }: Planned, pass: string): Planning {
      const printed = asPrinted(plan);
      return {
        plan,
        configuration,
        apply,
        evaluate,
        next: (applied, nextWork) => planning(next(applied, nextWork), `${pass} next`),
        lines: () => renderPlan(printed, { release, files, refusedByInit }, memos?.begin(pass)),
        json: () => renderPlanJson(printed, release),
        appliedLines: (applied) => renderApplied(asPrinted(applied), input),
      };
    }
    return planning(
      planConfiguration(configuration, { ...input, memos }, state, work),
      work.trace ? "print traced" : "print",
    );
  },
};

/** An error that rests on a stand-in is listed among the assumptions, and never printed as Terraform's. */
function asPrinted<Outcome extends { readonly diagnostics: readonly Diagnostic[] }>(outcome: Outcome): Outcome {
  return { ...outcome, diagnostics: outcome.diagnostics.filter(({ restsOn }) => !restsOn?.length) };
}
