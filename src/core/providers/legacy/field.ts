import { Row, type Evidence, type Path } from "../../base/index.ts";
import { bodyOf, impliedType, isNestedBlock, membersOf, nestedBlockType } from "../../schema/index.ts";
import type { Attribute, Block, Member } from "../../schema/index.ts";
import {
  boolValue,
  isCollectionType,
  listValue,
  nullValue,
  numberValue,
  setValue,
  stringValue,
  unknownValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import type { Datum, FieldRules, Resource, Suppress } from "../model.ts";
import { normaliser, suppressor } from "../rules/text.ts";

export type Shape = "string" | "int" | "float" | "bool" | "list" | "set" | "map" | "object";

export const NO_PARTS: ReadonlyMap<string, Datum> = new Map();

const ZEROS: Readonly<Partial<Record<Shape, { value: Value; text: string }>>> = {
  string: { value: stringValue(""), text: "" },
  int: { value: numberValue(0), text: "0" },
  float: { value: numberValue(0), text: "0" },
  bool: { value: boolValue(false), text: "false" },
};

/** Where a field stands in its schema. Inside an attribute, Terraform and the shims know only its type, and none of its flags. */
interface Surroundings {
  readonly resource: Pick<Resource, "entries" | "setup">;
  readonly path: string;
  readonly inAttribute: boolean;
}

/** One node of a schema as the legacy SDK has it, with the harvested facts and the entries' rules made ready for use. */
export class Field {
  readonly name: string;
  /** Names from the root, joined by dots. */
  readonly path: string;
  readonly member: Member;
  readonly type: Type;
  readonly shape: Shape;
  readonly scalar: boolean;
  readonly isBlock: boolean;
  readonly inAttribute: boolean;
  readonly computed: boolean;
  readonly required: boolean;
  readonly configurable: boolean;
  readonly forcesNew: boolean;
  readonly sensitive: boolean;
  /** The SDK's diff does not handle it: the resource's id, its timeouts, and what is write-only. */
  readonly outside: boolean;
  readonly null: Value;
  readonly unknown: Value;
  /** Of a list or set. */
  readonly empty: Value | undefined;
  /** The path that consists of its name alone. */
  readonly step: Path;
  /** What the provider's code reads when the field is unset. */
  readonly zero: Datum;
  readonly rules: FieldRules;
  /** The evidence for `rules`, if they come from an entry. */
  readonly evidence: Evidence | undefined;
  readonly normalise: ((text: string) => string) | undefined;
  readonly suppress: Suppress | undefined;
  private readonly around: Surroundings;
  private inner: Field | undefined;
  private named: Row<Field> | undefined;

  /** The element of a collection is made from the collection's member, with a type of its own. */
  constructor(name: string, member: Member, around: Surroundings, elementType?: Type) {
    const attribute: Partial<Attribute> = isNestedBlock(member) ? {} : member;
    this.name = name;
    this.path = around.path;
    this.member = member;
    this.around = around;
    this.type = elementType ?? (isNestedBlock(member) ? nestedBlockType(member) : member.type);
    this.shape = shapeOf(this.type, member);
    this.scalar = !isCollectionType(this.type) && this.shape !== "object";
    this.inAttribute = around.inAttribute;
    this.isBlock = isNestedBlock(member) && !around.inAttribute;
    this.computed = !elementType && member.computed === true;
    this.required = !elementType && attribute.required === true;
    this.configurable = isNestedBlock(member) || this.required || attribute.optional === true;
    this.sensitive = attribute.sensitive === true;
    this.outside =
      !elementType &&
      (around.path === "id" || attribute.writeOnly === true || this.shape === "object" || this.type.kind === "dynamic");
    this.null = nullValue(this.type);
    this.unknown = unknownValue(this.type);
    this.step = [name];
    this.empty = emptySequence(this.type);
    this.zero = { value: this.null, text: "", ...ZEROS[this.shape], unknown: false, parts: NO_PARTS };

    const entries = around.resource.entries.filter(({ fields }) => fields && Object.hasOwn(fields, around.path));
    this.evidence = entries.at(-1)?.evidence;
    this.rules = Object.assign(sharedRules(member, around), ...entries.map(({ fields }) => fields![around.path]));
    this.forcesNew = this.rules.replaces ?? member.forcesReplacement === true;
    this.normalise = this.rules.normalise ?? (member.normalise && normaliser(member.normalise.kinds));
    this.suppress = elementType
      ? undefined
      : (this.rules.suppress ?? (member.suppress && suppressor(member.suppress, bodyOf(member) !== undefined)));
  }

  /** Of a list, set or map. */
  get element(): Field {
    const type = isCollectionType(this.type) ? this.type.element : this.type;
    return (this.inner ??= new Field(this.name, this.member, { ...this.around, inAttribute: !this.isBlock }, type));
  }

  /** Of an object, sorted by name. They are made on first use, since some schemas nest without practical end. */
  get fields(): Row<Field> {
    if (this.named) return this.named;
    const body = bodyOf(this.member);
    const members = body ? membersOf(body) : impliedMembers(this.type);
    const field = (name: string, member: Member): Field =>
      new Field(name, member, { ...this.around, path: this.path ? `${this.path}.${name}` : name });
    members.sort(([a], [b]) => (a < b ? -1 : 1));
    return (this.named = Row.of(new Map(members.map(([name, member]) => [name, field(name, member)]))));
  }
}

function emptySequence(type: Type): Value | undefined {
  return type.kind === "list"
    ? listValue([], type.element)
    : type.kind === "set"
      ? setValue([], type.element)
      : undefined;
}

function shapeOf(type: Type, member: Member): Shape {
  if (type.kind === "number") return member.integer ? "int" : "float";
  return type.kind === "dynamic" || type.kind === "tuple" ? "object" : type.kind;
}

/** A schema without the SDK's view of an attribute's objects still has their type. */
function impliedMembers(type: Type): [string, Member][] {
  return type.kind === "object" ? [...type.attributes].map(([name, own]) => [name, { type: own, optional: true }]) : [];
}

function sharedRules({ normalise, suppress, hash }: Member, { resource }: Surroundings): FieldRules {
  const named = (goName: string | undefined): FieldRules | undefined =>
    goName === undefined ? undefined : resource.setup.model.functions?.[goName.slice(goName.indexOf(".") + 1)];
  return { ...named(normalise?.name), ...named(suppress?.name), ...named(hash?.name) };
}

const roots = new WeakMap<Block, Map<string, Field>>();

const rootsInUse = new WeakMap<Resource, Field>();

/** The object that holds a resource's top-level fields. */
export function rootField(resource: Resource): Field {
  let root = rootsInUse.get(resource);
  if (!root) rootsInUse.set(resource, (root = sharedRoot(resource)));
  return root;
}

function sharedRoot(resource: Resource): Field {
  const { block, type, mode } = resource.schema;
  const key = `${mode} ${type} ${resource.setup.release} ${resource.entries.length}`;
  let known = roots.get(block);
  if (!known) roots.set(block, (known = new Map()));
  let root = known.get(key);
  if (!root) {
    root = new Field("", { nesting: "single", block }, { resource, path: "", inAttribute: false }, impliedType(block));
    known.set(key, root);
  }
  return root;
}
