import type { Assumption } from "../../base/index.ts";
import { nullValue, withMarks, type Mark } from "../../values/index.ts";
import { get, isZero, mapParts, withAttributes, withoutUnknowns } from "../access.ts";
import { patchObject } from "../legacy/patch.ts";
import { LegacyResourceDiff } from "../legacy/resource-diff.ts";
import { restoreSaved } from "../legacy/shim.ts";
import { asListed, throughState } from "../legacy/state.ts";
import type { Resource } from "../model.ts";
import type { Call, Problem, Saved, Surroundings } from "../provider.ts";
import { isJsonObject } from "../rules/json.ts";
import { typedAs } from "./apply.ts";

/** Reads a data source that an entry can compute. */
export function readLocally(resource: Resource, call: Omit<Call, "type"> & Surroundings): Saved | undefined {
  const read = resource.entries.findLast((entry) => entry.read)?.read;
  if (!read) return undefined;
  const { setup, schema } = resource;
  const { config, work, address, host, saved } = call;
  const problems: Problem[] = [];
  const fail = (title: string): void => void problems.push({ severity: "error", title, detail: "" });

  const marks: Mark[] = [];
  const restOn = (assumption: Assumption): void => {
    work.assume(assumption);
    marks.push(`assumed:${assumption.id}`);
  };

  let given = config;
  let listed = config;
  if (schema.sdk === "legacy") {
    const { root, diffs } = new LegacyResourceDiff(resource, {
      ...call,
      prior: nullValue(config.type),
      proposed: config,
    });
    const withDefaults = mapParts(withoutUnknowns(patchObject(root, undefined, diffs)), (part, name) =>
      throughState(root.fields.get(name as string)!, part),
    );
    // Blocks that were not written never reach the SDK, so they come back as null.
    given = mapParts(restoreSaved(withDefaults, config), (part, name) =>
      schema.block.blocks.has(name as string) && isZero(part) ? nullValue(part.type) : part,
    );
    listed = asListed(root, withDefaults);
  }
  const attributes = read({
    setup,
    schema,
    config: listed,
    work,
    fail,
    restOn,
    host,
    saved: isJsonObject(saved) ? saved : undefined,
  });
  if (problems.length > 0) return { state: nullValue(config.type), problems };
  if (!attributes) return undefined;
  const computed = Object.entries(attributes).map(
    ([name, json]) =>
      [name, withMarks(typedAs(get(config, name), json, address, work), marks.length > 0 ? marks : undefined)] as const,
  );
  return { state: withAttributes(given, computed), problems };
}
