import { parseReference, type Reference } from "../../config/index.ts";
import { follow, noteUses, Shape } from "../../engines/terraform/index.ts";
import type { Block as Schema } from "../../schema/index.ts";
import type { Block, Body, Traversal } from "../../syntax/index.ts";

/** The schema of a resource or data block, where one is known: in the release in use, or in the newest. */
export type SchemaOf = (block: Block, release?: "newest") => Schema | undefined;

export interface Used {
  readonly reference: Reference;
  /** What it must be like for its uses to make sense. */
  readonly shape: Shape;
  /** The instance keys by which it is indexed. */
  readonly keys: Set<string>;
}

/** Their names are no references, or not to values. */
const NOT_VALUES = new Set(["provider", "providers", "ignore_changes"]);

/** Everything that a module's blocks refer to, by address. */
export function usesIn(blocks: readonly Block[], schemaOf: SchemaOf): Map<string, Used> {
  const found = new Map<string, Used>();
  const resolve = (traversal: Traversal): readonly Shape[] => {
    const reference = parseReference(traversal);
    if (reference.kind === "invalid") return [];
    const used = found.get(reference.address) ?? { reference, shape: new Shape(), keys: new Set<string>() };
    found.set(reference.address, used);
    const [first, ...rest] = reference.rest;
    if (
      first?.kind !== "index" ||
      first.key.kind !== "string" ||
      (reference.kind !== "resource" && reference.kind !== "module")
    )
      return follow([used.shape], reference.rest);
    used.keys.add(first.key.value);
    return follow([used.shape.each()], rest);
  };
  for (const block of blocks) {
    if (!/^(?:variable|terraform|moved|removed)$/.test(block.type))
      noteUses(valuesIn(block.body), schemaOf(block), { resolve, item: [] });
  }
  return found;
}

function valuesIn(body: Body): Body {
  const blocks = body.blocks.map((block) =>
    block.type === "lifecycle" ? { ...block, body: valuesIn(block.body) } : block,
  );
  return { ...body, blocks, attributes: body.attributes.filter(({ name }) => !NOT_VALUES.has(name)) };
}
