import {
  describeMember,
  HARVESTED_PROVIDERS,
  isNestedBlock,
  loadOnce,
  membersOf,
  namesFile,
  typeNames,
  type Member,
  type NamesFile,
} from "../../../core/internal.ts";
import { current } from "../current.ts";
import { loader } from "../loader.ts";
import { schemasFor } from "../schemas.ts";
import { contextAt, type Context } from "./context.ts";
import { functionsOnOffer } from "./functions.ts";
import { bodyAt, bodyOfType, releaseOf, typeName } from "./look-up.ts";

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

const TOP_LEVEL = Object.entries({
  resource: 2,
  data: 2,
  variable: 1,
  output: 1,
  module: 1,
  provider: 1,
  locals: 0,
  terraform: 0,
  moved: 0,
}).map(([label, labels]): Completion => ({
  label,
  kind: "block",
  snippet: label + [' "$1"', ' "$2"'].slice(0, labels).join("") + BODY,
}));

const META: readonly Completion[] = [
  ...["count", "for_each", "depends_on", "provider"].map((label): Completion => ({
    label,
    kind: "argument",
    snippet: `${label} = `,
  })),
  { label: "lifecycle", kind: "block", snippet: `lifecycle${BODY}` },
];

const DYNAMIC: Completion = {
  label: "dynamic",
  kind: "block",
  snippet: 'dynamic "$1" {\n\tfor_each = $2\n\tcontent {\n\t\t$0\n\t}\n}',
};

export async function complete(file: string, before: string): Promise<Completions> {
  const context = contextAt(before);
  const [, keyword, typed] = /^\s*(resource|data)\s+"(\w*)$/.exec(context.line) ?? [];
  if (keyword) return { completions: await types(keyword, typed!), partial: !typed!.includes("_") };
  if (context.within !== "code") return { completions: context.within === "string" ? await inString(context) : [] };
  const startsStatement = /^\s*[\w-]*$/.test(context.line) && context.blocks.at(-1)?.length !== 0;
  if (!startsStatement) return { completions: await inExpression(file, context.line) };
  if (context.blocks.length > 0) return { completions: await members(context) };
  return { completions: file.endsWith(".tf") ? TOP_LEVEL : [] };
}

/** Before the provider's name has been typed out, only the lists of the providers in use are fetched. */
async function types(keyword: string, typed: string): Promise<Completion[]> {
  const { provider, mode } = typeName(keyword, typed);
  const schemas = await schemasFor([]);
  const wanted = HARVESTED_PROVIDERS.filter((name) =>
    provider === "" ? name === "aws" || releaseOf(name) : name.startsWith(provider),
  );
  const lists = wanted.map(async (name) => {
    const releases = schemas.releases(name);
    return typeNames(
      (await loadOnce(loader, namesFile(name))) as NamesFile,
      releases,
      releaseOf(name) ?? releases.at(-1)!,
      mode,
    );
  });
  const own = Object.values(current().scenario.schemas?.provider_schemas ?? {}).flatMap((schema) =>
    Object.keys((mode === "data" ? schema.data_source_schemas : schema.resource_schemas) ?? {}),
  );
  return [...(await Promise.all(lists)).flat(), ...own].map((label) => ({ label, kind: "type" }));
}

async function members(context: Context): Promise<Completion[]> {
  const body = await bodyAt(context);
  if (!body) return [];
  const written = membersOf(body.block).flatMap(([label, member]): Completion[] => {
    const detail = describeMember(member);
    if (isNestedBlock(member))
      return [{ label, kind: "block", detail, snippet: label + BODY, first: Boolean(member.minItems) }];
    return member.required || member.optional
      ? [{ label, kind: "argument", detail, snippet: `${label} = `, first: member.required }]
      : [];
  });
  return [...written, ...(body.block.blocks.size > 0 ? [DYNAMIC] : []), ...(body.path.length === 0 ? META : [])];
}

/** The label of a dynamic block, or one of the values that an argument allows. */
async function inString(context: Context): Promise<Completion[]> {
  const block = (await bodyAt(context))?.block;
  if (/^\s*dynamic\s+"\w*$/.test(context.line))
    return Array.from(block?.blocks.keys() ?? [], (label) => ({ label, kind: "block" }));
  const member: Member | undefined = block?.attributes.get(/^\s*(\w+)\s*=\s*"\w*$/.exec(context.line)?.[1] ?? "");
  return (member?.allowed ?? []).map((label) => ({ label, kind: "value" }));
}

/** All that the module's files declare, each as the steps of a reference to it. */
function declaredBeside(file: string): string[][] {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const siblings = Object.entries(current().scenario.files).filter(
    ([path]) => path.endsWith(".tf") && folderOf(path) === folderOf(file),
  );
  const text = siblings.map(([, source]) => source).join("\n");
  const blocks = Array.from(
    text.matchAll(/^(variable|module|resource|data)((?:[ \t]+"[\w-]+")+)/gm),
    ([, keyword, labels]) => [
      ...(keyword === "resource" ? [] : [keyword === "variable" ? "var" : keyword!]),
      ...labels!.match(/[\w-]+/g)!,
    ],
  );
  const locals = Array.from(text.matchAll(/^locals\s*\{\r?\n([ \t]*)[^]*?^\}/gm)).flatMap(([body, indent]) =>
    Array.from(body.matchAll(/^([ \t]*)([\w-]+)\s*=/gm))
      .filter(([, margin]) => margin === indent)
      .map(([, , name]) => ["local", name!]),
  );
  return [...blocks, ...locals, ["each", "key"], ["each", "value"], ["count", "index"], ["path", "module"]];
}

async function inExpression(file: string, line: string): Promise<Completion[]> {
  const steps = /[\w.-]*$/
    .exec(line.slice(-300).replaceAll(/\[[^[\]]*\]/g, ""))![0]
    .split(".")
    .slice(0, -1);
  const declared = declaredBeside(file);
  const following = declared.flatMap(
    (path) => (steps.every((step, index) => path[index] === step) && path[steps.length]) || [],
  );
  const references = [...new Set(following)].map((label): Completion => ({ label, kind: "reference", first: true }));
  if (steps.length === 0) {
    const functions = Array.from(await functionsOnOffer(), ([label, { signature }]): Completion => ({
      label,
      kind: "function",
      detail: signature,
      snippet: `${label}($0)`,
    }));
    return [...references, ...functions];
  }
  const [keyword, type, name, ...path] = steps[0] === "data" ? steps : ["resource", ...steps];
  const body = name && type?.includes("_") ? await bodyOfType(typeName(keyword!, type), path) : undefined;
  return body
    ? membersOf(body.block).map(([label, member]) => ({ label, kind: "argument", detail: describeMember(member) }))
    : references;
}
