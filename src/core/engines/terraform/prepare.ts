import { hasErrors, type Diagnostic, type Work } from "../../base/index.ts";
import type { Configuration } from "../../config/index.ts";
import { PriorState, EMPTY_STATE, type StateReading } from "../../state/index.ts";
import type { PlanEvent } from "./events.ts";
import type { Graph } from "./graph/graph.ts";
import type { PlanInput } from "./input.ts";
import { applyMoves } from "./moves/moves.ts";
import { Models } from "./resource/model.ts";
import { Usage } from "./stand-in/usage.ts";
import { checkDefaults } from "./walk/defaults.ts";
import { readGivenValues } from "./walk/given-values.ts";
import type { Project } from "./walk/project.ts";

/** There is a project even after errors, so that the console has something to evaluate in. */
export interface Prepared {
  readonly project: Project;
  /** By the stage at which Terraform reports them. */
  readonly problems: Record<"loading" | "variables" | "moves", readonly Diagnostic[]>;
  /** `terraform init` would already have stopped, at a mistake in the root module's own files. */
  readonly refusedByInit: boolean;
}

/** All that comes before the first walk. */
export function prepare(
  configuration: Configuration,
  graph: Graph,
  input: PlanInput,
  reading: StateReading,
  work: Work<PlanEvent>,
): Prepared {
  const { release } = input;
  const modules = hasErrors(configuration.diagnostics) ? [] : graph.modules;
  const inRoot = checkDefaults(modules.slice(0, 1), input, work);
  const inDefaults = inRoot.length > 0 ? inRoot : checkDefaults(modules.slice(1), input, work);
  const { given, diagnostics: variables } = readGivenValues(configuration, input, work);

  const state = reading.ok ? reading.state : EMPTY_STATE;
  const { objects, diagnostics: moves } = applyMoves(state.objects, graph, release, work);
  const priorState = new PriorState({ ...state, objects });
  const usage = new Usage(graph, input);
  const loading = [...configuration.diagnostics, ...inDefaults, ...(reading.ok ? [] : [reading.problem])];
  return {
    project: { input, release, graph, given, priorState, usage, models: new Models(input, priorState, usage) },
    problems: { loading, variables, moves },
    refusedByInit: Boolean(configuration.refusedByInit) || inRoot.length > 0,
  };
}
