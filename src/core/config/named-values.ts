import type { Range } from "../base/index.ts";
import { asLiteral, traversalsIn, type Block, type Expression } from "../syntax/index.ts";
import { sameType, withoutOptional } from "../values/index.ts";
import { decodeConditions, decodeDependsOn } from "./conditions.ts";
import { checkConstant, checkLabel, constantBool, constantString } from "./constants.ts";
import { declarationOf, layout, readBody, type Content } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Condition, Deprecation, Output, Variable } from "./module.ts";
import { parseReference } from "./reference.ts";
import { decodeConstraint } from "./type-constraint.ts";

const VARIABLE = layout(
  {
    description: {},
    default: {},
    type: {},
    sensitive: { needs: "sensitiveVariables" },
    nullable: { needs: "nullableVariables" },
    ephemeral: { needs: "ephemeralSyntax" },
    deprecated: { needs: "deprecatedArguments" },
    const: { needs: "constVariables" },
  },
  { validation: {} },
);

const OUTPUT = layout(
  {
    value: { required: true },
    description: {},
    depends_on: {},
    sensitive: {},
    ephemeral: { needs: "ephemeralSyntax" },
    deprecated: { needs: "deprecatedArguments" },
    type: { needs: "outputTypes" },
  },
  { precondition: { needs: "customConditions" }, postcondition: { needs: "customConditions" } },
);

/** A module block has uses of its own for these. */
const RESERVED_NAMES = new Set(
  "source version count for_each depends_on providers lifecycle locals provider _".split(" "),
);

export function decodeVariable(loading: Loading, block: Block, experiments: ReadonlySet<string>): Variable {
  const name = checkLabel(loading, block, 0, "Invalid variable name");
  if (RESERVED_NAMES.has(name)) {
    const detail = `A module block has its own use for "${name}", so no variable can have that name.`;
    loading.error("Invalid variable name", detail, block.labelRanges[0]);
  }
  const content = readBody(loading, block.body, VARIABLE);
  const { type, defaults } = decodeConstraint(loading, content.value("type"));
  const written = content.value("default");
  const fallback = written && asLiteral(written);
  if (fallback) checkConstant(loading, fallback);
  const variable: Variable = {
    name,
    ...declarationOf(block),
    ...decodeShared(loading, content),
    type,
    typeRange: content.value("type")?.range,
    typeDefaults: defaults,
    default: fallback,
    validations: decodeConditions(loading, content, "validation"),
    nullable: constantBool(loading, content.value("nullable")) ?? true,
    constant: constantBool(loading, content.value("const")),
  };
  for (const mark of ["sensitive", "ephemeral"] as const) {
    const detail = `The value of a const variable is written to disk by init, so it cannot be ${mark}.`;
    if (variable.constant && variable[mark]) loading.error(`Const variable cannot be ${mark}`, detail, variable.range);
  }
  if (fallback?.kind === "null" && !variable.nullable) {
    loading.error(
      "Invalid default value for variable",
      "With nullable = false, the default cannot be null.",
      fallback.range,
    );
  }
  for (const validation of variable.validations) checkValidation(loading, name, validation);
  checkExperiments(loading, variable, experiments);
  checkDeprecation(loading, variable, "value", variable.range);
  return variable;
}

function decodeShared(
  loading: Loading,
  content: Content,
): Pick<Output, "description" | "deprecated" | "sensitive" | "ephemeral"> {
  return {
    description: constantString(loading, content.value("description")),
    deprecated: decodeDeprecation(loading, content.value("deprecated")),
    sensitive: constantBool(loading, content.value("sensitive")) ?? false,
    ephemeral: constantBool(loading, content.value("ephemeral")) ?? false,
  };
}

function decodeDeprecation(loading: Loading, written: Expression | undefined): Deprecation | undefined {
  const message = constantString(loading, written);
  return message === undefined ? undefined : { message, range: written!.range };
}

/** OpenTofu insists on a message. */
function checkDeprecation(loading: Loading, { deprecated }: Variable | Output, noun: string, range?: Range): void {
  if (deprecated?.message.trim() !== "" || !loading.release.does("ownDeprecations")) return;
  loading.error(`Invalid \`deprecated\` ${noun}`, "Say what to use in its place.", range ?? deprecated.range);
}

function checkExperiments(loading: Loading, variable: Variable, experiments: ReadonlySet<string>): void {
  const { release } = loading;
  const [validation] = variable.validations;
  if (validation && !release.does("variableValidation") && !experiments.has("variable_validation")) {
    const detail = "This release takes validation blocks only with experiments = [variable_validation].";
    loading.error("Custom variable validation is experimental", detail, validation.range);
  }
  const usesOptional = !sameType(variable.type, withoutOptional(variable.type));
  if (usesOptional && !release.does("optionalAttributes") && !experiments.has("module_variable_optional_attrs")) {
    const detail = "This release takes optional() only with experiments = [module_variable_optional_attrs].";
    loading.error("Optional object type attributes are experimental", detail, variable.range);
  }
}

function checkValidation(loading: Loading, name: string, { condition, errorMessage }: Condition): void {
  const traversals = traversalsIn(condition);
  const others = traversals.filter((traversal) => {
    const reference = parseReference(traversal);
    return reference.kind !== "var" || reference.name !== name;
  });
  if (others.length > 0 && !loading.release.does("validationSeesModule")) {
    const detail = `In this release, the condition can refer only to var.${name}.`;
    for (const { range } of others) loading.error("Invalid reference in variable validation", detail, range);
  }
  if (others.length === traversals.length) {
    loading.error("Invalid variable validation condition", `The condition must refer to var.${name}.`, condition.range);
  }
  const isSentence = errorMessage.kind === "string" && /^\s*(?!\p{Ll}).*[.?!]\s*$/su.test(errorMessage.value);
  if (isSentence || loading.release.does("freeErrorMessages") || constantString(loading, errorMessage) === undefined)
    return;
  const detail =
    "In this release, the message must start with a capital letter and end with a period or question mark.";
  loading.error("Invalid validation error message", detail, errorMessage.range);
}

export function decodeOutput(loading: Loading, block: Block): Output {
  const name = checkLabel(loading, block, 0, "Invalid output name");
  const content = readBody(loading, block.body, OUTPUT);
  for (const { typeRange } of content.blocksOf("postcondition")) {
    loading.error("Postconditions are not allowed", "An output can have only preconditions.", typeRange);
  }
  const constraint = content.attributes.has("type") ? decodeConstraint(loading, content.value("type")) : undefined;
  const output: Output = {
    name,
    ...declarationOf(block),
    ...decodeShared(loading, content),
    value: content.value("value") ?? { kind: "invalid", diagnostics: [], range: block.headerRange },
    type: constraint?.type,
    typeDefaults: constraint?.defaults,
    dependsOn: decodeDependsOn(loading, content.value("depends_on")),
    preconditions: decodeConditions(loading, content, "precondition"),
  };
  checkDeprecation(loading, output, "attribute");
  return output;
}
