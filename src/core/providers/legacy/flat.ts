import { untraced } from "../../base/index.ts";
import { expandFlat, keyTree } from "../../state/index.ts";
import { nullValue, unknownValue, type Value } from "../../values/index.ts";
import { get, textOf, withAttributes } from "../access.ts";
import { applyChange } from "../apply/apply.ts";
import { readLocally } from "../apply/read.ts";
import type { Resource } from "../model.ts";
import type { FlatCall, FlatChange, FlatResource } from "../provider.ts";
import { validateConfig } from "../validate/validate.ts";
import { assumeHash } from "./assumptions.ts";
import { rootField, type Field } from "./field.ts";
import { flattenDatum, flattenDiff } from "./flatmap.ts";
import { LooseConfig, scalarFromText } from "./loose.ts";
import { patchObject } from "./patch.ts";
import { read, readRoot } from "./read.ts";
import { LegacyResourceDiff } from "./resource-diff.ts";

export function flatResource(resource: Resource): FlatResource {
  const root = rootField(resource);
  const resourceDiffOf = (call: FlatCall, prior: Value): LegacyResourceDiff => {
    const config = new LooseConfig(root, call).value;
    return new LegacyResourceDiff(resource, {
      ...call,
      address: call.work.site.address,
      prior,
      config,
      proposed: config,
    });
  };
  const flatten = (state: Value): Map<string, string> => {
    const flat = new Map(get(state, "id").kind === "string" ? [["id", textOf(get(state, "id"))]] : []);
    flattenDatum(root, readRoot(root, state), "", flat);
    return flat;
  };
  return {
    validate(call) {
      const { value, errors, lostTypes } = new LooseConfig(root, call);
      for (const event of lostTypes) call.work.trace?.(event, call.work.site);
      const others = validateConfig(resource, value, call.work).filter(
        ({ title }) => !errors.some((error) => error.title === title),
      );
      return [...errors, ...others];
    },
    diff(call) {
      const resourceDiff = resourceDiffOf(call, call.prior);
      const attributes = linesOf(resourceDiff, call);
      const replacing = call.tainted || [...attributes.values()].some((line) => line.requiresNew);
      if (resourceDiff.creating || !replacing) return { attributes, problems: resourceDiff.problems };
      const afresh = linesOf(resourceDiffOf({ ...call, work: untraced(call.work) }, nullValue()), call);
      return { attributes: replacement(attributes, afresh, flatten(call.prior)), problems: resourceDiff.problems };
    },
    apply(call) {
      const { old, diffs, creating } = resourceDiffOf({ ...call, work: untraced(call.work) }, call.prior);
      const id = creating ? unknownValue(root.fields.get("id")?.type) : get(call.prior, "id");
      const planned = withAttributes(patchObject(root, old, diffs), [["id", id]]);
      const { state, refreshed, problems } = applyChange(resource, {
        ...call,
        address: call.work.site.address,
        planned,
      });
      return { state: refreshed ?? state, problems };
    },
    read: (call) =>
      readLocally(resource, {
        ...call,
        address: call.work.site.address,
        config: new LooseConfig(root, call).value,
      }),
    flatten,
    expand: (attributes) =>
      expandFlat(root.type, keyTree(attributes), (text, type) => scalarFromText(type, text) ?? nullValue(type)),
    members(path, set) {
      const field = path.reduce<Field | undefined>(
        (outer, step) => (typeof step === "number" ? outer?.element : outer?.fields.get(step)),
        root,
      );
      return [...((field && read(field, set, undefined, []))?.parts ?? [])].map(([code, { value }]) => [code, value]);
    },
  };
}

function linesOf(resourceDiff: LegacyResourceDiff, { work }: FlatCall): Map<string, FlatChange> {
  const { root, replaced, schema } = resourceDiff;
  const lines = new Map<string, FlatChange>();
  flattenDiff(root, { parts: resourceDiff.changes() }, "", lines, (set) => assumeHash(set, schema.type, work));
  for (const path of replaced) {
    for (const [key, line] of lines) {
      const within = `${key}.`.startsWith(`${path.join(".")}.`);
      if (within && (line.old !== line.new || line.computed)) lines.set(key, { ...line, requiresNew: true });
    }
  }
  return lines;
}

/** The lines of a create, with the old values beside them, and the causes of the replacement marked. */
function replacement(
  update: ReadonlyMap<string, FlatChange>,
  create: ReadonlyMap<string, FlatChange>,
  prior: ReadonlyMap<string, string>,
): Map<string, FlatChange> {
  const lines = new Map(update);
  for (const [key, line] of create)
    lines.set(key, { ...line, old: prior.get(key) ?? "", requiresNew: update.get(key)?.requiresNew === true });
  return lines;
}
