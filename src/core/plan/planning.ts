import { compareText, hasErrors, type Diagnostic, type Work } from "../base/index.ts";
import type { Configuration } from "../config/index.ts";
import { evaluateExpression, type Evaluation } from "../evaluate/index.ts";
import { parseExpression, traversalsIn } from "../syntax/index.ts";
import { unknownValue } from "../values/index.ts";
import { compareAddresses } from "./address.ts";
import { applyChanges } from "./apply/apply.ts";
import type { PlanEvent } from "./events.ts";
import { buildGraph } from "./graph/graph.ts";
import type { ModuleNode } from "./graph/node.ts";
import type { PlanInput } from "./input.ts";
import type { Applied, Plan } from "./plan.ts";
import { Changes } from "./resource/changes.ts";
import { openEphemeral, planData } from "./resource/data.ts";
import { Imports } from "./resource/imports.ts";
import { planManaged } from "./resource/managed.ts";
import { Models } from "./resource/model.ts";
import { checkRemoved, planSurplus, planUndeclared } from "./resource/orphans.ts";
import { refresh } from "./resource/refresh.ts";
import { visitInstances } from "./resource/subject.ts";
import { checkSelfReferences, checkType, validateResource } from "./resource/validate.ts";
import { Waits } from "./resource/waits.ts";
import { Usage } from "./stand-in/usage.ts";
import { checkMoves } from "./state/check-moves.ts";
import { Inventory } from "./state/inventory.ts";
import { applyMoves } from "./state/moves.ts";
import { readState } from "./state/read.ts";
import { EMPTY_STATE } from "./state/state.ts";
import { checkReferences } from "./walk/check-references.ts";
import { Frame } from "./walk/frame.ts";
import { checkDefaults, readGivenValues } from "./walk/given-values.ts";
import { outputChanges } from "./walk/outputs.ts";
import { isFailure, type Project } from "./walk/project.ts";
import { walkGraph } from "./walk/visit.ts";
import { Walk } from "./walk/walk.ts";

/** A plan, and what can be done with it. */
export interface Planned {
  readonly plan: Plan;
  /** A root variable's default is invalid, so `terraform init` would already have stopped. */
  readonly refusedByInit: boolean;
  /** Only for a plan without errors. */
  apply(work: Work<PlanEvent>): Applied;
  /** An expression in the root module, with the planned values. */
  evaluate(source: string, work: Work<PlanEvent>): Evaluation;
}

/** Does what `terraform plan` does once the files are read. Each stage is reached only if the one before has no errors. */
export function planConfiguration(
  configuration: Configuration,
  input: PlanInput,
  stateText: string | undefined,
  work: Work<PlanEvent>,
): Planned {
  const { release } = input;
  const graph = buildGraph(configuration.root, release);
  const reading = readState(stateText);
  const defaultsIn = (modules: readonly ModuleNode[]): Diagnostic[] =>
    hasErrors(configuration.diagnostics) ? [] : checkDefaults(modules, input, work);
  const inRoot = defaultsIn([graph.root]);
  const inDefaults = inRoot.length > 0 ? inRoot : defaultsIn(graph.modules.slice(1));
  const loading = [...configuration.diagnostics, ...inDefaults, ...(reading.ok ? [] : [reading.problem])];
  const loaded = reading.ok && !hasErrors(loading);
  const { given, diagnostics: inVariables } = readGivenValues(configuration, input, work);
  const state = reading.ok ? reading.state : EMPTY_STATE;
  const moves = applyMoves(state.objects, graph, release, work);
  const inventory = new Inventory({ ...state, objects: moves.objects });
  const usage = new Usage(graph, input);
  const project: Project = {
    input,
    release,
    configuration,
    graph,
    given,
    inventory,
    usage,
    models: new Models(input, inventory, usage),
  };

  const walk = new Walk(project, work);
  const changes = new Changes();
  const stages: [Plan["failedIn"], () => readonly Diagnostic[]][] = [
    ["load", () => loading],
    ["validate", () => inVariables],
    ["validate", () => graph.diagnostics],
    ["validate", () => (work.site.phase === "next" ? [] : validate(project, work))],
    ["plan", () => moves.diagnostics],
    ["plan", () => plan(walk, changes)],
  ];
  const diagnostics: Diagnostic[] = [];
  const [failedIn] = stages.find(([, run]) => (diagnostics.push(...run()), diagnostics.some(isFailure))) ?? [];
  const resources = changes.all.toSorted(
    (a, b) => compareAddresses(a.instance, b.instance) || compareText(a.deposed ?? "", b.deposed ?? ""),
  );
  return {
    plan: {
      resources,
      outputs: loaded && failedIn !== "validate" ? outputChanges(walk) : [],
      diagnostics: distinct(diagnostics),
      stateless: state === EMPTY_STATE,
      failedIn,
    },
    refusedByInit: inRoot.length > 0,
    apply: (applying) => applyChanges(project, resources, changes.readings, applying),
    evaluate: (source, evaluating) => evaluateInRoot(source, walk, evaluating),
  };
}

function validate(project: Project, work: Work<PlanEvent>): Diagnostic[] {
  const walk = new Walk(project, { ...work, site: { ...work.site, phase: "validate" } });
  const imports = new Imports(walk);
  walkGraph(walk, { resource: (node) => validateResource(walk, node), import: (node) => imports.read(node) });
  // Without a schema Terraform finds no references in a resource, so nothing that failed holds it up.
  for (const node of walk.unfinished) if (node.kind === "resource") checkType(walk, node);
  return walk.diagnostics;
}

function plan(walk: Walk, changes: Changes): Diagnostic[] {
  if (!checkRemoved(walk)) return walk.diagnostics;
  const imports = new Imports(walk);
  const early = refresh(walk.project, walk.work);
  walkGraph(walk, {
    import: (node) => imports.read(node),
    resource: (node) => {
      if (!checkSelfReferences(walk, node)) return;
      if (node.resource.mode === "ephemeral") return visitInstances(walk, node, openEphemeral);
      if (node.resource.mode === "data") {
        const waits = new Waits(walk, node);
        return visitInstances(walk, node, (subject) => planData(subject, changes, waits, early));
      }
      visitInstances(walk, node, (subject) => planManaged(subject, changes, imports));
      planSurplus(walk, node, changes);
    },
  });
  planUndeclared(walk, changes);
  imports.checkAllTaken();
  // A bad move makes nonsense of the rest, so Terraform reports nothing else beside it.
  const inMoves = checkMoves(walk);
  if (inMoves.length > 0) changes.all.length = 0;
  return inMoves.length > 0 ? inMoves : walk.diagnostics;
}

/** Validation and planning raise the same warnings. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ title, detail, range, address, severity }: Diagnostic): string =>
    `${title} ${detail} ${range?.file}:${range?.start} ${severity === "error" ? address : ""}`;
  return [...new Map(diagnostics.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}

function evaluateInRoot(source: string, walk: Walk, work: Work<PlanEvent>): Evaluation {
  const { tree, diagnostics } = parseExpression("<console>", source, walk.project.release);
  const frame = new Frame(walk, walk.root, "console");
  const problems = diagnostics.length > 0 ? diagnostics : checkReferences(traversalsIn(tree), frame);
  return problems.length > 0 ? { value: unknownValue(), diagnostics: problems } : evaluateExpression(tree, frame, work);
}
