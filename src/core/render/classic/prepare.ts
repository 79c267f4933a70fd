import { impliedType, type Block, type NestedBlock } from "../../schema/index.ts";
import {
  annotateParts,
  isRecord,
  listValue,
  objectValue,
  setValue,
  unknownValue,
  unmarked,
  type UnknownValue,
  type Value,
} from "../../values/index.ts";

/**
 * An object as the classic renderer is given it. Blocks that are unknown as a whole become one block of unknowns. What
 * only the schema calls sensitive is not marked, since the renderer hides such an attribute by itself.
 */
export function prepare(object: Value, block: Block): Value {
  if (!isRecord(object)) return object;
  return annotateParts(object, (member, step) => {
    const name = String(step);
    if (member.marks && block.attributes.get(name)?.sensitive) return unmarked(member, "sensitive");
    const nested = block.blocks.get(name);
    if (!nested) return member;
    if (member.kind === "unknown") return stubs(member, nested);
    const isSingle = nested.nesting === "single" || nested.nesting === "group";
    return isSingle ? prepare(member, nested.block) : annotateParts(member, (item) => prepare(item, nested.block));
  });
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
