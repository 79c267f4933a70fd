import {
  bodyOf,
  memberAt,
  type Block,
  type Releases,
  type Scenario,
  type Schemas,
  type TypeName,
} from "../../../core/internal.ts";
import { schemasFor } from "../schemas.ts";
import { pathOf, type CursorContext } from "./context.ts";

/** The text as it stands, with the releases of the last plan, since half-typed text resolves to none. */
export interface Workspace extends Pick<Scenario, "files" | "schemas"> {
  readonly releases: Releases;
}

export function typeName(keyword: string, type: string): TypeName {
  return { provider: type.split("_")[0]!, mode: keyword === "data" ? "data" : "managed", type };
}

export function releaseOf({ releases }: Workspace, provider: string): string | undefined {
  return new Map(Object.entries(releases.providers)).get(provider);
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

export async function bodyOfType(
  workspace: Workspace,
  name: TypeName,
  path: readonly string[] = [],
): Promise<Body | undefined> {
  const schemas = await schemasFor([name], workspace.schemas);
  const found = schemas.lookup(name.provider, releaseOf(workspace, name.provider), name.mode, name.type);
  if (found.kind !== "found") return undefined;
  const member = memberAt(found.schema.block, path);
  const block = path.length === 0 ? found.schema.block : member && bodyOf(member);
  return block && { schemas, name, path, block };
}

/** The schema of the resource, data source or nested block whose arguments are written at the cursor. */
export async function bodyAt(workspace: Workspace, context: CursorContext): Promise<Body | undefined> {
  const [keyword = "", type] = context.blocks[0] ?? [];
  const path = pathOf(context);
  return ["resource", "data"].includes(keyword) && type && path
    ? bodyOfType(workspace, typeName(keyword, type), path)
    : undefined;
}
