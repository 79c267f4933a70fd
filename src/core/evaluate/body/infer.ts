import { append, compareText } from "../../base/index.ts";
import type { Attribute, Block as Schema, NestedBlock } from "../../schema/index.ts";
import { resolveBlocks, type Block, type Body } from "../../syntax/index.ts";
import { DYNAMIC } from "../../values/index.ts";
import { labelsIn } from "./contents.ts";

/** Names that an object is known to have, each with those of the objects in it. */
export type KnownNames = ReadonlyMap<string, KnownNames>;

const WRITTEN: Attribute = { type: DYNAMIC, optional: true };
const COMPUTED: Attribute = { type: DYNAMIC, computed: true };

/** A schema that accepts exactly what these bodies write. A known name that none of them writes is taken to be computed. */
export function inferSchema(bodies: readonly Body[], known: KnownNames = new Map()): Schema {
  const attributes = new Map(Array.from(known.keys(), (name) => [name, COMPUTED]));
  const nested = new Map<string, Block[]>();
  for (const written of bodies) {
    const body = resolveBlocks(written, (name) => labelsIn(undefined, name)).tree;
    for (const { name } of body.attributes) attributes.set(name, WRITTEN);
    for (const block of body.blocks) {
      const name = block.type === "dynamic" ? (block.labels[0] ?? "") : block.type;
      append(nested, name, block);
    }
  }
  const blocks = new Map<string, NestedBlock>();
  for (const [name, written] of nested) {
    attributes.delete(name);
    blocks.set(name, {
      nesting: written.some(hasLabel) ? "map" : "list",
      block: inferSchema(written.flatMap(bodiesOf), known.get(name)),
    });
  }
  return { attributes: byName(attributes), blocks: byName(blocks) };
}

function hasLabel({ type, labels, body }: Block): boolean {
  return type === "dynamic" ? body.attributes.some(({ name }) => name === "labels") : labels.length > 0;
}

function bodiesOf({ type, body }: Block): Body[] {
  if (type !== "dynamic") return [body];
  return resolveBlocks(body, (name) => (name === "content" ? [] : undefined)).tree.blocks.map(
    (content) => content.body,
  );
}

function byName<Member>(members: ReadonlyMap<string, Member>): Map<string, Member> {
  return new Map([...members].sort(([a], [b]) => compareText(a, b)));
}
