import { readFileSync } from "node:fs";
import { Schemas, schemaFiles } from "./index.ts";

export function readSchemaFile(path) {
  return JSON.parse(readFileSync(new URL(`../../../public/schemas/${path}`, import.meta.url), "utf8"));
}

/** The harvested schemas of these types, as resources and as data sources. */
export function schemasFor(types, user) {
  const names = types.map((type) => ({ provider: type.split("_")[0], mode: "managed", type }));
  return new Schemas(new Map(schemaFiles(names).map((path) => [path, readSchemaFile(path)])), user);
}

/** The schema of one type, which must exist. */
export function schemaOf(type, release, mode = "managed") {
  const found = schemasFor([type]).lookup(type.split("_")[0], release, mode, type);
  if (found.kind !== "found") throw new Error(`${type} is ${found.kind} in ${release}`);
  return found.schema;
}
