import { DYNAMIC, hasDynamicParts, listType, mapType, objectType, setType, type Type } from "../values/index.ts";
import type { Behaviour } from "./behaviour.ts";

export type Mode = "managed" | "data";

/** An ephemeral resource has a schema too, but is in no plan or state. */
export type SchemaMode = Mode | "ephemeral";

/** `single` is null when omitted, and `group` is then an object of nulls. */
export type Nesting = "single" | "group" | "list" | "set" | "map";

/** The body of a resource, a provider or a nested block. Both maps are sorted by name. Equal blocks may be one object. */
export interface Block {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: ReadonlyMap<string, NestedBlock>;
}

export interface Attribute extends Behaviour {
  /** Always present. With `nested`, it is the type that the nested attributes imply. */
  readonly type: Type;
  /** Nested attributes, which protocol 6 has: written like a value, but planned and printed member by member. */
  readonly nested?: { readonly nesting: Nesting; readonly block: Block };
  /**
   * For a list or set of objects that the legacy SDK holds as blocks (`ingress` of a security group, and whatever is
   * only computed): the SDK's own view of one element. Terraform does not see it.
   */
  readonly element?: Block;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly writeOnly?: boolean;
  readonly deprecated?: boolean;
}

export interface NestedBlock extends Behaviour {
  readonly nesting: Nesting;
  readonly block: Block;
  /** The provider fills the block in when it is omitted, so it is planned as unknown. Terraform does not see this. */
  readonly computed?: boolean;
  /** Framework: the provider refuses a configuration without the block. Terraform does not see this either. */
  readonly required?: boolean;
  readonly deprecated?: boolean;
}

export interface ResourceSchema {
  readonly provider: string;
  /** The harvested release that this is taken from; empty for the user's own schema. */
  readonly release: string;
  readonly mode: SchemaMode;
  readonly type: string;
  readonly block: Block;
  /** The `schema_version` of its state. */
  readonly version: number;
  readonly sdk: "legacy" | "framework";
  readonly deprecated?: boolean;
  /** The legacy resource has a CustomizeDiff: code of its own that may change any plan. */
  readonly customizesDiff?: boolean;
  /** What an import block may give as `identity`. */
  readonly identity?: Block | undefined;
  readonly coverage: Coverage;
}

/** How much of a type's behaviour is known. */
export type Coverage =
  | { readonly kind: "probed" }
  /** The provider refused the probes, or the type is too large for them, so what its code adds to a plan may be missing. */
  | { readonly kind: "partly" }
  /** What the provider declares is this release's own; what only probes show comes from the release `from`. */
  | { readonly kind: "borrowed"; readonly from: string }
  /** Types and nesting only, as in a user's own schema. */
  | { readonly kind: "bare" };

export const EMPTY_BLOCK: Block = { attributes: new Map(), blocks: new Map() };

const impliedTypes = new WeakMap<Block, Type>();

/** The type of the object that a body decodes to. */
export function impliedType(block: Block): Type {
  let type = impliedTypes.get(block);
  if (!type) {
    const members: [string, Type][] = [];
    for (const [name, attribute] of block.attributes) members.push([name, attribute.type]);
    for (const [name, nested] of block.blocks) members.push([name, nestedBlockType(nested)]);
    type = objectType(new Map(members.toSorted(([a], [b]) => (a < b ? -1 : 1))));
    impliedTypes.set(block, type);
  }
  return type;
}

/** The type of all blocks of one name together. Blocks that may differ in type make a tuple or an object instead. */
export function nestedBlockType({ nesting, block }: Pick<NestedBlock, "nesting" | "block">): Type {
  const element = impliedType(block);
  if ((nesting === "list" || nesting === "map") && hasDynamicParts(element)) return DYNAMIC;
  return nestType(nesting, element);
}

export function nestType(nesting: Nesting, element: Type): Type {
  if (nesting === "list") return listType(element);
  if (nesting === "set") return setType(element);
  return nesting === "map" ? mapType(element) : element;
}

export type Member = Attribute | NestedBlock;

export function isNestedBlock(member: Member): member is NestedBlock {
  return "nesting" in member;
}

export function memberOf(block: Block, name: string): Member | undefined {
  return block.attributes.get(name) ?? block.blocks.get(name);
}

export function membersOf(block: Block): [string, Member][] {
  return [...block.attributes, ...block.blocks];
}

/** The body of a member's elements, however they are written. */
export function bodyOf(member: Member): Block | undefined {
  return isNestedBlock(member) ? member.block : (member.nested?.block ?? member.element);
}

/** The member that a path names or leads into. Positions in lists and sets are passed over, and may be left out. */
export function memberAt(block: Block, path: readonly (string | number)[]): Member | undefined {
  let member: Member | undefined;
  let body: Block | undefined = block;
  for (const step of path) {
    if (typeof step === "number" || !body) continue;
    member = memberOf(body, step);
    if (!member) return undefined;
    body = bodyOf(member);
  }
  return member;
}
