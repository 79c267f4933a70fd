import type { GoValue } from "../go/value.ts";
import type { Field } from "../model.ts";
import { shortName } from "./names.ts";
import { bareTypeName, declaredStruct, declaredType, type Declared } from "./validators.ts";

const RELATIONS = new Map<string, "conflictsWith" | "exactlyOneOf" | "atLeastOneOf" | "requiredWith">([
  ["ConflictsWithValidator", "conflictsWith"],
  ["ExactlyOneOfValidator", "exactlyOneOf"],
  ["AtLeastOneOfValidator", "atLeastOneOf"],
  ["AlsoRequiresValidator", "requiredWith"],
]);

interface Position {
  /** In the legacy SDK's spelling, with `0` for an element. */
  readonly path: readonly string[];
  /** What UseStateForUnknown does in this release of the framework. */
  readonly useState: NonNullable<Field["useStateForUnknown"]>;
}

/** Adds to a body what a framework schema, or one of its nested objects, declares. */
export function declareFramework(body: readonly Field[], object: GoValue, place: Position): void {
  const members = new Map(["Attributes", "Blocks"].flatMap((group) => [...(object.get(group)?.entries() ?? [])]));
  for (const field of body) {
    const member = members.get(field.name);
    if (member) declareField(field, member, { ...place, path: [...place.path, field.name] });
  }
}

function declareField(field: Field, member: GoValue, place: Position): void {
  const preset = member.get("Default");
  field.default = preset?.get("defaultVal")?.primitive();
  if (preset && field.default === undefined) field.code = { computesDefault: true };
  for (const modifier of member.get("PlanModifiers")?.items() ?? []) declareModifier(field, modifier, place);
  const checks = (member.get("Validators")?.items() ?? []).flatMap((one) => declareValidator(field, one, place));
  field.integer = /Int\d+Attribute$/.test(member.typeName);
  const customType = field.shape === "string" ? member.get("CustomType") : undefined;
  if (customType) addValidator(field, bareTypeName(customType));
  // A value that does not fit its custom type never reaches the validators.
  const stages: Declared[] = [...(customType ? [declaredType(customType)] : []), { kind: "all", of: checks }];
  if (field.validated) field.code = { ...field.code, declared: { kind: "first", of: stages } };
  if (!field.body) return;
  const element = member.get("NestedObject");
  declareFramework(field.body, element ?? member, element ? { ...place, path: [...place.path, "0"] } : place);
}

function declareModifier(field: Field, modifier: GoValue, { useState }: Position): void {
  const name = bareTypeName(modifier);
  const condition = shortName(modifier.functionIn("ifFunc") ?? "");
  if (name === "useStateForUnknownModifier") field.useStateForUnknown = useState;
  else if (/^useNonNullState/i.test(name)) field.useStateForUnknown = "non-null";
  else if (condition === "RequiresReplace()") field.forcesReplacement = true;
  else if (condition === "RequiresReplaceIfConfigured()") field.replacesIf = "configured";
  else if (/requiresReplace/i.test(name)) field.replacesIf = "unseen";
  else field.suppress = { name: modifier.typeName.replace(/\[.*/, ""), kinds: [] };
}

/** What is about other arguments or the number of elements becomes a fact of the field. The rest is returned. */
function declareValidator(field: Field, validator: GoValue, { path }: Position): Declared[] {
  const name = bareTypeName(validator);
  const relation = RELATIONS.get(name);
  const bound = (end: string) => validator.get(end)?.primitive() as number | undefined;
  if (relation) {
    const paths = validator
      .get("PathExpressions")!
      .items()
      .map((expression) => resolve(expression, path));
    // The framework counts the attribute itself among the alternatives; the SDK wants it listed.
    const own = relation === "exactlyOneOf" || relation === "atLeastOneOf" ? [path.join(".")] : [];
    field[relation] = [...new Set([...(field[relation] ?? []), ...paths, ...own])].toSorted();
  } else if (/^size(AtLeast|AtMost|Between)/.test(name)) {
    field.size = { min: bound("min") ?? field.size?.min, max: bound("max") ?? field.size?.max };
  } else if (name === "isRequiredValidator") field.required = true;
  else {
    for (const inner of validator.get("elementValidators")?.items() ?? [validator])
      addValidator(field, bareTypeName(inner));
    return [declaredStruct(validator)];
  }
  return [];
}

/** All of a field's validators must pass, and so must its custom type. */
function addValidator(field: Field, name: string): void {
  field.validated = true;
  field.code = { ...field.code, validator: `${field.code?.validator ?? "All"} ${name}` };
}

function resolve(expression: GoValue, from: readonly string[]): string {
  const path = expression.get("root")?.primitive() ? [] : [...from];
  for (const step of expression.get("steps")!.items()) {
    if (step.typeName.endsWith("Parent")) path.pop();
    else path.push(step.typeName.endsWith("AttributeNameExact") ? String(step.primitive()) : "0");
  }
  return path.join(".");
}
