import { PerSchema } from "../../base/index.ts";
import { bodyOf, memberOf, type Block as Schema } from "../../schema/index.ts";
import {
  resolveBlocks,
  traversalsIn,
  type Block,
  type Body,
  type Expression,
  type Traversal,
} from "../../syntax/index.ts";
import { labelsIn } from "./contents.ts";
import { iteratorName } from "./dynamic.ts";

interface Search {
  readonly found: Traversal[];
  readonly iterators: readonly string[];
  /** Arguments in the content of dynamic blocks are passed over. */
  readonly skipsContent: boolean;
}

const inBodies = new WeakMap<Body, Traversal[]>();
const beforeExpansion = new PerSchema<readonly Traversal[]>();

/** All that a body reads from outside, which leaves out the iterators of its dynamic blocks. */
export function traversalsInBody(body: Body): readonly Traversal[] {
  let found = inBodies.get(body);
  if (!found) {
    inBodies.set(body, (found = []));
    collect(body, undefined, { found, iterators: [], skipsContent: false });
  }
  return found;
}

/**
 * What Terraform is sure to look at: not what the schema does not know, and of a dynamic block only what makes its
 * blocks. A bad reference in the content goes unnoticed until a block is really made.
 */
export function traversalsBeforeExpansion(body: Body, schema: Schema): readonly Traversal[] {
  return beforeExpansion.get(body, schema, () => {
    const found: Traversal[] = [];
    collect(body, schema, { found, iterators: [], skipsContent: true });
    return found;
  });
}

function add(expression: Expression, { found, iterators }: Search): void {
  for (const traversal of traversalsIn(expression)) if (!iterators.includes(traversal.root)) found.push(traversal);
}

function collect(written: Body, schema: Schema | undefined, search: Search): void {
  const body = resolveBlocks(written, (name) => labelsIn(schema, name)).tree;
  for (const { name, value } of search.skipsContent && search.iterators.length > 0 ? [] : body.attributes) {
    if (!schema || schema.attributes.has(name)) add(value, search);
  }
  for (const block of body.blocks) {
    const dynamic = block.type === "dynamic";
    const member = schema && memberOf(schema, dynamic ? (block.labels[0] ?? "") : block.type);
    if (schema && !member) continue;
    const inner = member && bodyOf(member);
    if (dynamic) collectDynamic(block, inner, search);
    else collect(block.body, inner, search);
  }
}

function collectDynamic(block: Block, schema: Schema | undefined, outer: Search): void {
  const body = resolveBlocks(block.body, (name) => (name === "content" ? [] : undefined)).tree;
  const inner = { ...outer, iterators: [...outer.iterators, iteratorName(block)] };
  for (const { name, value } of body.attributes) {
    if (name === "for_each" || name === "labels") add(value, name === "labels" ? inner : outer);
  }
  for (const content of body.blocks) if (content.type === "content") collect(content.body, schema, inner);
}
