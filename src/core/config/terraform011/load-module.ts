import { parsedOnce, positionAt, type Range } from "../../base/index.ts";
import { parseHcl1File } from "../../syntax/hcl1/index.ts";
import { resolveBlocks, type Attribute, type Block, type Body } from "../../syntax/index.ts";
import { decodeBackend } from "../backend.ts";
import type { Loading } from "../loading.ts";
import type { Local, Module } from "../module.ts";
import { applyOverrides, isOverrideFile } from "../overrides.ts";
import { providerKey } from "../provider.ts";
import { decodeModuleCall, decodeOutput, decodeProvider, decodeResource, decodeVariable } from "./blocks.ts";
import { checkInterpolations, Fields, refuseFile } from "./fields.ts";

const LABELS = new Map<string, readonly string[]>(
  Object.entries({
    atlas: [],
    terraform: [],
    locals: [],
    module: ["name"],
    output: ["name"],
    provider: ["name"],
    variable: ["name"],
    data: ["type", "name"],
    resource: ["type", "name"],
  }),
);

export function loadModule011(loading: Loading, folder: string, files: readonly string[]): Module {
  const overrides = files.filter(isOverrideFile).flatMap((file) => readBlocks(loading, file));
  const ordinary = files.filter((file) => !isOverrideFile(file)).flatMap((file) => readBlocks(loading, file));
  const blocks = applyOverrides(loading, ordinary, overrides);
  const each = <Item>(decode: (loading: Loading, block: Block) => Item, ...types: string[]): Item[] =>
    blocks.filter(({ type }) => types.includes(type)).map((block) => decode(loading, block));
  const indexed = <Item extends { range: Range }>(
    items: Item[],
    keyOf: (item: Item) => string,
    complaint: string,
  ): Map<string, Item> => {
    const index = new Map<string, Item>();
    for (const item of items) {
      if (index.has(keyOf(item)))
        loading.error(
          complaint.replace("%s", () => keyOf(item)),
          "",
          item.range,
        );
      else index.set(keyOf(item), item);
    }
    return index;
  };
  const nameOf = ({ name }: { name: string }): string => name;
  const locals = indexed(
    each(decodeLocals, "locals").flat(),
    nameOf,
    "%s: duplicate local. local value names must be unique",
  );
  for (const block of overrides.filter(({ type }) => type === "locals")) {
    for (const local of decodeLocals(loading, block)) locals.set(local.name, local);
  }
  return {
    folder,
    locals,
    variables: indexed(
      each(decodeVariable, "variable"),
      nameOf,
      "Variable '%s': duplicate found. Variable names must be unique.",
    ),
    outputs: indexed(each(decodeOutput, "output"), nameOf, 'output "%s": an output of this name was already defined'),
    resources: indexed(
      each(decodeResource, "resource", "data"),
      ({ address }) => address,
      "%s: resource repeated multiple times",
    ),
    calls: indexed(each(decodeModuleCall, "module"), nameOf, 'module "%s": module repeated multiple times'),
    providers: indexed(
      each(decodeProvider, "provider"),
      providerKey,
      "provider.%s: multiple configurations present; only one configuration is allowed per provider",
    ),
    requiredVersions: each((_, { body }) => new Fields(body), "terraform").flatMap((fields) => {
      const constraint = fields.text("required_version");
      return constraint ? [{ constraint, range: fields.get("required_version")!.range }] : [];
    }),
    backend: decodeBackend(loading, blocks.flatMap(backendsIn), overrides.flatMap(backendsIn)),
    requiredProviders: new Map(),
    moved: [],
    removed: [],
    imports: [],
    checks: new Map(),
  };
}

function backendsIn({ type, body }: Block): readonly Block[] {
  if (type !== "terraform") return [];
  const written = { ...body, attributes: body.attributes.map(asBlocks) };
  const { tree } = resolveBlocks(written, (name) => (name === "backend" ? ["type"] : undefined), true);
  return tree.blocks.filter((block) => block.type === "backend");
}

export function readFile(loading: Loading, file: string): Body {
  const { tree, diagnostics } = parsedOnce(loading.files, file, "HCL 1", () =>
    parseHcl1File(file, loading.files.get(file)!),
  );
  for (const { title, detail, range } of diagnostics) loading.error(`Error parsing ${file}: ${title}`, detail, range);
  return tree;
}

function readBlocks(loading: Loading, file: string): Block[] {
  const tree = readFile(loading, file);
  const labelsOf = (name: string): readonly string[] | undefined =>
    name === "locals" && !loading.release.does("localValues") ? undefined : LABELS.get(name);
  const { attributes, blocks } = resolveBlocks(
    { ...tree, attributes: tree.attributes.map(asBlocks) },
    labelsOf,
    true,
  ).tree;
  const unknown = (name: string, range: Range): void =>
    loading.error(
      `Unknown root level key: ${name}`,
      `Terraform ${loading.release.version} has no ${name} block.`,
      range,
    );
  for (const { name, nameRange } of attributes) unknown(name, nameRange);
  for (const { type, typeRange } of blocks) if (!labelsOf(type)) unknown(type, typeRange);
  const known = blocks.filter(({ type }) => labelsOf(type));
  const isLabelled = ({ type, labels }: Block): boolean => labels.length === LABELS.get(type)!.length;
  const mislabelled = known.find((block) => !isLabelled(block));
  if (mislabelled) refuseLabels(loading, mislabelled);
  return known.filter(isLabelled);
}

/** `locals = { ... }` is a block too, and unpacks as one in JSON does. */
function asBlocks(attribute: Attribute): Attribute {
  const { value } = attribute;
  if (attribute.json || value.kind !== "object") return attribute;
  const items = value.items.map((item) => ({
    ...item,
    key: { ...item.key, jsonText: item.key.kind === "string" ? item.key.value : "" },
  }));
  return { ...attribute, json: true, value: { ...value, items } };
}

function refuseLabels(loading: Loading, { type, headerRange, labelRanges }: Block): void {
  const wanted = LABELS.get(type)!.length;
  const { line, column } = positionAt(loading.files.get(headerRange.file)!, (labelRanges[0] ?? headerRange).start);
  const labels = ["no string", "exactly one string: a name", "exactly two strings, a type and a name"][wanted];
  refuseFile(loading, `position ${line}:${column}: ${type} must be followed by ${labels}`, "", headerRange);
}

function decodeLocals(loading: Loading, block: Block): Local[] {
  return new Fields(block.body).entries.map(({ name, value, range }) => {
    checkInterpolations(loading, `error parsing local value "${name}"`, value);
    return { name, value, range: { ...range, end: value.range.end } };
  });
}
