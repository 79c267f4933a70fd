import { error, hasErrors, startWork, type Diagnostic, type Range } from "../../base/index.ts";
import {
  namedRange,
  parseReference,
  withTofuSymbol,
  type EarlyScope,
  type EarlyUse,
  type EvaluateEarly,
  type Reference,
  type Variable,
} from "../../config/index.ts";
import { constantScope, evaluateExpression, withTypeDefaults, type Resolved } from "../../evaluate/index.ts";
import { WORKING_DIRECTORY } from "../../functions/index.ts";
import { traversalsIn, type Expression, type Traversal } from "../../syntax/index.ts";
import {
  convert,
  isSensitive,
  isWhollyKnown,
  STRING,
  stringValue,
  unknownValue,
  withMarks,
  type Value,
} from "../../values/index.ts";
import { givenText, givenValue, type Inputs } from "./walk/given-values.ts";

/** Evaluates what `terraform init` needs before there is a graph: a module's source and version, and the backend. */
export function earlyEvaluator(input: Inputs): EvaluateEarly {
  return (expression, use, scope) => new EarlyEvaluation(input, scope).text(expression, use);
}

/**
 * Terraform knows only `const` variables this early, and takes all else as unknown. OpenTofu knows every variable, and
 * refuses a reference to anything that is not made of variables.
 */
class EarlyEvaluation {
  private readonly input: Inputs;
  private readonly scope: EarlyScope;
  private readonly work = startWork();
  private readonly diagnostics: Diagnostic[] = [];
  /** By depth and address. An entry without a value is being evaluated. */
  private readonly values = new Map<string, Value | undefined>();
  private readonly isStatic: boolean;
  private needsStandIn = false;

  constructor(input: Inputs, scope: EarlyScope) {
    this.input = input;
    this.scope = scope;
    this.isStatic = input.release.does("staticEvaluation");
  }

  text(expression: Expression, use: EarlyUse): ReturnType<EvaluateEarly> {
    const { diagnostics } = this;
    const refuse = (title: string, detail: string, range = expression.range): ReturnType<EvaluateEarly> => ({
      diagnostics: [error(title, detail, range)],
    });
    const allowed = use === "module source" ? ["var", "local", "path"] : ["var", "local"];
    for (const reference of this.isStatic || use === "const variable"
      ? []
      : traversalsIn(expression).map(parseReference)) {
      if (reference.kind === "invalid" || allowed.includes(reference.kind)) continue;
      return refuse(`Invalid ${use}`, `A ${use} can use only const variables and locals.`, namedRange(reference));
    }
    const value = this.evaluate(expression, this.scope.path.length);
    if (hasErrors(diagnostics) || this.needsStandIn) return { diagnostics };
    if (use === "const variable") {
      const detail = "This goes to a const variable, so it can use only const variables and locals.";
      return isWhollyKnown(value) ? { diagnostics } : refuse("Const variables must be known", detail);
    }
    const result = convert(value, STRING, this.work);
    if (use !== "module source" && (!result.ok || value.kind === "null")) return { diagnostics };
    if (isSensitive(value)) {
      return use === "backend"
        ? refuse("Backend config contains sensitive values", "The backend's settings are saved as plain text.")
        : refuse("Sensitive value not allowed", `A ${use} is saved as plain text, so it cannot be sensitive.`);
    }
    if (result.ok && result.value.kind === "string") return { text: result.value.value, diagnostics };
    return value.kind === "unknown"
      ? refuse(`Unknown ${use}`, "This must be known during init. Set const = true on each variable that it uses.")
      : refuse(this.isStatic ? "Unsuitable value type" : "Incorrect value type", `A ${use} must be a string.`);
  }

  /** `depth` picks the module in the lineage. */
  private evaluate(expression: Expression, depth: number): Value {
    const resolve = (traversal: Traversal): Resolved => {
      const reference = parseReference(traversal);
      if (reference.kind === "invalid") return { value: unknownValue(), rest: [], diagnostics: [reference.diagnostic] };
      return {
        value: this.read(withTofuSymbol(reference, this.input.release), depth, expression.range),
        rest: reference.rest,
      };
    };
    const { value, diagnostics } = evaluateExpression(
      expression,
      { host: this.input, instance: "", resolve },
      this.work,
    );
    this.diagnostics.push(...diagnostics);
    return value;
  }

  private refuse(title: string, detail: string, range: Range): Value {
    this.diagnostics.push(error(title, detail, range));
    return unknownValue();
  }

  private read(reference: Reference, depth: number, reader: Range): Value {
    const { kind, name, address } = reference;
    const { variables, locals, folder } = this.scope.lineage[depth]!;
    const range = namedRange(reference);
    const fixed = new Map([
      ["path.module", folder],
      ["path.root", "."],
      ["path.cwd", WORKING_DIRECTORY],
      ["terraform.workspace", this.input.options.workspace ?? "default"],
    ]).get(address);
    if (fixed !== undefined) return stringValue(fixed);
    if (kind !== "var" && kind !== "local") {
      const title = kind === "module" ? "Module output not supported" : "Dynamic value";
      const detail = `${address} is not known during init, where only variables and locals are.`;
      return this.isStatic ? this.refuse(`${title} in static context`, detail, range) : unknownValue();
    }
    const declared = (kind === "var" ? variables : locals).get(name);
    if (!declared) {
      const [short, long] = kind === "var" ? ["variable", "input variable"] : ["local", "local value"];
      const title = this.isStatic ? `Undefined ${short}` : `Reference to undeclared ${long}`;
      return this.refuse(title, `This module declares no ${long} named "${name}".`, range);
    }

    const key = `${depth} ${address}`;
    if (this.values.has(key)) {
      const detail = `${address} is computed from itself.`;
      return this.values.get(key) ?? this.refuse("Circular reference", detail, declared.range);
    }
    this.values.set(key, undefined);
    const before = this.diagnostics.length;
    const value = "value" in declared ? this.evaluate(declared.value, depth) : this.variable(declared, depth);
    this.values.set(key, value);
    if (this.isStatic && this.diagnostics.length > before)
      this.refuse("Unable to compute static value", `This needs ${address}, which is not known during init.`, reader);
    return value;
  }

  private variable(variable: Variable, depth: number): Value {
    const { input, work, scope } = this;
    const { name, type, typeDefaults, nullable, sensitive } = variable;
    if (!this.isStatic && !variable.constant) return unknownValue();
    const call = scope.lineage[depth - 1]?.calls.get(scope.path[depth - 1]!);
    const argument = call?.body.attributes.find((attribute) => attribute.name === name)?.value;
    const isUnset =
      !call && !variable.default && givenText(name, false, input) === undefined && !scope.variableValues.has(name);
    if (isUnset && this.isStatic && input.missingVariables === "error") {
      const title = `Failed to request input from user for variable var.${name}`;
      return this.refuse(title, "It is needed during init, and has no value.", variable.range);
    }
    let value = call
      ? argument && this.evaluate(argument, depth - 1)
      : givenValue(variable, scope.variableValues, input, work, this.diagnostics)?.value;
    if (!value || (value.kind === "null" && !nullable))
      value = variable.default && this.evaluate(variable.default, depth);
    // A missing or unfit value is reported when the variables are checked.
    const result = value && convert(withTypeDefaults(value, typeDefaults, constantScope(input), work), type, work);
    if (result?.ok) return withMarks(result.value, sensitive ? ["sensitive"] : undefined);
    this.needsStandIn = true;
    return unknownValue();
  }
}
