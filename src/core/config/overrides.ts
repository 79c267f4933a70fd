import { resolveBlocks, type Attribute, type Block, type Body } from "../syntax/index.ts";
import { literalText } from "./constants.ts";
import type { Loading } from "./loading.ts";

const MISSING_BASE = new Map(
  Object.entries({
    provider: "Missing base provider configuration for override",
    variable: "Missing base variable declaration to override",
    output: "Missing base output definition to override",
    module: "Missing module call to override",
    resource: "Missing resource to override",
    data: "Missing data resource to override",
  }),
);

export function isOverrideFile(file: string): boolean {
  return /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/.test(file);
}

/** Merges each block of the override files into the block that it names. Locals and settings are merged elsewhere. */
export function applyOverrides(
  loading: Loading,
  blocks: readonly Block[],
  overrides: readonly Block[],
): readonly Block[] {
  if (overrides.length === 0) return blocks;
  const merged = [...blocks];
  const places = new Map(blocks.map((block, index) => [identityOf(block), index]));
  for (const override of overrides) {
    const { type, headerRange } = override;
    const title = MISSING_BASE.get(type);
    const identity = identityOf(override);
    const place = places.get(identity);
    if (type === "locals" || type === "terraform") continue;
    if (type === "check") loading.error("Can't override check blocks", "Move it to an ordinary file.", headerRange);
    else if (!title) loading.error(`Cannot override '${type}' blocks`, "Move it to an ordinary file.", headerRange);
    else if (place !== undefined) merged[place] = mergeBlock(loading, merged[place]!, override);
    else if (type === "provider" && !argument(override, "alias")) places.set(identity, merged.push(override) - 1);
    else loading.error(title, "An override file can only change a block that an ordinary file declares.", headerRange);
  }
  return merged;
}

function argument({ body }: Block, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name === name);
}

function identityOf(block: Block): string {
  const alias = block.type === "provider" ? argument(block, "alias") : undefined;
  return JSON.stringify([block.type, block.labels, alias && literalText(alias.value)]);
}

/** A lifecycle block is the one nested block that is merged, not replaced. */
function mergeBlock(loading: Loading, base: Block, override: Block): Block {
  const dependsOn = argument(override, "depends_on");
  if (dependsOn) loading.error("Unsupported override", "An override cannot change depends_on.", dependsOn.value.range);
  const [under, over] = [base, override].map(
    ({ body }) => resolveBlocks(body, (name) => (name === "lifecycle" ? [] : undefined), true).tree,
  ) as [Body, Body];
  const lifecycle = under.blocks.find(({ type }) => type === "lifecycle");
  const blocks = over.blocks.map((block) =>
    lifecycle && block.type === "lifecycle" ? { ...lifecycle, body: mergeBodies(lifecycle.body, block.body) } : block,
  );
  return { ...base, body: mergeBodies(under, { ...over, blocks }) };
}

export function mergeBodies(base: Body, override: Body): Body {
  const typeOf = (block: Block): string | undefined => (block.type === "dynamic" ? block.labels[0] : block.type);
  const replaced = new Set([...override.attributes.map(({ name }) => name), ...override.blocks.map(typeOf)]);
  return {
    ...base,
    attributes: [...base.attributes.filter(({ name }) => !replaced.has(name)), ...override.attributes],
    blocks: [...base.blocks.filter((block) => !replaced.has(typeOf(block))), ...override.blocks],
  };
}
