import { startWork } from "../base/index.ts";
import { convert, typeFromJson, valueFromJson, type Type, type Value } from "../values/index.ts";
import type { Behaviour } from "./behaviour.ts";
import { impliedType, nestType, type Attribute, type Block, type NestedBlock, type Nesting } from "./block.ts";
import { FLAGS, type Json, type StoredFacts, type StoredMember, type TypeFile } from "./format.ts";

const decoded = new WeakMap<TypeFile, Map<number, Block>>();

/** A stored block, decoded when it is first asked for. Releases that share it get the same object. */
export function blockOf(file: TypeFile, position: number): Block {
  let blocks = decoded.get(file);
  if (!blocks) decoded.set(file, (blocks = new Map()));
  let block = blocks.get(position);
  if (!block)
    blocks.set(
      position,
      (block = decodeBlock(
        file,
        file.blocks[position]!.map((index) => file.members[index]!),
      )),
    );
  return block;
}

export function decodeBlock(file: TypeFile, members: readonly StoredMember[]): Block {
  const attributes = new Map<string, Attribute>();
  const blocks = new Map<string, NestedBlock>();
  for (const member of members) {
    const [name, shape, flags, { block, ...facts } = {}] = member;
    if (block === undefined) attributes.set(name, decodeAttribute(file, member));
    else {
      const nested = { nesting: shape as Nesting, block: blockOf(file, block) };
      const type = nestType(nested.nesting, impliedType(nested.block));
      blocks.set(name, { ...nested, ...decodeFlags(flags), ...decodeBehaviour(file, facts, type) });
    }
  }
  return { attributes, blocks };
}

function decodeAttribute(
  file: TypeFile,
  [, shape, flags, { nested, element, ...facts } = {}]: StoredMember,
): Attribute {
  const position = nested ?? element;
  const body = position === undefined ? undefined : { nesting: shape as Nesting, block: blockOf(file, position) };
  const type = body ? nestType(body.nesting, impliedType(body.block)) : typeFromJson(shape)!;
  const inner = body && (nested === undefined ? { element: body.block } : { nested: body });
  return { type, ...inner, ...decodeFlags(flags), ...decodeBehaviour(file, facts, type) };
}

function decodeFlags(letters: string): Record<string, true> {
  return Object.fromEntries(
    Object.entries(FLAGS).flatMap(([flag, letter]) => (letters.includes(letter) ? [[flag, true]] : [])),
  );
}

function decodeBehaviour(file: TypeFile, facts: StoredFacts, type: Type): Behaviour {
  const { default: preset, filled, validator, ...rest } = facts;
  return {
    ...rest,
    ...(validator !== undefined && { validator: file.validators![validator] }),
    ...(preset !== undefined && { default: typed(preset, type) }),
    ...(filled && { filled: filled.kind === "constant" ? { ...filled, value: typed(filled.value, type) } : filled }),
  };
}

function typed(json: Json, type: Type): Value {
  const converted = convert(valueFromJson(json), type, startWork());
  if (!converted.ok) throw new Error(`The harvested value ${JSON.stringify(json)} does not have its attribute's type.`);
  return converted.value;
}
