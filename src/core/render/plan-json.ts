import { capitalised, compareText, hasErrors } from "../base/index.ts";
import type { PlanDetails, ShownObject } from "../engines/terraform/index.ts";
import { isPending, type Action, type OutputChange, type Plan, type ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { formatAddress, formatModule, type StoredOutput } from "../state/index.ts";
import { goJsonQuote, isWhollyKnown, printJson, typeToJson, type Value } from "../values/index.ts";
import { knownJson, recordJson, sensitiveJson, unknownJson } from "./json-form.ts";
import { isSensitiveOutput } from "./outputs.ts";
import { printedSource } from "./printed-source.ts";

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

/** The text of `terraform show -json`, without the time. */
export function renderPlanJson(plan: Plan, release: Release, details: PlanDetails): string {
  const { variables, priorObjects, priorOutputs, configuration, checks, relevantAttributes } = details;
  const resources = plan.resources.filter(isListed);
  const drift = plan.drift && release.does("driftInPlan") !== "none" ? plan.drift : [];
  const outputs = plan.outputs.map((output) => [output.name, output] as const);
  const planned = outputs.filter(([, { action }]) => action !== "delete");
  const changed = outputs.length > 0 && comparesOutputs(release) ? outputs : planned;
  const remaining = resources.filter(
    ({ action }) => action !== "delete" && (action !== "forget" || release.does("forgetLayout") !== "kept"),
  );
  const errored = hasErrors(plan.diagnostics);
  const verdicts = release.does("jsonPlanVerdicts");
  const values = (objects: readonly ShownObject[], shown: readonly (readonly [string, StoredOutput])[]): string =>
    object({
      outputs: shown.length > 0 && recordJson(shown, outputValue),
      root_module: moduleValues(moduleTree(objects), release, details),
    });
  return object({
    format_version: text(release.does("jsonPlanFormat")),
    terraform_version: text(release.version),
    variables: variables.size > 0 && recordJson(variables, (json) => printJson(json)),
    planned_values: values(
      remaining
        .sort((a, b) => compareText(a.address, b.address))
        .map(({ instance, provider, after }) => ({ instance, provider, value: after })),
      planned.map(([name, output]) => [name, { value: output.after, sensitive: isSensitiveOutput(output) }]),
    ),
    resource_drift: listOrNothing(drift.map((change) => resourceChange(change, release))),
    resource_changes: listOrNothing(resources.map((change) => resourceChange(change, release))),
    output_changes: changed.length > 0 && recordJson(changed, (output) => outputChange(output, release)),
    action_invocations: listOrNothing(resources.flatMap((change) => actionInvocations(change, release))),
    prior_state:
      priorObjects.length + priorOutputs.size > 0 &&
      object({
        format_version: text(release.does("jsonPlanFormat").replace(/^1\..*/, "1.0")),
        terraform_version: text(release.version),
        values: values(
          priorObjects,
          [...priorOutputs].sort(([a], [b]) => compareText(a, b)),
        ),
      }),
    configuration: printJson(configuration),
    relevant_attributes:
      release.does("driftInPlan") === "relevant" &&
      listOrNothing(relevantAttributes.map(({ resource, path }) => JSON.stringify({ resource, attribute: path }))),
    checks: release.does("customConditions") && listOrNothing(checks.map((check) => printJson(check))),
    applyable: verdicts === "all" && String(!errored && [...resources, ...plan.outputs].some(isChange)),
    complete: verdicts === "all" && String(!errored && !plan.targeted),
    errored: verdicts !== "none" && String(errored),
  });
}

function isChange(change: ResourceChange | OutputChange): boolean {
  return "instance" in change ? isPending(change) : change.action !== "no-op";
}

function actionInvocations({ address: trigger, actions = [] }: ResourceChange, release: Release): string[] {
  return actions.map(({ address, type, name, provider, event, position, config }) =>
    object({
      address: text(address),
      type: text(type),
      name: text(name),
      config_values: config && knownJson(config.value),
      config_sensitive: config && sensitiveJson(config.value),
      config_unknown: config && unknownJson(config.value),
      provider_name: text(printedSource(provider, release)),
      lifecycle_action_trigger: JSON.stringify({
        triggering_resource_address: trigger,
        action_trigger_event: event.split("_").map(capitalised).join(""),
        action_trigger_block_index: position[0],
        actions_list_index: position[1],
      }),
    }),
  );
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

function identity(
  { instance, provider }: Pick<ShownObject, "instance" | "provider">,
  release: Release,
): Record<string, string | undefined> {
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

/** In older releases a JSON plan lists every output as created, and leaves out those that were removed. */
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

function outputValue({ value, sensitive }: StoredOutput): string {
  const isKnown = isWhollyKnown(value);
  return object({
    sensitive: String(sensitive),
    type: isKnown && JSON.stringify(typeToJson(value.type)),
    value: isKnown && knownJson(value),
  });
}

interface ModuleValues {
  readonly address: string;
  readonly objects: ShownObject[];
  readonly children: Map<string, ModuleValues>;
}

function moduleTree(objects: readonly ShownObject[]): ModuleValues {
  const root: ModuleValues = { address: "", objects: [], children: new Map() };
  for (const shown of objects) {
    let module = root;
    for (let depth = 1; depth <= shown.instance.module.length; depth++) {
      const address = formatModule(shown.instance.module.slice(0, depth));
      if (!module.children.has(address)) module.children.set(address, { address, objects: [], children: new Map() });
      module = module.children.get(address)!;
    }
    module.objects.push(shown);
  }
  return root;
}

function moduleValues({ address, objects, children }: ModuleValues, release: Release, details: PlanDetails): string {
  const objectValues = (shown: ShownObject): string =>
    object({
      address: text(formatAddress(shown.instance)),
      ...identity(shown, release),
      schema_version: String(details.schemaVersionOf(shown.instance)),
      values: shown.value.kind !== "null" && known(shown.value, release),
      sensitive_values: release.does("jsonPlanFormat") !== "0.1" && sensitiveJson(shown.value),
      depends_on: listOrNothing(shown.dependencies?.map(goJsonQuote) ?? []),
      tainted: shown.tainted && "true",
      deposed_key: text(shown.deposed),
    });
  return object({
    resources: listOrNothing(objects.map(objectValues)),
    address: text(address),
    child_modules: listOrNothing([...children.values()].map((child) => moduleValues(child, release, details))),
  });
}
