import { parsedOnce, type Range } from "../base/index.ts";
import { Release } from "../releases/index.ts";
import { isIdentifier, type Block, type Body } from "../syntax/index.ts";
import { decodeAction } from "./action.ts";
import { justAttributes, layout, readBody } from "./content.ts";
import { Loading } from "./loading.ts";
import { decodeModuleCall } from "./module-call.ts";
import type { Check, Local, Module, Resource } from "./module.ts";
import { decodeOutput, decodeVariable } from "./named-values.ts";
import { applyOverrides, isOverrideFile } from "./overrides.ts";
import { decodeProvider, providerKey } from "./provider.ts";
import { decodeImport, decodeMoved, decodeRemoved } from "./refactoring.ts";
import { decodeCheck, decodeResource } from "./resource.ts";
import { decodeSettings } from "./settings.ts";

const NAME = ["name"];
const TYPE_AND_NAME = ["type", "name"];
const FILE = layout(
  {},
  {
    terraform: {},
    required_providers: {},
    provider: { labels: NAME },
    variable: { labels: NAME },
    locals: {},
    output: { labels: NAME },
    module: { labels: NAME },
    resource: { labels: TYPE_AND_NAME },
    data: { labels: TYPE_AND_NAME },
    ephemeral: { labels: TYPE_AND_NAME, needs: "ephemeralSyntax" },
    action: { labels: TYPE_AND_NAME, needs: "actionBlocks" },
    moved: { needs: "movedBlocks" },
    removed: { needs: "removedBlocks" },
    import: { needs: "importBlocks" },
    check: { labels: NAME, needs: "checkBlocks" },
  },
);

/** `files` are the paths of the folder's configuration files, in order. */
export function loadModule(loading: Loading, folder: string, files: readonly string[]): Module {
  const { release } = loading;
  // Only what is asked for is remembered, and the next edit may be to one of these files.
  for (const file of files) loading.parsed(file);
  const { module, diagnostics, consulted } = parsedOnce(
    loading.files,
    files,
    `module ${folder} in ${release.id}`,
    () => {
      const apart = new Loading(loading.files, new Release(release.id));
      return {
        module: decodeModule(apart, folder, files),
        diagnostics: apart.diagnostics,
        consulted: apart.release.consulted(),
      };
    },
  );
  loading.add(diagnostics);
  // A comparison of releases goes by what each was asked.
  for (const name of consulted) release.does(name);
  return module;
}

function decodeModule(loading: Loading, folder: string, files: readonly string[]): Module {
  const ordinary = files.filter((file) => !isOverrideFile(file)).flatMap((file) => readBlocks(loading, file));
  const overrides = files.filter(isOverrideFile).flatMap((file) => readBlocks(loading, file));
  const blocks = applyOverrides(loading, ordinary, overrides);
  const each = <Item>(type: string, decode: (loading: Loading, block: Block) => Item | undefined): Item[] =>
    ofType(blocks, type).flatMap((block) => decode(loading, block) ?? []);
  const byName = <Item extends Named>(title: string, items: Item[]): Map<string, Item> =>
    indexed(
      loading,
      items,
      (item) => item.name,
      () => title,
    );

  for (const { typeRange } of ofType(blocks, "required_providers")) {
    loading.error("Invalid required_providers block", "This block belongs inside a terraform block.", typeRange);
  }
  if (loading.release.does("warnsOfWrapping")) {
    for (const { type, body } of blocks)
      if (["resource", "data", "provider"].includes(type)) warnOfWrapping(loading, body);
  }
  const { experiments, ...settings } = decodeSettings(
    loading,
    ofType(blocks, "terraform"),
    ofType(overrides, "terraform"),
  );
  const checks = each("check", decodeCheck);
  return {
    folder,
    ...settings,
    variables: byName(
      "Duplicate variable declaration",
      each("variable", (_, block) => decodeVariable(loading, block, experiments)),
    ),
    locals: overrideLocals(loading, byName("Duplicate local value definition", localsIn(loading, blocks)), overrides),
    outputs: byName("Duplicate output definition", each("output", decodeOutput)),
    resources: indexResources(loading, blocks, checks),
    calls: byName("Duplicate module call", each("module", decodeModuleCall)),
    providers: indexed(
      loading,
      each("provider", decodeProvider),
      providerKey,
      () => "Duplicate provider configuration",
    ),
    moved: each("moved", decodeMoved),
    removed: each("removed", decodeRemoved),
    imports: each("import", decodeImport),
    actions: indexed(
      loading,
      each("action", decodeAction),
      ({ address }) => address,
      ({ type }) => `Duplicate action "${type}" configuration`,
    ),
    checks: indexed(
      loading,
      checks.map(({ check }) => check),
      ({ name }) => name,
      ({ name }) => `Duplicate check "${name}" configuration`,
    ),
  };
}

function readBlocks(loading: Loading, file: string): Block[] {
  const { tree, diagnostics } = loading.parsed(file);
  loading.add(diagnostics);
  return readBody(loading, tree, FILE).blocks;
}

function warnOfWrapping(loading: Loading, { attributes, blocks }: Body): void {
  for (const { value } of attributes.filter(({ value, json }) => value.kind === "wrap" && !json)) {
    const detail = 'Leave out the "${ and }" around this expression, which Terraform 0.11 needed.';
    loading.warn("Interpolation-only expressions are deprecated", detail, value.range);
  }
  for (const { body } of blocks) warnOfWrapping(loading, body);
}

function ofType(blocks: readonly Block[], type: string): Block[] {
  return blocks.filter((block) => block.type === type);
}

interface Named {
  readonly name: string;
  readonly range: Range;
}

function indexed<Item extends Named>(
  loading: Loading,
  items: readonly Item[],
  keyOf: (item: Item) => string,
  titleFor: (duplicate: Item) => string,
): Map<string, Item> {
  const index = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    const earlier = index.get(key);
    if (!earlier) index.set(key, item);
    else loading.error(titleFor(item), `"${key}" is already declared in ${loading.place(earlier.range)}.`, item.range);
  }
  return index;
}

function indexResources(
  loading: Loading,
  blocks: readonly Block[],
  checks: { check: Check; data?: Resource }[],
): Map<string, Resource> {
  const declared = blocks
    .filter(({ type }) => type === "resource" || type === "data" || type === "ephemeral")
    .map((block) => decodeResource(loading, block));
  return indexed(
    loading,
    [...declared, ...checks.flatMap(({ data }) => data ?? [])],
    ({ address }) => address,
    ({ mode, type }) => `Duplicate ${mode === "managed" ? "resource" : mode} "${type}" configuration`,
  );
}

function localsIn(loading: Loading, blocks: readonly Block[]): Local[] {
  const attributes = ofType(blocks, "locals").flatMap(({ body }) => justAttributes(loading, body));
  return attributes.map(({ name, value, range, nameRange }) => {
    if (!isIdentifier(name)) loading.error("Invalid local value name", `"${name}" is not a plain name.`, nameRange);
    return { name, value, range };
  });
}

function overrideLocals(loading: Loading, locals: Map<string, Local>, overrides: readonly Block[]): Map<string, Local> {
  for (const local of localsIn(loading, overrides)) {
    const detail = `No ordinary file declares local.${local.name}.`;
    if (locals.has(local.name)) locals.set(local.name, local);
    else loading.error("Missing base local value definition to override", detail, local.range);
  }
  return locals;
}
