import { baseName, goQuote } from "../../base/index.ts";
import type { Shape } from "../../engines/terraform/index.ts";
import type { Block } from "../../syntax/index.ts";
import { formatType, listType, STRING, type Type } from "../../values/index.ts";
import type { PrintedError } from "../../plans/text/index.ts";
import { addressOf, stringArgument, type Assembly } from "./assembly.ts";
import { madeUp, type Wanted } from "./made-up.ts";
import { calledFolder, localSource } from "./place.ts";
import { usesIn, type SchemaOf, type Used } from "./usage.ts";
import { shownToBeLists } from "./wrapped.ts";

export interface Completion {
  readonly assembly: Assembly;
  readonly schemaOf: SchemaOf;
  readonly errors: readonly PrintedError[];
  /** The names that the report's own errors are about, which must stay undeclared. */
  readonly missed: ReadonlySet<string>;
  /** The configuration is for Terraform 0.11 or earlier. */
  readonly terraform011: boolean;
}

const META_ARGUMENTS = new Set(["source", "version", "count", "for_each", "depends_on", "providers"]);
/** Errors that are about something undeclared, and in their text say what. */
const UNDECLARED = /^(?:Reference to undeclared|Unsupported (?:argument|attribute))/;

export function namesMissedBy(errors: readonly PrintedError[]): Set<string> {
  return new Set(
    errors.flatMap(({ title, detail }) => (UNDECLARED.test(title) && detail.match(/(?<=")[\w-]+(?=")/g)) || []),
  );
}

function declaredIn(blocks: readonly Block[]): Set<string> {
  return new Set(
    blocks.flatMap((block) =>
      block.type === "locals" ? block.body.attributes.map(({ name }) => `local.${name}`) : addressOf(block),
    ),
  );
}

/** Declares what one module refers to and does not show. The answer is whether anything was added. */
export function declareMissing(completion: Completion, folder: string): boolean {
  const { assembly, schemaOf, errors, missed } = completion;
  const blocks = assembly.blocksIn(folder);
  const uses = usesIn(blocks, schemaOf);
  const declared = declaredIn(blocks);
  const lists = shownToBeLists(blocks, errors);
  const typeOf = (name: string): Type | undefined => (lists.has(name) ? listType(STRING) : undefined);

  const added = [...uses.values()]
    .filter(({ reference }) => !declared.has(reference.address) && !missed.has(reference.name))
    .map((used) => declare(completion, folder, used, typeOf(used.reference.address)));
  for (const call of blocks.filter(({ type }) => type === "module")) {
    added.push(completeModule(completion, folder, call, uses.get(addressOf(call))?.shape, typeOf));
  }
  return [...added, declareAliases(assembly, folder, blocks)].includes(true);
}

function declare(completion: Completion, folder: string, used: Used, type: Type | undefined): boolean {
  const { assembly } = completion;
  const { reference, shape } = used;
  const { address, name } = reference;
  const add = (what: string, text: string): boolean =>
    assembly.declare(folder, address, `${address} is not shown. ${what}.`, text);
  switch (reference.kind) {
    case "var":
      return declareVariable(completion, folder, { name, type, shape });
    case "local":
      return add("Declared it with a made-up value", `locals {\n  ${name} = ${madeUp({ name, type, shape })}\n}`);
    case "module": {
      const shown = assembly.folders().find((candidate) => candidate !== folder && baseName(candidate) === name);
      const source = localSource(folder, shown ?? `modules/${name}`);
      return add(`Added a call of ${source}`, `module "${name}" {\n  source = "${source}"\n${repetition(used)}}`);
    }
    case "resource":
      if (!reference.type.includes("_")) return false;
      return add(
        "Added it with made-up arguments",
        `${reference.mode === "data" ? "data" : "resource"} "${reference.type}" "${name}" {\n${repetition(used)}}`,
      );
    default:
      return false;
  }
}

/** What is indexed has instances. */
function repetition({ shape, keys }: Used): string {
  if (keys.size > 0 || shape.hint.kind === "map")
    return `  for_each = toset([${[...(keys.size > 0 ? keys : ["first", "second"])].map(goQuote).join(", ")}])\n`;
  return shape.element || shape.hint.kind ? `  count = ${Math.max(2, shape.hint.length ?? 0)}\n` : "";
}

/** In the root module a variable without a value gets an editable stand-in, so it needs no default. */
function declareVariable(
  { assembly, terraform011 }: Completion,
  folder: string,
  wanted: Wanted,
  passed: boolean = false,
): boolean {
  const { name, type } = wanted;
  const assigned: readonly string[] = assembly.files.get("terraform.tfvars")?.match(/^[\w-]+(?=\s*=)/gm) ?? [];
  const given = passed || (folder === "." && assigned.includes(name));
  const body =
    given || (folder === "." && !terraform011 && !type)
      ? ""
      : `${type && !terraform011 ? `\n  type    = ${formatType(type)}` : ""}\n  default = ${madeUp(wanted)}\n`;
  const title = `var.${name} is not declared${folder === "." ? "" : ` in ${folder}`}. Declared it${given ? "" : ", with a made-up value"}.`;
  return assembly.declare(folder, `var.${name}`, title, `variable "${name}" {${body}}`);
}

/** Gives a called module the variables that it is passed and the outputs that are read from it. */
function completeModule(
  completion: Completion,
  from: string,
  call: Block,
  used: Shape | undefined,
  typeOf: (name: string) => Type | undefined,
): boolean {
  const { assembly, missed } = completion;
  const source = stringArgument(call, "source");
  const folder = calledFolder(from, call.labels[0] ?? "", source);
  // A remote module that is not shown gets stand-ins for its outputs when it is simulated.
  if (!assembly.hasModule(folder) && source !== undefined && !source.startsWith(".")) return false;
  const declared = declaredIn(assembly.blocksIn(folder));
  const lacks = (kind: string, name: string): boolean => !declared.has(`${kind}.${name}`) && !missed.has(name);

  const added = call.body.attributes
    .filter(({ name }) => !META_ARGUMENTS.has(name) && lacks("var", name))
    .map(({ name }) => declareVariable(completion, folder, { name }, true));
  for (const [name, shape] of (used?.element ?? used)?.attributes ?? []) {
    const title = `The output ${name} of ${addressOf(call)} is not shown. Added it with a made-up value.`;
    if (!lacks("output", name)) continue;
    const value = madeUp({ name, shape, type: typeOf(`${addressOf(call)}.${name}`) });
    added.push(assembly.declare(folder, `output.${name}`, title, `output "${name}" {\n  value = ${value}\n}`));
  }
  if (!assembly.hasModule(folder)) {
    const title = `The files of ${addressOf(call)} are not shown. Added an empty module.`;
    added.push(assembly.declare(folder, "module", title, "# Not shown in the report."));
  }
  return added.includes(true);
}

function declareAliases(assembly: Assembly, folder: string, blocks: readonly Block[]): boolean {
  const configured = new Set(
    blocks
      .filter(({ type }) => type === "provider")
      .map((block) => `${block.labels[0]}.${stringArgument(block, "alias")}`),
  );
  const text = assembly.textIn(folder);
  const used = [
    ...text.matchAll(/^\s*(?:provider|aws|google)(?:\.\w+)?\s*=\s*"?((?!var\b|local\b)\w+)\.([\w-]+)"?$/gm),
  ];
  return used
    .filter(([, name, alias]) => !configured.has(`${name}.${alias}`))
    .map(([, name, alias]) =>
      assembly.declare(
        folder,
        `provider.${name}.${alias}`,
        `The provider ${name}.${alias} is not shown. Added it.`,
        `provider "${name}" {\n  alias = "${alias}"\n}`,
      ),
    )
    .includes(true);
}
