import { formatPath, NO_PATH, type Path } from "../../base/index.ts";
import { isWhollyKnown, recordValue, type Value } from "../../values/index.ts";
import { get } from "../access.ts";
import type { Resource } from "../model.ts";
import type { Planned } from "../provider.ts";
import { nullElements } from "../validate/nulls.ts";
import { someLine, type Diff } from "./diff.ts";
import type { Field } from "./field.ts";
import { LegacyResourceDiff, type DiffCall } from "./resource-diff.ts";
import { equivalent, restorePlanned, withUnknowns } from "./shim.ts";

/** A plan by the legacy SDK, as Terraform gets it from 0.12 on. */
export function planLegacy(resource: Resource, call: DiffCall): Planned {
  const nulls = nullElements(call.config);
  if (nulls.length > 0) return { planned: call.prior, requiresReplace: [], problems: nulls, legacy: true };
  const resourceDiff = new LegacyResourceDiff(resource, call);
  const { root, diffs, creating, problems } = resourceDiff;
  const { prior, proposed, address } = call;
  const unchanged: Planned = { planned: prior, requiresReplace: [], problems, legacy: true };
  if (!creating && diffs.parts.every((diff) => !diff)) return unchanged;

  const parts = root.fields.map((field, name) => {
    const patched = field.outside
      ? outsideValue(field, call)
      : restorePlanned(resourceDiff.after(name), get(proposed, name));
    return withUnknowns(field, patched, creating, address, NO_PATH, name);
  });
  const planned = recordValue("object", root.type, parts);
  if (!creating && equivalent(prior, planned)) return unchanged;
  return { planned, requiresReplace: creating ? [] : replacePaths(resourceDiff), problems, legacy: true };
}

function outsideValue(field: Field, { prior, proposed }: DiffCall): Value {
  if (field.name === "id") return prior.kind === "null" ? field.unknown : get(prior, "id");
  const written = get(proposed, field.name);
  const kept = field.isBlock ? isWhollyKnown(written) : !("writeOnly" in field.member && field.member.writeOnly);
  return kept && written.kind !== "null" ? written : field.null;
}

function replacePaths(resourceDiff: LegacyResourceDiff): Path[] {
  const paths = [...resourceDiff.replaced];
  for (const [name, diff] of resourceDiff.changes()) collect(resourceDiff.root.fields.get(name)!, diff, [name], paths);
  if (paths.length > 0) paths.push(["id"]);
  return [...new Map(paths.map((path) => [formatPath(path), path])).values()];
}

/** A path leads through lists of blocks, and ends at the first set or at the last attribute. */
function collect(field: Field, diff: Diff, path: Path, paths: Path[]): void {
  if (field.shape !== "list" || field.element.shape !== "object") {
    if (someLine(diff, (line) => line.requiresNew)) paths.push(path);
    return;
  }
  if (diff.line?.requiresNew) paths.push(path);
  for (const [index, block] of diff.parts ?? []) {
    for (const [name, part] of block.parts ?? [])
      collect(field.element.fields.get(name)!, part, [...path, Number(index), name], paths);
  }
}
