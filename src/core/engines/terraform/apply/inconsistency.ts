import { capitalised, error, goQuote, type Diagnostic, type Path } from "../../../base/index.ts";
import {
  formatNumber,
  isCollectionType,
  isSequence,
  isWhole,
  valueAt,
  type Type,
  type Value,
} from "../../../values/index.ts";

/** One way in which a provider's answer differs from what Terraform expects of it. */
export interface Inconsistency {
  readonly path: Path;
  /** As in Terraform's log, without the path. */
  readonly message: string;
  readonly expected: Value;
  readonly actual: Value;
}

/** As in Terraform's log: `.tags["a"]: was …`. `whole` is the object, which tells a map's keys from attributes. */
export function describeInconsistency({ path, message }: Inconsistency, whole?: Value): string {
  const steps = path.map((step, depth) => {
    if (typeof step === "number") return `[${step}]`;
    return whole && valueAt(whole, path.slice(0, depth))?.kind === "map" ? `[${goQuote(step)}]` : `.${step}`;
  });
  return steps.length > 0 ? `${steps.join("")}: ${message}` : message;
}

export function inconsistencyError(title: string, address: string, problem: Inconsistency): Diagnostic {
  return error(
    title,
    `For ${address}, the provider contradicts itself or the configuration, which is a bug in the provider: ${describeInconsistency(problem)}.`,
    undefined,
    {
      code: title.includes("plan") ? "inconsistent-plan" : "inconsistent-result",
      name: address,
      path: problem.path,
      reason: problem.message,
    },
  );
}

/** A value as Terraform's log prints it, in Go's syntax. */
export function goSyntax(value: Value): string {
  const { type } = value;
  if (value.kind === "null") return `cty.NullVal(${goType(type)})`;
  if (value.kind === "unknown") return type.kind === "dynamic" ? "cty.DynamicVal" : `cty.UnknownVal(${goType(type)})`;
  if (value.kind === "string") return `cty.StringVal(${goQuote(value.value)})`;
  if (value.kind === "bool") return value.value ? "cty.True" : "cty.False";
  if (value.kind === "number")
    return `cty.Number${isWhole(value.value) ? "Int" : "Float"}Val(${formatNumber(value.value)})`;
  const name = capitalised(value.kind);
  const parts = isSequence(value)
    ? value.items.map(goSyntax)
    : Array.from(value.entries, ([key, part]) => `${goQuote(key)}:${goSyntax(part)}`);
  if (parts.length === 0)
    return isCollectionType(type) ? `cty.${name}ValEmpty(${goType(type.element)})` : `cty.Empty${name}Val`;
  return `cty.${name}Val(${isSequence(value) ? "[]" : "map[string]"}cty.Value{${parts.join(", ")}})`;
}

function goType(type: Type): string {
  if (isCollectionType(type)) return `cty.${capitalised(type.kind)}(${goType(type.element)})`;
  if (type.kind === "tuple") return `cty.Tuple([]cty.Type{${type.elements.map(goType).join(", ")}})`;
  if (type.kind !== "object")
    return type.kind === "dynamic" ? "cty.DynamicPseudoType" : `cty.${capitalised(type.kind)}`;
  return `cty.Object(map[string]cty.Type{${Array.from(type.attributes, ([name, part]) => `${goQuote(name)}:${goType(part)}`).join(", ")}})`;
}
