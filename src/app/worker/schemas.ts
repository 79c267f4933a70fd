import { loadOnce, schemaFiles, Schemas, type TypeName } from "../../core/internal.ts";
import { current } from "./current.ts";
import { loader } from "./loader.ts";

/** The schemas of any types, whether or not the scenario uses them yet. The user's own are included. */
export async function schemasFor(types: readonly TypeName[]): Promise<Schemas> {
  const files = await Promise.all(
    schemaFiles(types).map(async (path) => [path, await loadOnce(loader, path)] as const),
  );
  return new Schemas(new Map(files), current().scenario.schemas);
}
