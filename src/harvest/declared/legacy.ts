import type { Bounds, Json, SetHash } from "../../core/harvest.ts";
import type { GoValue } from "../go/value.ts";
import { kindOf, objectMembers, type Field } from "../model.ts";
import { shortName } from "./names.ts";
import { declaredFunction, type Declared } from "./validators.ts";

/** helper/schema's ValueType. */
const TYPE_INT = 2;

const RELATIONS = {
  conflictsWith: "ConflictsWith",
  exactlyOneOf: "ExactlyOneOf",
  atLeastOneOf: "AtLeastOneOf",
  requiredWith: "RequiredWith",
} as const;

/** Adds to a body what the legacy SDK's `map[string]*Schema` declares. */
export function declareLegacy(body: readonly Field[], schemas: ReadonlyMap<string, GoValue>): void {
  for (const field of body) {
    const schema = schemas.get(field.name);
    if (schema) declareField(field, schema);
  }
}

function declareField(field: Field, schema: GoValue): void {
  const element = schema.get("Elem");
  field.forcesReplacement = schema.isTrue("ForceNew");
  field.computed = schema.isTrue("Computed");
  field.default = defaultOf(field, schema);
  field.hash = kindOf(field) === "set" ? hashOf(schema) : undefined;
  field.size = sizeOf(field, schema);
  field.deprecated ||= Boolean(schema.get("Deprecated")?.primitive());
  for (const [fact, name] of Object.entries(RELATIONS)) {
    const paths = schema
      .get(name)
      ?.items()
      .map((path) => String(path.primitive()));
    if (paths?.length) field[fact as keyof typeof RELATIONS] = paths.toSorted();
  }
  declareCode(field, schema);
  const declared = validatorOf(field, schema);
  if (declared) field.code = { ...field.code, declared };
  if (element?.typeName === "schema.Schema") declareCode(field, element);
  else if (element?.typeName === "schema.Resource" && kindOf(field) !== "map")
    declareBody(field, element.get("Schema")!.entries());
}

/** The functions of a field, or of its primitive elements. What they do is for the probes to find. */
function declareCode(field: Field, schema: GoValue): void {
  const [normalise, suppress] = [schema.functionIn("StateFunc"), schema.functionIn("DiffSuppressFunc")];
  const validator = schema.functionIn("ValidateFunc") ?? schema.functionIn("ValidateDiagFunc");
  if (normalise) field.normalise = { name: shortName(normalise), kinds: [] };
  if (suppress) field.suppress = { name: shortName(suppress), kinds: [] };
  if (validator) field.code = { ...field.code, validator };
  if (schema.functionIn("DefaultFunc")) field.code = { ...field.code, computesDefault: true };
  field.validated ||= validator !== undefined;
  field.integer ||= schema.get("Type")?.primitive() === TYPE_INT;
}

/** The SDK validates a list or set only element by element, and a map only as a whole. */
function validatorOf(field: Field, schema: GoValue): Declared | undefined {
  const isSequence = /list|set/.test(kindOf(field));
  const holder = isSequence ? schema.get("Elem") : schema;
  const closure = holder?.closureIn("ValidateDiagFunc") ?? holder?.closureIn("ValidateFunc");
  if (!closure) return undefined;
  return isSequence ? { kind: "each", of: [declaredFunction(closure)] } : declaredFunction(closure);
}

function declareBody(field: Field, schemas: ReadonlyMap<string, GoValue>): void {
  if (!field.body) {
    field.body = objectMembers(field.shape)!.map((member) => withHiddenFlags(member, schemas.get(member.name)!));
    field.shape = kindOf(field);
    field.form = "element";
  }
  declareLegacy(field.body, schemas);
}

/** Of a member of an element, Terraform knows only the type. */
function withHiddenFlags(member: Field, schema: GoValue): Field {
  return {
    ...member,
    required: schema.isTrue("Required"),
    optional: schema.isTrue("Optional"),
    sensitive: schema.isTrue("Sensitive"),
  };
}

/** The SDK writes a default as text and reads it back as the field's type, so `"5"` serves for a number. */
function defaultOf(field: Field, schema: GoValue): Json | undefined {
  const value = schema.get("Default")?.primitive();
  if (value === undefined) return undefined;
  if (field.shape === "string") return typeof value === "boolean" ? String(Number(value)) : String(value);
  if (field.shape === "number") return value === "" ? undefined : Number(value);
  return field.shape === "bool" && value !== "" ? [true, "true", 1, "1"].includes(value) : undefined;
}

function hashOf(schema: GoValue): SetHash {
  const symbol = schema.functionIn("Set");
  const name = symbol && shortName(symbol);
  if (!symbol || name === "HashSchema()" || name === "HashResource()") return { kind: "default" };
  if (name?.endsWith(".HashString")) return { kind: "string" };
  return name?.endsWith(".HashInt") ? { kind: "int" } : { kind: "custom", name };
}

function sizeOf(field: Field, schema: GoValue): Bounds | undefined {
  const beyond = (name: string, told: number | undefined) => {
    const limit = Number(schema.get(name)!.primitive());
    return limit > 0 && limit !== told ? limit : undefined;
  };
  const [min, max] = [beyond("MinItems", field.minItems), beyond("MaxItems", field.maxItems)];
  return (min ?? max) && (field.required || field.optional || field.form === "block") ? { min, max } : undefined;
}
