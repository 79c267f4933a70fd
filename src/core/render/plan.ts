import { hasErrors } from "../base/index.ts";
import { isReplacement, type Action, type Plan, type ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { renderDiagnostics, type Printing } from "./diagnostics.ts";
import { renderDrift } from "./drift.ts";
import { ACTION_SYMBOLS } from "./heading.ts";
import { BLANK, plainLine, type Line } from "./line.ts";
import { renderOutputs } from "./outputs.ts";
import { renderResources } from "./resources.ts";
import { wrapped } from "./wrap.ts";

/** What `terraform plan -no-color` prints: the plan, then warnings and errors. */
export function renderPlan(plan: Plan, printing: Printing & { readonly refusedByInit?: boolean }): Line[] {
  const { release } = printing;
  const failed = hasErrors(plan.diagnostics);
  const printsPlan = !failed || (plan.failedIn === "plan" && release.does("printsPartialPlans"));
  const changes = printsPlan ? renderChanges(plan, release, failed) : [];
  return paragraphs([
    printing.refusedByInit && initRefusal(release),
    ...changes,
    renderDiagnostics(plan.diagnostics, printing),
  ]);
}

/** What stands before errors that `terraform init` already stops at, so that nobody gets as far as a plan. */
function initRefusal(release: Release): Line[] {
  const opening = release.does("initRefusal");
  const { product } = release;
  const rule = `The ${product} configuration must be valid before initialization so that\n${product} can determine which modules and providers need to be installed.`;
  return opening ? `${opening}\n\n${rule}`.split("\n").map((row) => plainLine(row)) : [];
}

type Paragraph = readonly Line[] | false | undefined;

function paragraphs(parts: readonly Paragraph[]): Line[] {
  const pieces = parts.flatMap((part) => (part && part.length > 0 ? [[BLANK], part] : []));
  return ([] as Line[]).concat(...pieces.slice(1));
}

function isPrinted({ action, instance, movedFrom, importId }: ResourceChange): boolean {
  if (instance.mode !== "managed") return instance.mode === "data" && action === "read";
  return action !== "no-op" || movedFrom !== undefined || importId !== undefined;
}

function renderChanges(plan: Plan, release: Release, failed: boolean): Paragraph[] {
  const changes = plan.resources.filter(isPrinted);
  const outputs = renderOutputs(plan.outputs, release);
  const isIdle = changes.length === 0 && !outputs;
  const drift = renderDrift(plan, release, !isIdle);
  if (isIdle) return [drift, failed ? planningFailed(release) : noChanges(release, plan.destroy, drift.length > 0)];

  const actions = new Set(changes.map(({ action }) => action).filter((action) => action !== "no-op"));
  const onlyOutputs = actions.size === 0 && release.does("explainsIdlePlans");
  // 0.13 works the outputs out against the state, so without one it counts them as changes but prints none.
  const showsOutputs = !plan.stateless || release.does("outputsInPlan") !== "changed-values";
  const listsResources = changes.length > 0 || !onlyOutputs;
  const { product } = release;
  const announcement = failed
    ? `${product} planned the following actions, but then encountered a problem:`
    : `${product} will perform the following actions:`;
  const outputsOnlyNote = `You can apply this plan to save these new output values to the ${product} state, without changing any real infrastructure.`;
  return [
    drift,
    !onlyOutputs && [...introduction(release), ...legend(actions, release)],
    listsResources && [plainLine(announcement)],
    renderResources(changes, release),
    listsResources && [summary(changes, release)],
    outputs && showsOutputs && [plainLine("Changes to Outputs:", "heading"), ...outputs],
    outputs && onlyOutputs && wrapped(outputsOnlyNote),
  ];
}

function introduction(release: Release): Line[] {
  const symbols = "Resource actions are indicated with the following symbols:";
  return wrapped(
    release.does("namesProvidersInIntroduction")
      ? `${release.product} used the selected providers to generate the following execution plan. ${symbols}`
      : `An execution plan has been generated and is shown below.\n${symbols}`,
  );
}

function legend(actions: ReadonlySet<Action>, release: Release): Line[] {
  const meanings: [Action, string | false][] = [
    ["create", "create"],
    ["update", actions.has("update") && release.does("updateLegend")],
    ["delete", "destroy"],
    ["delete-then-create", "destroy and then create replacement"],
    ["create-then-delete", "create replacement and then destroy"],
    ["read", "read (data resources)"],
    ["forget", actions.has("forget") && release.does("forgetLayout") !== "kept" && "forget"],
  ];
  return meanings
    .filter(([action, meaning]) => meaning && actions.has(action))
    .map(([action, meaning]) => ({ spans: [ACTION_SYMBOLS[action], { text: ` ${meaning}` }] }));
}

export function summary(changes: readonly ResourceChange[], release: Release): Line {
  const count = (wanted: Action): number => changes.filter(({ action }) => action === wanted).length;
  const replaced = changes.filter(({ action }) => isReplacement(action)).length;
  const imported = changes.filter(({ importId }) => importId !== undefined).length;
  const counts = [
    imported > 0 && `${imported} to import`,
    `${count("create") + replaced} to add`,
    `${count("update")} to change`,
    `${count("delete") + replaced} to destroy`,
    count("forget") > 0 && release.does("forgetLayout") === "counted" && `${count("forget")} to forget`,
  ];
  const invoked = changes.reduce((sum, { actions = [] }) => sum + actions.length, 0);
  const text = ` ${counts.filter(Boolean).join(", ")}.${invoked > 0 ? ` Actions: ${invoked} to invoke.` : ""}`;
  return { spans: [{ text: "Plan:", style: "heading" }, { text }] };
}

function planningFailed({ product }: Release): Line[] {
  const rest = ` ${product} encountered an error while generating this plan.`;
  return [{ spans: [{ text: "Planning failed.", style: "error" }, { text: rest }] }, BLANK];
}

export function noChanges(release: Release, destroy?: boolean, hasDrift?: boolean): Line[] {
  const [verdict, detail] = whyNoChanges(release, destroy, hasDrift);
  const spans = [{ text: "No changes.", style: "create" } as const, { text: ` ${verdict}` }];
  return [{ spans }, BLANK, ...wrapped(detail)];
}

function whyNoChanges(release: Release, destroy?: boolean, hasDrift?: boolean): [verdict: string, detail: string] {
  const { product } = release;
  if (!release.does("explainsIdlePlans")) {
    return [
      "Infrastructure is up-to-date.",
      "This means that Terraform did not detect any differences between your\nconfiguration and real physical resources that exist. As a result, no\nactions need to be performed.",
    ];
  }
  if (destroy) {
    return [
      "No objects need to be destroyed.",
      `Either you have not created any objects yet or the existing objects were already deleted outside of ${product}.`,
    ];
  }
  return [
    "Your infrastructure matches the configuration.",
    hasDrift
      ? "Your configuration already matches the changes detected above. If you'd like to update the Terraform state to match, create and apply a refresh-only plan:\n  terraform apply -refresh-only"
      : `${product} has compared your real infrastructure against your configuration and found no differences, so no changes are needed.`,
  ];
}
