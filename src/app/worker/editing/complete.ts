import {
  describeMember,
  HARVESTED_PROVIDERS,
  isConfigurationFile,
  isNestedBlock,
  loadOnce,
  membersOf,
  namesFile,
  typeNames,
  type Member,
  type NamesFile,
} from "../../../core/internal.ts";
import { loader } from "../loader.ts";
import { schemasFor } from "../schemas.ts";
import { contextAt, type CursorContext } from "./context.ts";
import { calledFolder, folderOf, outputsIn, referencesIn, variablesIn } from "./declarations.ts";
import { functionsOnOffer } from "./functions.ts";
import { languageMembers, PRIMITIVE_TYPES, TOP_LEVEL_BLOCKS, TYPE_CONSTRUCTORS } from "./language-blocks.ts";
import { bodyAt, bodyOfType, releaseOf, typeName, type Workspace } from "./look-up.ts";

export interface Completion {
  readonly label: string;
  readonly kind: "type" | "block" | "argument" | "function" | "reference" | "value";
  readonly detail?: string;
  /** What to insert instead of the label, with `$1` and `$0` for the cursor's stops. */
  readonly snippet?: string;
  readonly first?: boolean;
}

export interface Completions {
  readonly completions: readonly Completion[];
  /** Typing on may bring others. */
  readonly partial?: boolean;
}

const BODY = " {\n\t$0\n}";

const TOP_LEVEL = Object.entries(TOP_LEVEL_BLOCKS).map(([label, labels]): Completion => ({
  label,
  kind: "block",
  snippet: label + [' "$1"', ' "$2"'].slice(0, labels).join("") + BODY,
}));

const TYPES: readonly Completion[] = [
  ...PRIMITIVE_TYPES.map((label): Completion => ({ label, kind: "type" })),
  ...TYPE_CONSTRUCTORS.map((label): Completion => ({ label, kind: "type", snippet: `${label}($0)` })),
];

const DYNAMIC: Completion = {
  label: "dynamic",
  kind: "block",
  snippet: 'dynamic "$1" {\n\tfor_each = $2\n\tcontent {\n\t\t$0\n\t}\n}',
};

export async function complete(workspace: Workspace, file: string, before: string): Promise<Completions> {
  const context = contextAt(before);
  const [, keyword, typed] = /^\s*(resource|data)\s+"(\w*)$/.exec(context.line) ?? [];
  if (keyword) return { completions: await types(workspace, keyword, typed!), partial: !typed!.includes("_") };
  return { completions: await completionsAt(workspace, file, context, before) };
}

async function completionsAt(
  workspace: Workspace,
  file: string,
  context: CursorContext,
  before: string,
): Promise<readonly Completion[]> {
  const { within, line, blocks } = context;
  if (within !== "code") return within === "string" ? inString(workspace, context) : [];
  const startsStatement = /^\s*[\w-]*$/.test(line) && blocks.at(-1)?.length !== 0;
  // A tfvars file gives values to the root's variables, and may hold no references or calls.
  if (file.endsWith(".tfvars")) return startsStatement && blocks.length === 0 ? inputs(workspace, "") : [];
  if (!isConfigurationFile(file)) return [];
  if (startsStatement) return blocks.length === 0 ? TOP_LEVEL : members(workspace, file, context);
  // Nothing follows a finished value, a number's point, or the words of a block's header.
  if (/(["\])}]|(?<![\w.-])\d+\.?\d*)$/.test(line) || (blocks.at(-1)?.length !== 0 && !line.includes("="))) return [];
  const argument = blocks.length > 0 ? [...before.matchAll(/^[ \t]*(type|default|condition)\s*=/gm)].at(-1)?.[1] : "";
  if (blocks[0]?.[0] === "variable" && !blocks[1]?.length && argument !== "condition")
    return argument === "type" ? TYPES : [];
  return inExpression(workspace, file, line);
}

function argumentNamed(label: string, first?: boolean, detail?: string): Completion {
  return { label, kind: "argument", detail, snippet: `${label} = `, first };
}

function blockNamed(label: string, first?: boolean, detail?: string): Completion {
  return { label, kind: "block", detail, snippet: label + BODY, first };
}

function inputs({ files }: Workspace, folder: string | undefined): Completion[] {
  const variables = folder === undefined ? [] : variablesIn(files, folder);
  return variables.map(({ name, required }) => argumentNamed(name, required, required ? "required" : "optional"));
}

/** Before the provider's name has been typed out, only the lists of the providers in use are fetched. */
async function types(workspace: Workspace, keyword: string, typed: string): Promise<Completion[]> {
  const { provider, mode } = typeName(keyword, typed);
  const schemas = await schemasFor([]);
  const wanted = HARVESTED_PROVIDERS.filter((name) =>
    provider === "" ? name === "aws" || releaseOf(workspace, name) : name.startsWith(provider),
  );
  const lists = wanted.map(async (name) => {
    const releases = schemas.releases(name);
    return typeNames(
      (await loadOnce(loader, namesFile(name))) as NamesFile,
      releases,
      releaseOf(workspace, name) ?? releases.at(-1)!,
      mode,
    );
  });
  const own = Object.values(workspace.schemas?.provider_schemas ?? {}).flatMap((schema) =>
    Object.keys((mode === "data" ? schema.data_source_schemas : schema.resource_schemas) ?? {}),
  );
  return [...(await Promise.all(lists)).flat(), ...own].map((label) => ({ label, kind: "type" }));
}

async function members(workspace: Workspace, file: string, context: CursorContext): Promise<Completion[]> {
  const { blocks } = context;
  const own = languageMembers(blocks.map(([type = ""]) => type)).map(({ name, isBlock }) =>
    (isBlock ? blockNamed : argumentNamed)(name),
  );
  const [type, name = ""] = blocks[0]!;
  if (type === "module" && blocks.length === 1)
    return [...inputs(workspace, calledFolder(workspace.files, folderOf(file), name)), ...own];
  const body = await bodyAt(workspace, context);
  if (!body) return own;
  const written = membersOf(body.block).flatMap(([label, member]) => {
    const detail = describeMember(member);
    if (isNestedBlock(member)) return blockNamed(label, Boolean(member.minItems), detail);
    return member.required || member.optional ? argumentNamed(label, member.required, detail) : [];
  });
  return [...written, ...(body.block.blocks.size > 0 ? [DYNAMIC] : []), ...own];
}

/** The label of a dynamic block, or one of the values that an argument allows. */
async function inString(workspace: Workspace, context: CursorContext): Promise<Completion[]> {
  const block = (await bodyAt(workspace, context))?.block;
  if (/^\s*dynamic\s+"\w*$/.test(context.line))
    return Array.from(block?.blocks.keys() ?? [], (label) => ({ label, kind: "block" }));
  const member: Member | undefined = block?.attributes.get(/^\s*(\w+)\s*=\s*"\w*$/.exec(context.line)?.[1] ?? "");
  return (member?.allowed ?? []).map((label) => ({ label, kind: "value" }));
}

async function inExpression(workspace: Workspace, file: string, line: string): Promise<Completion[]> {
  const steps = /[\w.-]*$/
    .exec(line.slice(-300).replaceAll(/\[[^[\]]*\]/g, ""))![0]
    .split(".")
    .slice(0, -1);
  const { files } = workspace;
  if (steps.length === 2 && steps[0] === "module") {
    const called = calledFolder(files, folderOf(file), steps[1]!);
    return (called === undefined ? [] : outputsIn(files, called)).map((label) => ({ label, kind: "reference" }));
  }
  const following = referencesIn(files, folderOf(file)).flatMap(
    (path) => (steps.every((step, index) => path[index] === step) && path[steps.length]) || [],
  );
  const references = [...new Set(following)].map((label): Completion => ({ label, kind: "reference", first: true }));
  if (steps.length === 0) {
    const functions = Array.from(await functionsOnOffer(workspace), ([label, { signature }]): Completion => ({
      label,
      kind: "function",
      detail: signature,
      snippet: `${label}($0)`,
    }));
    return [...references, ...functions];
  }
  const [keyword, type, name, ...path] = steps[0] === "data" ? steps : ["resource", ...steps];
  const body = name && type?.includes("_") ? await bodyOfType(workspace, typeName(keyword!, type), path) : undefined;
  return body
    ? membersOf(body.block).map(([label, member]) => ({ label, kind: "argument", detail: describeMember(member) }))
    : references;
}
