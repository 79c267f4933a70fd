import { Budget, error, hasErrors, type Diagnostic, type Files, type Work } from "../../base/index.ts";
import type { Applied, Plan } from "../../plans/index.ts";
import { plainLine, renderDiagnostics, type Line } from "../../render/index.ts";
import { objectValue, unknownValue } from "../../values/index.ts";
import type { PlanEvent } from "../terraform/index.ts";
import { withoutNulls } from "./bridge/properties.ts";
import { classOf, terraformType, type ResourceClass } from "./bridge/types.ts";
import { EMPTY_STACK, readCheckpoint, writeCheckpoint } from "./checkpoint.ts";
import { Deployment, type Surroundings } from "./deployment.ts";
import { renderDetails, renderTable, type Preview } from "./display/preview.ts";
import type { Host } from "./program/library.ts";
import { runProgram, syntaxErrors } from "./program/program.ts";
import type { Program } from "./program/tree.ts";
import { readProject } from "./project.ts";

/** The Terraform types of what the program makes and the state holds. `names` has the harvested types as its keys. */
export function typesInUse(program: Program, files: Files, state: string | undefined, names: object): string[] {
  const checkpoint = readCheckpoint(state);
  const stored = "resources" in checkpoint ? [...checkpoint.resources.values()] : [];
  const classes: ResourceClass[] = stored.flatMap(({ token }) => classOf(token) ?? []);
  const { name: project, stack } = readProject(files);
  const listener: Host = {
    project,
    stack,
    register: (resource) => (classes.push(resource), unknownValue()),
    export: () => {},
  };
  runProgram(program, files, listener, new Budget());
  return [...new Set(classes.flatMap((resource) => terraformType(resource, names) ?? []))];
}

export interface PreviewedStack {
  /** The preview in Terraform's terms. */
  readonly plan: Plan;
  lines(): Line[];
  details(): Line[];
  /** `pulumi up`, and what it prints. */
  update(work: Work<PlanEvent>): { readonly applied: Applied; readonly lines: Line[] };
}

export function previewStack(
  surroundings: Surroundings,
  state: string | undefined,
  work: Work<PlanEvent>,
): PreviewedStack {
  const { files, project, release, terraform } = surroundings;
  work.assume({
    id: "pulumi",
    text: "No Pulumi binary was recorded: the preview follows the source of Pulumi and of its Terraform bridge.",
  });
  if (release.assumption) work.assume(release.assumption);
  const read = readCheckpoint(state);
  const checkpoint = "resources" in read ? read : EMPTY_STACK;
  const unreadable = [...("resources" in read ? [] : [read]), ...syntaxErrors(surroundings.program)];
  const deployment = unreadable.length > 0 ? undefined : new Deployment(surroundings, checkpoint, work);
  const plan: Plan = deployment
    ? planOf(deployment)
    : { resources: [], outputs: [], diagnostics: unreadable, failedIn: "load" };

  const printed = (
    run: Deployment | undefined,
    diagnostics: readonly Diagnostic[],
    render: (preview: Preview) => Line[],
    done = false,
  ): Line[] => {
    // Each is printed by itself, since Terraform's way would fold those with one title into the first.
    const messages = diagnostics.flatMap((diagnostic) => [
      plainLine(""),
      ...renderDiagnostics([diagnostic], { release: terraform, files }),
    ]);
    if (!run || hasErrors(diagnostics)) return messages.slice(1);
    const isNewStack = checkpoint.outputs === undefined;
    return [
      ...render({ project, release, isNewStack, steps: run.steps, outputs: run.outputs(), budget: new Budget(), done }),
      ...messages,
    ];
  };
  return {
    plan,
    lines: () => printed(deployment, plan.diagnostics, renderTable),
    details: () => printed(deployment, plan.diagnostics, renderDetails),
    update(applying) {
      const run = new Deployment(surroundings, checkpoint, applying);
      const outputs = withoutNulls(objectValue(run.outputs().map(({ name, after }) => [name, after])));
      const saved = writeCheckpoint({ serial: checkpoint.serial + 1, resources: run.resources, outputs }, project);
      const applied = { state: saved, changes: run.applied, tolerated: [], diagnostics: run.diagnostics };
      return { applied, lines: printed(run, run.diagnostics, renderTable, true) };
    },
  };
}

function planOf(deployment: Deployment): Plan {
  const resources = deployment.steps.map(({ change }) => change);
  // With nothing left to preview, an empty preview would be no answer.
  const refuse = ({ title, detail, range }: Diagnostic): Diagnostic => ({
    ...error(title, detail, range),
    unsupported: true,
  });
  const diagnostics = resources.length === 0 ? deployment.diagnostics.map(refuse) : deployment.diagnostics;
  return {
    resources,
    outputs: deployment.outputs(),
    diagnostics,
    failedIn: hasErrors(diagnostics) ? "plan" : undefined,
  };
}
