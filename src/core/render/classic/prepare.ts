import { impliedType, type Block, type NestedBlock } from "../../schema/index.ts";
import {
  annotateParts,
  isRecord,
  listValue,
  objectValue,
  partAt,
  setValue,
  unknownValue,
  unmarked,
  type UnknownValue,
  type Value,
} from "../../values/index.ts";
import { holdsSecret } from "./compare.ts";

/**
 * An object as the classic renderer is given it. Blocks that are unknown as a whole become one block of unknowns. What
 * only the schema calls sensitive is not marked: the renderer hides such an attribute itself, but not the set of
 * blocks around it. `config` tells whether a set has a mark of its own as well.
 */
export function prepare(object: Value, block: Block, config: Value | undefined): Value {
  if (!isRecord(object)) return object;
  return annotateParts(object, (member, step) => {
    const name = String(step);
    if (member.marks && block.attributes.get(name)?.sensitive) return unmarked(member, "sensitive");
    const nested = block.blocks.get(name);
    return nested ? prepareBlocks(member, nested, config && partAt(config, name)) : member;
  });
}

function prepareBlocks(blocks: Value, nested: NestedBlock, config: Value | undefined): Value {
  if (blocks.kind === "unknown") return stubs(blocks, nested);
  if (nested.nesting === "single" || nested.nesting === "group") return prepare(blocks, nested.block, config);
  const markedBySchema =
    blocks.kind === "set" && blocks.marks && hasSensitiveAttribute(nested.block) && !holdsSecret(config);
  const own = markedBySchema ? unmarked(blocks, "sensitive") : blocks;
  return annotateParts(own, (item, step) => prepare(item, nested.block, config && partAt(config, step)));
}

function hasSensitiveAttribute({ attributes, blocks }: Block): boolean {
  return (
    [...attributes.values()].some(({ sensitive }) => sensitive) ||
    [...blocks.values()].some(({ block }) => hasSensitiveAttribute(block))
  );
}

function stubs(unknown: UnknownValue, { nesting, block }: NestedBlock): Value {
  if (nesting === "map") return unknown;
  const stub = objectValue([
    ...[...block.attributes].map(([name, { type }]) => [name, unknownValue(type, unknown.cause)] as const),
    ...[...block.blocks].map(([name, nested]) => [name, stubs(unknown, nested)] as const),
  ]);
  if (nesting === "list") return listValue([stub], impliedType(block));
  return nesting === "set" ? setValue([stub], impliedType(block)) : stub;
}
