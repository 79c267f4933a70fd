import { bodyOf, memberAt, type Block, type Schemas, type TypeName } from "../../../core/internal.ts";
import { current } from "../current.ts";
import { schemasFor } from "../schemas.ts";
import { pathOf, type Context } from "./context.ts";

export function typeName(keyword: string, type: string): TypeName {
  return { provider: type.split("_")[0]!, mode: keyword === "data" ? "data" : "managed", type };
}

export function releaseOf(provider: string): string | undefined {
  return new Map(Object.entries(current().session.plan().releases.providers)).get(provider);
}

/** `4.0.0`, or `2.70.0 to 3.55.0`. */
export function releaseSpan({ first, last }: { readonly first: string; readonly last: string }): string {
  return first === last ? first : `${first} to ${last}`;
}

export interface Body {
  readonly schemas: Schemas;
  readonly name: TypeName;
  readonly path: readonly string[];
  readonly block: Block;
}

export async function bodyOfType(name: TypeName, path: readonly string[] = []): Promise<Body | undefined> {
  const schemas = await schemasFor([name]);
  const found = schemas.lookup(name.provider, releaseOf(name.provider), name.mode, name.type);
  if (found.kind !== "found") return undefined;
  const member = memberAt(found.schema.block, path);
  const block = path.length === 0 ? found.schema.block : member && bodyOf(member);
  return block && { schemas, name, path, block };
}

/** The schema of the resource, data source or nested block whose arguments are written at the cursor. */
export async function bodyAt(context: Context): Promise<Body | undefined> {
  const [keyword = "", type] = context.blocks[0] ?? [];
  const path = pathOf(context);
  return ["resource", "data"].includes(keyword) && type && path ? bodyOfType(typeName(keyword, type), path) : undefined;
}
