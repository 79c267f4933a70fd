import { loadOnce, schemaFiles, Schemas, type TypeName, type UserSchemas } from "../../core/internal.ts";
import { loader } from "./loader.ts";

/** The schemas of any types, whether or not the scenario uses them yet. */
export async function schemasFor(types: readonly TypeName[], own?: UserSchemas): Promise<Schemas> {
  const files = await Promise.all(
    schemaFiles(types).map(async (path) => [path, await loadOnce(loader, path)] as const),
  );
  return new Schemas(new Map(files), own);
}
