import { at, error, hasErrors, untraced, type Diagnostic, type Work } from "../../base/index.ts";
import type { Configuration } from "../../config/index.ts";
import { Failure, RawEvaluator } from "../../evaluate/hil/index.ts";
import type { Applied } from "../../plans/index.ts";
import { compareAddresses } from "../../state/index.ts";
import { parseHilExpression } from "../../syntax/hcl1/index.ts";
import { unknownValue, type Value } from "../../values/index.ts";
import type { PlanEvent } from "../terraform/events.ts";
import type { PlanInput } from "../terraform/input.ts";
import { readAddressFlags } from "../terraform/options/addresses.ts";
import { applyChanges } from "./apply.ts";
import type { DataResult } from "./data.ts";
import { buildGraph } from "./graph.ts";
import { Models } from "./models.ts";
import { readGiven } from "./named-values.ts";
import { planDestroy, refreshed, targeted } from "./options.ts";
import { planChanges, refresh, validate } from "./phases.ts";
import type { Diagnostic011, Plan011 } from "./plan.ts";
import { scopeIn } from "./scope.ts";
import { noteMissingModules } from "./stand-ins.ts";
import { readStore } from "./store.ts";
import { Walk, type Project } from "./walk.ts";

export interface Planning011 {
  readonly plan: Plan011;
  /** Only for a plan without errors. */
  readonly apply: (work: Work<PlanEvent>) => Applied;
  /** What would stand inside `${ }` in the root module, with the values of the last walk that ran. */
  readonly evaluate: (
    file: string,
    source: string,
    work: Work<PlanEvent>,
  ) => { readonly value: Value; readonly diagnostics: readonly Diagnostic[] };
}

/** The walks of `terraform plan` up to 0.11: validate, refresh and plan. Each runs only if the one before it passed. */
export function planTerraform011(
  configuration: Configuration,
  input: PlanInput,
  state: string | undefined,
  work: Work<PlanEvent>,
): Planning011 {
  if (hasErrors(configuration.diagnostics)) return stopped(configuration.diagnostics, "load");
  const { targets, diagnostics: ofFlags } = readAddressFlags(input.options, input.release);
  if (ofFlags.length > 0) return stopped(ofFlags, "load");
  const saved = readStore(state, input.release);
  if ("severity" in saved) return stopped([saved], "load");
  const { given, diagnostics } = readGiven(configuration, input, work);
  const graph = buildGraph(configuration.root);
  const cycles = graph.cycles.map((cycle) => {
    const addresses = cycle.map(({ address }) => address).reverse();
    return error(`Cycle: ${addresses.join(", ")}`, "Each of these needs another of them.");
  });
  if (diagnostics.length + cycles.length > 0) return stopped(diagnostics.length > 0 ? diagnostics : cycles, "validate");
  const whole: Project = { input, graph, given, models: new Models(input) };
  const { destroy } = input.options;
  const { graph: kept, keeps } = targeted(graph, destroy ? [] : targets);
  const project = { ...whole, graph: kept };
  const { store, drift, diagnostics: ofDrift } = refreshed(saved, whole, work);
  noteMissingModules(graph.root, work);

  const validation = new Walk(
    whole,
    "validate",
    store,
    work.site.phase === "plan" ? at(work, { phase: "validate" }) : untraced(work),
  );
  validate(validation);
  if (validation.hasErrors()) return stopped(validation.diagnostics, "validate", validation);

  const refreshing = new Walk(project, "refresh", store, untraced(work));
  const hasData = graph.order.some((node) => "resource" in node && node.resource.mode === "data");
  // Against a state, a refresh that has nothing to read could only repeat the plan's own errors.
  const reads = hasData || store.resources.size === 0 ? refresh(refreshing) : new Map<string, DataResult>();
  const warnings = [...validation.diagnostics, ...ofDrift].filter(({ severity }) => severity === "warning");
  if (refreshing.hasErrors()) return stopped([...warnings, ...refreshing.diagnostics], "plan", refreshing);

  const planning = new Walk(project, "plan", store, work);
  const changes = destroy ? planDestroy(planning, targets) : planChanges(planning, reads).filter(keeps);
  const resources = changes.sort((a, b) => compareAddresses(a.instance, b.instance));
  const failedIn = planning.hasErrors() ? "plan" : undefined;
  return {
    plan: {
      resources,
      outputs: [],
      diagnostics: [...warnings, ...planning.diagnostics],
      failedIn,
      drift,
      destroy,
      targeted: targets.length > 0,
    },
    apply: (applying) => applyChanges(new Walk(project, "apply", store, applying), resources, reads),
    evaluate: evaluatorFor(planning),
  };
}

function stopped(diagnostics: readonly Diagnostic011[], failedIn: Plan011["failedIn"], walk?: Walk): Planning011 {
  return {
    plan: { resources: [], outputs: [], diagnostics, failedIn, failedInRefresh: walk?.operation === "refresh" },
    apply: () => ({ state: "", changes: [], tolerated: [], diagnostics }),
    evaluate: walk ? evaluatorFor(walk) : () => ({ value: unknownValue(), diagnostics }),
  };
}

function evaluatorFor(walk: Walk): Planning011["evaluate"] {
  return (file, source, work) => {
    const expression = parseHilExpression(file, source);
    if (expression.kind === "invalid") return { value: unknownValue(), diagnostics: expression.diagnostics };
    try {
      return {
        value: new RawEvaluator(scopeIn(walk, walk.project.graph.root, file)).value([expression], work),
        diagnostics: [],
      };
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      return { value: unknownValue(), diagnostics: [error(thrown.message, thrown.detail, thrown.range)] };
    }
  };
}
