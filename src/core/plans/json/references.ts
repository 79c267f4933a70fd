import { checkLimit } from "../../base/index.ts";
import type { BlockOutline, Mention, ModuleOutline, Written } from "../outline.ts";
import { unquoted } from "../text/printed.ts";
import { arrayIn, leavesIn, mapOf, objectIn, stringsIn, type JsonObject } from "./loose.ts";

/** The `configuration` of plan JSON, with the values of its `variables`. */
export function readOutline(plan: JsonObject): ModuleOutline | undefined {
  const { root_module: root, provider_config: configs } = objectIn(plan.configuration);
  if (root === undefined) return undefined;
  const providers = mapOf(configs, ({ expressions }) => argumentsOf(expressions));

  const blockOf = (json: JsonObject, address: string): BlockOutline => {
    const key = typeof json.provider_config_key === "string" ? json.provider_config_key : "";
    return {
      address,
      arguments: argumentsOf(json.expressions),
      count: json.count_expression ? writtenOf(json.count_expression) : undefined,
      forEach: json.for_each_expression ? writtenOf(json.for_each_expression) : undefined,
      dependsOn: json.depends_on
        ? { mentions: stringsIn(json.depends_on).flatMap(mentionOf), literals: [] }
        : undefined,
      // Before 1.2, a module that inherits a provider has a key of its own for it, such as `network:aws`.
      provider: providers.get(key) ?? providers.get(key.slice(key.lastIndexOf(":") + 1)),
    };
  };
  const moduleOf = (json: JsonObject, values: JsonObject, depth: number): ModuleOutline => {
    checkLimit("moduleDepth", depth);
    const resources = arrayIn(json.resources).map(objectIn);
    return {
      resources: new Map(
        resources.flatMap((each) =>
          typeof each.address === "string" ? [[each.address, blockOf(each, each.address)] as const] : [],
        ),
      ),
      calls: mapOf(json.module_calls, (call, name) => ({
        ...blockOf(call, `module.${name}`),
        module: moduleOf(objectIn(call.module), {}, depth + 1),
      })),
      variables: mapOf(json.variables, (variable, name) => {
        const value = objectIn(values[name]).value ?? variable.default;
        return { value: value === undefined ? undefined : constantOf(value), sensitive: variable.sensitive === true };
      }),
      outputs: mapOf(json.outputs, ({ expression }) => writtenOf(expression)),
    };
  };
  return moduleOf(objectIn(root), objectIn(plan.variables), 0);
}

function argumentsOf(json: unknown): Map<string, Written> {
  return new Map(Object.entries(objectIn(json)).map(([name, expression]) => [name, writtenOf(expression)]));
}

function constantOf(value: unknown): Written {
  return { mentions: [], literals: leavesIn(value, true), isScalar: typeof value !== "object" };
}

/** An expression, or nested blocks of them. */
function writtenOf(json: unknown, depth: number = 0): Written {
  checkLimit("nesting", depth);
  const fields = objectIn(json);
  if ("constant_value" in fields) return constantOf(fields.constant_value);
  if (typeof arrayIn(fields.references)[0] === "string") {
    // Each reference is followed by its own beginnings: `a.b[0].id`, `a.b[0]`, `a.b`.
    const whole = stringsIn(fields.references).filter((text, index, all) => !isBeginningOf(text, all[index - 1]));
    return { mentions: whole.flatMap(mentionOf), literals: [] };
  }
  const parts = (Array.isArray(json) ? json : Object.values(fields)).map((part) => writtenOf(part, depth + 1));
  return {
    mentions: parts.flatMap(({ mentions }) => mentions),
    literals: parts.flatMap(({ literals }) => literals),
    calls: (parts.length === 0 && !Array.isArray(json)) || parts.some(({ calls }) => calls) ? ["?"] : undefined,
  };
}

function isBeginningOf(text: string, whole: string = ""): boolean {
  return whole.startsWith(text) && /[.[]/.test(whole.charAt(text.length));
}

const MENTION = /^((?:(?:data|ephemeral)\.)?[^.[]+\.[^.[]+)(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?(?:\.([^.[]+))?/;

function mentionOf(text: string): Mention | [] {
  const [, subject, key, attribute] = MENTION.exec(text) ?? [];
  return subject ? { subject, key: key && (key.startsWith('"') ? unquoted(key) : Number(key)), attribute } : [];
}
