import { likelyMaps } from "../go/maps.ts";
import { guess } from "../go/memory.ts";
import type { GoValue } from "../go/value.ts";
import { objectMembers, type Field, type HarvestedType } from "../model.ts";

/** The SDK adds these to what a resource declares. */
const ADDED = new Set(["id", "timeouts"]);

/**
 * A resource with a SchemaFunc builds its schema for each call and keeps none. The ones built for the last call are still
 * on the heap, and are known by their names and flags. `sample` is any map of the same Go type.
 */
export function findDiscarded(
  sample: GoValue,
  types: ReadonlySet<HarvestedType>,
): Map<HarvestedType, Map<string, GoValue>> {
  const found = new Map<HarvestedType, Map<string, GoValue>>();
  const lengths = new Set([...types].flatMap(({ body }) => [body.length, body.length - 1, body.length - 2]));
  for (const header of types.size > 0 ? likelyMaps(sample.runtime, lengths) : []) {
    guess(() => {
      const schemas = sample.entries(header);
      for (const type of types) {
        if (
          !found.has(type) &&
          describes(
            schemas,
            type.body.filter(({ name }) => schemas.has(name) || !ADDED.has(name)),
          )
        )
          found.set(type, schemas);
      }
    });
    if (found.size === types.size) break;
  }
  return found;
}

function describes(schemas: ReadonlyMap<string, GoValue>, body: readonly Field[], withFlags = true): boolean {
  if (body.length !== schemas.size || !body.every(({ name }) => schemas.has(name))) return false;
  return body.every((field) => {
    const schema = schemas.get(field.name)!;
    const valueType = Number(schema.get("Type")!.primitive());
    if (!(valueType >= 1 && valueType <= 7)) return false;
    const flagged = withFlags && field.form !== "block";
    if (
      flagged &&
      (schema.isTrue("Required") !== Boolean(field.required) || schema.isTrue("Computed") !== Boolean(field.computed))
    )
      return false;
    const inner = field.body ?? objectMembers(field.shape);
    return (
      !inner || describes(schema.get("Elem")?.get("Schema")?.entries() ?? new Map(), inner, field.form === "block")
    );
  });
}
