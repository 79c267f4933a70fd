import { compareText, type Work } from "../../base/index.ts";
import { Failure } from "../../evaluate/hil/index.ts";
import type { Action, ActionReason } from "../../plans/index.ts";
import type { FlatChange } from "../../providers/index.ts";
import { formatAddress } from "../../state/index.ts";
import { annotateParts, partAt, withOrigin } from "../../values/index.ts";
import { withDiff, type Attributes } from "./attributes.ts";
import { withoutIgnored } from "./ignore-changes.ts";
import { priorValue, type Instance } from "./instance.ts";
import type { Model } from "./models.ts";
import type { Change011 } from "./plan.ts";
import type { Stored } from "./store.ts";
import { structured } from "./structured.ts";

export interface Diffed {
  readonly lines: ReadonlyMap<string, FlatChange>;
  readonly action: Action;
  readonly planned: Attributes;
}

/** The provider's diff, with the `id` line that Terraform adds and without what `ignore_changes` takes out. */
export function diffInstance({ node, model, address, call }: Instance, stored: Stored | undefined): Diffed {
  const { attributes, problems } = model.flat.diff({
    prior: priorValue(model, stored),
    tainted: stored?.tainted,
    ...call,
  });
  const refusal = problems.find(({ severity }) => severity === "error");
  if (refusal) throw new Failure(refusal.title, refusal.detail, node.resource.range);
  const isNew = !stored || stored.tainted || [...attributes.values()].some(({ requiresNew }) => requiresNew);
  const id = stored?.attributes.get("id");
  const idLine = {
    old: id?.kind === "string" ? id.value : "",
    new: "",
    computed: true,
    removed: false,
    requiresNew: true,
    sensitive: false,
  };
  const whole = isNew ? new Map([...attributes, ["id", idLine]]) : attributes;
  const lines = !stored || stored.tainted ? whole : withoutIgnored(whole, node.resource.lifecycle.ignoreChanges);
  const replacement = node.resource.lifecycle.createBeforeDestroy ? "create-then-delete" : "delete-then-create";
  const creation = node.resource.mode === "data" ? "read" : "create";
  const action = !stored ? creation : lines.has("id") ? replacement : lines.size > 0 ? "update" : "no-op";
  return { lines, action, planned: withDiff(stored?.attributes, lines, address) };
}

export function changeOf(
  { node, model, instance, address, call }: Instance,
  stored: Stored | undefined,
  diffed: Diffed,
): Change011 {
  const { action, planned } = diffed;
  const before = structured(stored?.attributes, model.block, call.work);
  const after = action === "no-op" ? before : structured(planned, model.block, call.work);
  const lines = [...diffed.lines]
    .sort(([a], [b]) => Number(b === "id") - Number(a === "id") || compareText(a, b))
    .map(([key, line]) => ({ key, path: (line.removed ? before : after).paths.get(key), ...line }));
  const replaces = stored !== undefined && diffed.lines.has("id");
  const reason = stored?.tainted ? "replace_because_tainted" : "replace_because_cannot_update";
  return {
    address,
    instance,
    provider: `hashicorp/${node.resource.provider.name}`,
    schema: model.block,
    action,
    reason: replaces ? reason : undefined,
    ...(action === "update" && model.inferred && { mayReplace: true }),
    before: before.value,
    after: annotateParts(after.value, (part, name) =>
      part.origin ? part : withOrigin(part, partAt(call.config, name)?.origin),
    ),
    replacePaths: lines.flatMap(({ key, requiresNew, path }) =>
      replaces && requiresNew && path && key !== "id" ? [path] : [],
    ),
    range: node.resource.range,
    lines,
  };
}

export function destruction(
  { instance, provider, attributes, deposed }: Stored,
  { block }: Model,
  reason: ActionReason | undefined,
  work: Work,
): Change011 {
  return {
    address: formatAddress(instance),
    instance,
    provider: `hashicorp/${provider}`,
    schema: block,
    action: "delete",
    deposed,
    reason,
    before: structured(attributes, block, work).value,
    after: structured(undefined, block, work).value,
    replacePaths: [],
    lines: [],
  };
}
