import { compareText, isFailure, type Diagnostic, type Work } from "../../base/index.ts";
import type { Configuration } from "../../config/index.ts";
import { evaluateExpression, type Evaluation } from "../../evaluate/index.ts";
import type { Applied, Plan, ResourceChange } from "../../plans/index.ts";
import { compareAddresses, readState, stateFromJson, EMPTY_STATE, type StateReading } from "../../state/index.ts";
import { parseExpression, traversalsIn } from "../../syntax/index.ts";
import { unknownValue } from "../../values/index.ts";
import { applyChanges } from "./apply/apply.ts";
import type { PlanEvent } from "./events.ts";
import { buildGraph, type Graph } from "./graph/graph.ts";
import type { PlanInput } from "./input.ts";
import { prepare } from "./prepare.ts";
import { Changes } from "./resource/changes.ts";
import { checkReferences } from "./walk/check-references.ts";
import { EvalContext } from "./walk/eval-context.ts";
import { outputChanges } from "./walk/outputs.ts";
import { Walk } from "./walk/walk.ts";
import { planWalk, validateWalk } from "./walks.ts";

/** A plan, and what can be done with it. */
export interface Planned {
  readonly plan: Plan;
  /** `terraform init` would already have stopped at the errors. */
  readonly refusedByInit: boolean;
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
  return planAgainst(
    readState(stateText),
    { configuration, graph: buildGraph(configuration.root, input.release), input },
    work,
  );
}

interface Setup {
  readonly configuration: Configuration;
  readonly graph: Graph;
  readonly input: PlanInput;
}

function planAgainst(reading: StateReading, setup: Setup, work: Work<PlanEvent>): Planned {
  const { project, problems, refusedByInit } = prepare(setup.configuration, setup.graph, setup.input, reading, work);
  const walk = new Walk(project, work);
  const changes = new Changes();
  const { diagnostics, failedIn } = runStages([
    ["load", () => problems.loading],
    ["validate", () => problems.variables],
    ["validate", () => project.graph.diagnostics],
    // The plan after an apply is of the configuration that has just passed.
    ["validate", () => (work.site.phase === "next" ? [] : validateWalk(project, work))],
    ["plan", () => problems.moves],
    ["plan", () => planWalk(walk, changes)],
  ]);
  const resources = changes.all.toSorted(inPrintedOrder);
  const outputs = !failedIn || failedIn === "plan" ? outputChanges(walk) : [];
  return {
    plan: { resources, outputs, diagnostics, stateless: reading.ok && reading.state === EMPTY_STATE, failedIn },
    refusedByInit,
    apply: (applying) => applyChanges(project, resources, changes.readings, applying),
    next: ({ stateJson }, planning) => planAgainst({ ok: true, state: stateFromJson(stateJson) }, setup, planning),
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
