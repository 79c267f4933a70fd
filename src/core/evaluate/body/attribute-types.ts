import { nestType, type Attribute, type Block, type NestedBlock } from "../../schema/index.ts";
import { hasDynamicParts, isCollectionType, isPrimitiveType, objectType, type Type } from "../../values/index.ts";

const writtenTypes = new WeakMap<Attribute, Type>();

/** The type that an argument's value is converted to. Nested attributes that are not required may be left out. */
export function writtenType(attribute: Attribute): Type {
  if (!attribute.nested) return attribute.type;
  let type = writtenTypes.get(attribute);
  if (!type) {
    const members = [...attribute.nested.block.attributes];
    const optional = new Set(members.filter(([, member]) => !member.required).map(([name]) => name));
    const element = objectType(new Map(members.map(([name, member]) => [name, writtenType(member)])), optional);
    writtenTypes.set(attribute, (type = nestType(attribute.nested.nesting, element)));
  }
  return type;
}

const asBlocks = new WeakMap<Block, ReadonlyMap<string, NestedBlock>>();

/**
 * The attributes that may also be written as blocks: lists and sets of objects, in a schema that the legacy SDK could
 * have made. Unlike in the `name = [{ … }]` form, every field is then optional.
 */
export function attributesAsBlocks(schema: Block): ReadonlyMap<string, NestedBlock> {
  let found = asBlocks.get(schema);
  if (!found) {
    const blocks = new Map<string, NestedBlock>();
    for (const [name, { type }] of looksLegacy(schema) ? schema.attributes : []) {
      if ((type.kind !== "list" && type.kind !== "set") || type.element.kind !== "object" || hasDynamicParts(type))
        continue;
      const fields = [...type.element.attributes].map(([field, type]): [string, Attribute] => [
        field,
        { type, optional: true },
      ]);
      blocks.set(name, { nesting: type.kind, block: { attributes: new Map(fields), blocks: new Map() } });
    }
    asBlocks.set(schema, (found = blocks));
  }
  return found;
}

/** Whether the legacy SDK could have made this schema. */
export function looksLegacy({ attributes, blocks }: Block): boolean {
  return (
    [...attributes.values()].every(isLegacyAttribute) && [...blocks.values()].every(({ block }) => looksLegacy(block))
  );
}

function isLegacyAttribute({ nested, type }: Attribute): boolean {
  if (!isCollectionType(type)) return !nested && type.kind !== "object" && type.kind !== "tuple";
  const { element } = type;
  if (isCollectionType(element)) return isPrimitiveType(element.element);
  return !nested && !(type.kind === "map" && element.kind === "object");
}
