import { hasErrors, type Diagnostic, type Work } from "../../base/index.ts";
import type { Configuration } from "../../config/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { EMPTY_STATE, formatAddress, PriorState, type State, type ParsedState } from "../../state/index.ts";
import type { PlanEvent } from "./events.ts";
import type { Graph } from "./graph/graph.ts";
import type { PlanInput } from "./input.ts";
import { applyMoves } from "./moves/moves.ts";
import { readAddressFlags } from "./options/addresses.ts";
import { refreshState } from "./options/drift.ts";
import { Targeting, targetingWarning } from "./options/targeting.ts";
import { Models } from "./resource/model.ts";
import { Usage } from "./stand-in/usage.ts";
import { checkDefaults } from "./walk/defaults.ts";
import { readGivenValues } from "./walk/given-values.ts";
import type { Project } from "./walk/project.ts";

/** There is a project even after errors, so that the console has something to evaluate in. */
export interface Prepared {
  readonly project: Project;
  /** What the refresh found changed. */
  readonly drift: readonly ResourceChange[];
  /** By the stage at which Terraform reports them. */
  readonly problems: Record<"flags" | "loading" | "variables" | "state", readonly Diagnostic[]>;
  /** `terraform init` would already have stopped, at a mistake in the root module's own files. */
  readonly refusedByInit: boolean;
}

/** All that comes before the first walk. */
export function prepare(
  configuration: Configuration,
  graph: Graph,
  input: PlanInput,
  parsed: ParsedState,
  work: Work<PlanEvent>,
): Prepared {
  const { release } = input;
  const modules = hasErrors(configuration.diagnostics) ? [] : graph.modules;
  const inRoot = checkDefaults(modules.slice(0, 1), input, work);
  const inDefaults = inRoot.length > 0 ? inRoot : checkDefaults(modules.slice(1), input, work);
  const { given, diagnostics: variables } = readGivenValues(configuration, input, work);

  const flags = readAddressFlags(input.options, release);
  const targeting = flags.targets.length > 0 ? new Targeting(graph, flags.targets, release) : undefined;
  const replace = new Map(flags.replace.map((instance) => [formatAddress(instance), instance]));
  const usage = new Usage(graph, input);
  const state = parsed.ok ? parsed.state : EMPTY_STATE;
  const projectWith = (objects: State["objects"]): Project => {
    const priorState = new PriorState({ ...state, objects });
    const models = new Models(input, priorState, usage);
    return { input, release, graph, given, targeting, replace, priorState, usage, models };
  };

  const moved = applyMoves(state.objects, graph, release, work);
  const stale = projectWith(moved.objects);
  const refreshed = input.options.drift?.length ? refreshState(stale, work) : undefined;
  return {
    project: refreshed ? projectWith(refreshed.objects) : stale,
    drift: refreshed?.drift ?? [],
    problems: {
      flags: flags.diagnostics,
      loading: [...configuration.diagnostics, ...inDefaults, ...(parsed.ok ? [] : [parsed.problem])],
      variables,
      state: [
        ...(targeting ? [...targetingWarning(release), ...targeting.checkMoves(moved.objects)] : []),
        ...moved.diagnostics,
        ...(refreshed?.diagnostics ?? []),
      ],
    },
    refusedByInit: flags.diagnostics.length === 0 && (Boolean(configuration.refusedByInit) || inRoot.length > 0),
  };
}
