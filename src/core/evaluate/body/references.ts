import { memberOf, bodyOf, type Block as Schema } from "../../schema/index.ts";
import { resolveBlocks, traversalsIn, type Block, type Body, type Traversal } from "../../syntax/index.ts";
import { labelsIn } from "./contents.ts";
import { iteratorName } from "./dynamic.ts";

/**
 * What a body reads from outside, which leaves out the iterators of its dynamic blocks. With a schema, what the schema
 * does not know is left out too, since Terraform never evaluates it.
 */
export function traversalsInBody(body: Body, schema?: Schema): Traversal[] {
  const found: Traversal[] = [];
  collect(body, schema, [], found);
  return found;
}

function collect(written: Body, schema: Schema | undefined, iterators: readonly string[], found: Traversal[]): void {
  const body = resolveBlocks(written, (name) => labelsIn(schema, name)).tree;
  for (const { name, value } of body.attributes) {
    if (schema && !schema.attributes.has(name)) continue;
    for (const traversal of traversalsIn(value)) if (!iterators.includes(traversal.root)) found.push(traversal);
  }
  for (const block of body.blocks) {
    const dynamic = block.type === "dynamic";
    const member = schema && memberOf(schema, dynamic ? (block.labels[0] ?? "") : block.type);
    if (schema && !member) continue;
    const inner = member && bodyOf(member);
    if (dynamic) collectDynamic(block, inner, iterators, found);
    else collect(block.body, inner, iterators, found);
  }
}

function collectDynamic(block: Block, schema: Schema | undefined, outer: readonly string[], found: Traversal[]): void {
  const body = resolveBlocks(block.body, (name) => (name === "content" ? [] : undefined)).tree;
  const inner = [...outer, iteratorName(block)];
  for (const { name, value } of body.attributes) {
    if (name !== "for_each" && name !== "labels") continue;
    const bound = name === "labels" ? inner : outer;
    for (const traversal of traversalsIn(value)) if (!bound.includes(traversal.root)) found.push(traversal);
  }
  for (const content of body.blocks) if (content.type === "content") collect(content.body, schema, inner, found);
}
