import {
  bodyOf,
  changesFile,
  describeMember,
  HARVESTED_PROVIDERS,
  historyOf,
  loadOnce,
  membersOf,
  readUserSchemas,
  shapeChanges,
  type Block,
  type ChangesFile,
  type Mode,
  type ShapeChange,
  type UserSchemas,
} from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";
import { bodyOfType, releaseOf, releaseSpan, typeName } from "./editing/look-up.ts";
import { loader } from "./loader.ts";
import { schemasFor } from "./schemas.ts";

export interface Catalogue {
  /** Oldest first, by provider. */
  readonly releases: ReadonlyMap<string, readonly string[]>;
  /** As in a reference: `aws_vpc`, `data.aws_vpc`. */
  readonly typesInUse: readonly string[];
}

export interface MemberRow {
  readonly path: string;
  readonly summary: string;
  /** Oldest first. Empty if it has been the same in every release. */
  readonly history: readonly { readonly releases: string; readonly summary: string }[];
}

export interface TypeTable {
  readonly release: string;
  readonly rows: readonly MemberRow[];
}

export type OwnSchemas =
  { readonly schemas: UserSchemas | undefined; readonly cut: boolean } | { readonly problem: string };

/** Some types nest their blocks into tens of thousands of paths. */
const MOST_DEPTH = 3;
/** A user's schema of more characters than this would slow every plan and fill the browser's storage. */
const MOST_KEPT = 300_000;

export async function catalogue(): Promise<Catalogue> {
  const schemas = await schemasFor([]);
  const headers = Object.values(current().scenario.files).flatMap((text) => [
    ...text.matchAll(/^(resource|data)\s+"?([\w-]+)/gm),
  ]);
  return {
    releases: new Map(HARVESTED_PROVIDERS.map((provider) => [provider, schemas.releases(provider)])),
    typesInUse: [...new Set(headers.map(([, keyword, type]) => (keyword === "data" ? `data.${type}` : type!)))],
  };
}

export async function typeTable(mode: Mode, type: string): Promise<TypeTable | undefined> {
  const workspace = { ...current().scenario, releases: current().session.releases() };
  const body = await bodyOfType(workspace, typeName(mode, type));
  if (!body) return undefined;
  const { schemas, name } = body;
  const rowsOf = (block: Block, above: readonly string[]): MemberRow[] =>
    membersOf(block).flatMap(([key, member]) => {
      const path = [...above, key];
      const eras = historyOf(schemas, name, path);
      const history = eras.map((era) => ({ releases: releaseSpan(era), summary: era.summary }));
      const inner = path.length < MOST_DEPTH ? bodyOf(member) : undefined;
      return [
        { path: path.join("."), summary: describeMember(member), history: eras.length > 1 ? history : [] },
        ...(inner ? rowsOf(inner, path) : []),
      ];
    });
  const release = releaseOf(workspace, name.provider) ?? schemas.releases(name.provider).at(-1);
  return { release: release ? `${name.provider} ${release}` : "your schema", rows: rowsOf(body.block, []) };
}

export async function changedShapes(
  provider: string,
  from: string,
  to: string,
  search: string,
): Promise<ShapeChange[]> {
  const [schemas, file] = await Promise.all([schemasFor([]), loadOnce(loader, changesFile(provider))]);
  return shapeChanges(file as ChangesFile, schemas.releases(provider), from, to, search);
}

export async function readOwnSchemas(text: string): Promise<OwnSchemas> {
  const read = readUserSchemas(text);
  if ("problem" in read) return read;
  if (JSON.stringify(read.schemas).length <= MOST_KEPT) return { schemas: read.schemas, cut: false };
  return { schemas: (await sessionFor({ ...current().scenario, schemas: read.schemas })).pinned().schemas, cut: true };
}
