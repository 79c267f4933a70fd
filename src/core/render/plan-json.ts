import { hasErrors } from "../base/index.ts";
import type { Action, OutputChange, Plan, ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { formatModule } from "../state/index.ts";
import { goJsonQuote, isWhollyKnown, type Value } from "../values/index.ts";
import { knownJson, recordJson, sensitiveJson, unknownJson } from "./json-form.ts";
import { isSensitiveOutput } from "./outputs.ts";

// The text is put together by hand because `JSON.stringify` cannot write numbers of any precision.

/** Each field is JSON text already; one without any is left out. */
function object(fields: Readonly<Record<string, string | false | undefined>>): string {
  return recordJson(Object.entries(fields), (json) => json);
}

function text(value: string | undefined): string | undefined {
  return value ? goJsonQuote(value) : undefined;
}

function listOrNothing(items: readonly string[]): string | undefined {
  return items.length > 0 ? `[${items.join(",")}]` : undefined;
}

/** The text of `terraform show -json`, without the prior state, the configuration and the time. */
export function renderPlanJson(plan: Plan, release: Release): string {
  const resources = plan.resources.filter(isListed);
  const drift = plan.drift && release.does("driftInPlan") !== "none" ? plan.drift : [];
  const outputs = plan.outputs.map((output) => [output.name, output] as const);
  const planned = outputs.filter(([, { action }]) => action !== "delete");
  const changed = outputs.length > 0 && comparesOutputs(release) ? outputs : planned;
  return object({
    format_version: text(release.does("jsonPlanFormat")),
    terraform_version: text(release.version),
    planned_values: object({
      outputs: planned.length > 0 && recordJson(planned, plannedOutput),
      root_module: plannedModule(moduleTree(resources), release),
    }),
    resource_drift: listOrNothing(drift.map((change) => resourceChange(change, release))),
    resource_changes: listOrNothing(resources.map((change) => resourceChange(change, release))),
    output_changes: changed.length > 0 && recordJson(changed, (output) => outputChange(output, release)),
    errored: String(hasErrors(plan.diagnostics)),
  });
}

function isListed({ instance, action }: ResourceChange): boolean {
  return instance.mode === "managed" || (instance.mode === "data" && action !== "delete");
}

function actions(action: Action): string {
  return JSON.stringify(action.split("-then-"));
}

function known(value: Value, release: Release): string | undefined {
  if (value.kind === "unknown") return undefined;
  return knownJson(value, { dropsUnknownElements: !release.does("jsonPlanKeepsKnownParts") });
}

/** A provider as JSON plans and logs name it. */
export function printedSource(source: string, release: Release): string {
  return release.does("jsonPlanHasSources") ? release.qualifiedSource(source) : source.split("/").at(-1)!;
}

function identity({ instance, provider }: ResourceChange, release: Release): Record<string, string | undefined> {
  return {
    mode: text(instance.mode),
    type: text(instance.type),
    name: text(instance.name),
    index: typeof instance.key === "string" ? goJsonQuote(instance.key) : instance.key?.toString(),
    provider_name: text(printedSource(provider, release)),
  };
}

function resourceChange(change: ResourceChange, release: Release): string {
  const { before, after, replacePaths } = change;
  const hasSensitivity = release.does("jsonPlanHasSensitivity");
  return object({
    address: text(change.address),
    previous_address: text(change.movedFrom),
    module_address: text(formatModule(change.instance.module)),
    ...identity(change, release),
    deposed: text(change.deposed),
    change: object({
      actions: actions(change.action),
      before: known(before, release),
      after: known(after, release),
      after_unknown: isWhollyKnown(after) ? "{}" : unknownJson(after),
      before_sensitive: hasSensitivity && sensitiveJson(before),
      after_sensitive: hasSensitivity && sensitiveJson(after),
      replace_paths: replacePaths.length > 0 && release.does("jsonPlanHasReplacePaths") && JSON.stringify(replacePaths),
      importing: change.importId !== undefined && object({ id: text(change.importId) }),
    }),
    action_reason: change.reason && release.does("jsonPlanHasReasons") && text(change.reason),
  });
}

/** Until then a saved plan creates each output anew, and knows nothing of those that were removed. */
function comparesOutputs(release: Release): boolean {
  return release.does("outputsInPlan") === "changed";
}

function outputChange(output: OutputChange, release: Release): string {
  const isCompared = comparesOutputs(release);
  const isKnown = isWhollyKnown(output.after);
  const hasParts = isKnown || release.does("jsonPlanKeepsKnownParts");
  const sensitive = release.does("jsonPlanHasSensitivity") && String(isSensitiveOutput(output));
  return object({
    actions: actions(isCompared ? output.action : output.after.kind === "null" ? "delete" : "create"),
    before: isCompared ? known(output.before, release) : "null",
    after: hasParts && known(output.after, release),
    after_unknown: isKnown ? "false" : hasParts ? unknownJson(output.after) : "true",
    before_sensitive: sensitive,
    after_sensitive: sensitive,
  });
}

function plannedOutput(output: OutputChange): string {
  return object({
    sensitive: String(isSensitiveOutput(output)),
    value: isWhollyKnown(output.after) && knownJson(output.after),
  });
}

interface PlannedModule {
  readonly address: string;
  readonly resources: ResourceChange[];
  readonly children: Map<string, PlannedModule>;
}

function moduleTree(changes: readonly ResourceChange[]): PlannedModule {
  const root: PlannedModule = { address: "", resources: [], children: new Map() };
  for (const change of changes) {
    if (change.action === "delete" || change.action === "forget") continue;
    let module = root;
    for (let depth = 1; depth <= change.instance.module.length; depth++) {
      const address = formatModule(change.instance.module.slice(0, depth));
      if (!module.children.has(address)) module.children.set(address, { address, resources: [], children: new Map() });
      module = module.children.get(address)!;
    }
    module.resources.push(change);
  }
  return root;
}

function plannedModule({ address, resources, children }: PlannedModule, release: Release): string {
  const plannedResource = (change: ResourceChange): string =>
    object({
      address: text(change.address),
      ...identity(change, release),
      values: known(change.after, release),
      sensitive_values: release.does("jsonPlanFormat") !== "0.1" && sensitiveJson(change.after),
    });
  return object({
    resources: listOrNothing(resources.map(plannedResource)),
    address: text(address),
    child_modules: listOrNothing([...children.values()].map((child) => plannedModule(child, release))),
  });
}
