import { compareText, isFailure, type Diagnostic, type Work } from "../../base/index.ts";
import type { Configuration } from "../../config/index.ts";
import { evaluateExpression, type Evaluation } from "../../evaluate/index.ts";
import type { Applied, Plan, ResourceChange } from "../../plans/index.ts";
import { compareAddresses, readState, stateFromJson, EMPTY_STATE, type ParsedState } from "../../state/index.ts";
import { parseExpression, traversalsIn } from "../../syntax/index.ts";
import { unknownValue } from "../../values/index.ts";
import { applyChanges } from "./apply/apply.ts";
import type { PlanEvent } from "./events.ts";
import { buildGraph, type Graph } from "./graph/graph.ts";
import type { PlanInput } from "./input.ts";
import type { planDetails } from "./json/details.ts";
import { destroyedOutputs } from "./options/destroy.ts";
import { relevantAttributes } from "./options/relevant-attributes.ts";
import { prepare } from "./prepare.ts";
import { Changes } from "./resource/changes.ts";
import { withFittedStandIns } from "./stand-in/fitting.ts";
import { checkReferences } from "./walk/check-references.ts";
import { EvalContext } from "./walk/eval-context.ts";
import { outputChanges } from "./walk/outputs.ts";
import { Walk } from "./walk/walk.ts";
import { destroyWalk, planWalk, validateWalk } from "./walks.ts";

/** A plan, and what can be done with it. */
export interface Planned {
  readonly plan: Plan;
  /** `terraform init` would already have stopped at the errors. */
  readonly refusedByInit: boolean;
  /** What `planDetails` takes. It is called from outside, so that an embed need not load it. */
  readonly forDetails: Parameters<typeof planDetails>;
  /** Only for a plan without errors. */
  readonly apply: (work: Work<PlanEvent>) => Applied;
  /** The plan after that apply. */
  readonly next: (applied: Applied, work: Work<PlanEvent>) => Planned;
  /** An expression in the root module, with the planned values. */
  readonly evaluate: (source: string, work: Work<PlanEvent>) => Evaluation;
}

type Stage = readonly [phase: Plan["failedIn"], run: () => readonly Diagnostic[]];

/** Does what `terraform plan` does once the files are read. */
export function planConfiguration(
  configuration: Configuration,
  input: PlanInput,
  stateText: string | undefined,
  work: Work<PlanEvent>,
): Planned {
  const [parsed, graph] = [readState(stateText, input.files), buildGraph(configuration.root, input.release)];
  return withFittedStandIns(
    work,
    (demands, attempt) => planAgainst(parsed, { configuration, graph, input: { ...input, demands } }, attempt),
    ({ plan }) => plan.diagnostics,
  );
}

interface Setup {
  readonly configuration: Configuration;
  readonly graph: Graph;
  readonly input: PlanInput;
}

function planAgainst(parsed: ParsedState, setup: Setup, work: Work<PlanEvent>): Planned {
  const { configuration, graph, input } = setup;
  const { project, drift, problems, refusedByInit } = prepare(configuration, graph, input, parsed, work);
  const { destroy } = input.options;
  const walk = new Walk(project, work);
  const changes = new Changes();
  const { diagnostics, failedIn } = runStages([
    ["load", () => problems.flags],
    ["load", () => problems.loading],
    ["validate", () => problems.variables],
    ["validate", () => project.graph.diagnostics],
    // The plan after an apply is of the configuration that has just passed.
    ["validate", () => (work.site.phase === "next" ? [] : validateWalk(project, work))],
    ["plan", () => problems.state],
    ["plan", () => (destroy ? destroyWalk : planWalk)(walk, changes)],
  ]);
  const resources = changes.all.toSorted(inPrintedOrder);
  const outputs = failedIn && failedIn !== "plan" ? [] : destroy ? destroyedOutputs(walk) : outputChanges(walk);
  const plan: Plan = {
    resources,
    outputs,
    diagnostics,
    stateless: parsed.ok && parsed.state === EMPTY_STATE,
    failedIn,
    destroy,
    targeted: project.targeting && true,
    // A destroy takes in what the refresh found, but does not report it.
    ...(drift.length > 0 &&
      !destroy && {
        drift: drift.toSorted(inPrintedOrder),
        relevantAttributes: relevantAttributes(walk, { resources, outputs }, work),
      }),
  };
  // The same command again. What was to be replaced, and what the refresh found, are in the new state.
  const again = { ...setup, input: { ...input, options: { ...input.options, replace: [], drift: [] } } };
  return {
    plan,
    refusedByInit,
    forDetails: [walk, plan, changes.dataResults],
    apply: (applying) => applyChanges(project, plan, changes.dataResults, applying),
    next: ({ stateJson }, planning) => planAgainst({ ok: true, state: stateFromJson(stateJson) }, again, planning),
    evaluate: (source, evaluating) => evaluateInRoot(source, walk, evaluating),
  };
}

/** Each stage is reached only if the one before has no errors. A warning that several of them raise is kept once. */
function runStages(stages: readonly Stage[]): Pick<Plan, "diagnostics" | "failedIn"> {
  const distinct = new Map<string, Diagnostic>();
  for (const [phase, run] of stages) {
    const found = run();
    for (const diagnostic of found) {
      const { title, detail, range, address, severity } = diagnostic;
      distinct.set(
        `${title} ${detail} ${range?.file}:${range?.start} ${severity === "error" ? address : ""}`,
        diagnostic,
      );
    }
    if (found.some(isFailure)) return { diagnostics: [...distinct.values()], failedIn: phase };
  }
  return { diagnostics: [...distinct.values()] };
}

function inPrintedOrder(a: ResourceChange, b: ResourceChange): number {
  return compareAddresses(a.instance, b.instance) || compareText(a.deposed ?? "", b.deposed ?? "");
}

function evaluateInRoot(source: string, walk: Walk, work: Work<PlanEvent>): Evaluation {
  const { tree, diagnostics } = parseExpression("<console>", source, walk.project.release);
  const evalContext = new EvalContext(walk, walk.root, "console");
  const problems = diagnostics.length > 0 ? diagnostics : checkReferences(traversalsIn(tree), evalContext);
  return problems.length > 0
    ? { value: unknownValue(), diagnostics: problems }
    : evaluateExpression(tree, evalContext, work);
}
