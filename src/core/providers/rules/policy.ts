import { remembering } from "../../base/index.ts";
import { asList, goJson, isJsonObject, mapJson, readJson } from "./json.ts";

/**
 * One text for all spellings of an IAM policy. The order of statements and of values does not count, a list of one
 * is its element, and an account's root is its id.
 */
export const policyMeaning: (text: string) => string = remembering((text) => {
  const [policy] = asList(readJson(text.trim() || "{}"));
  if (!isJsonObject(policy)) return text;
  const statements = asList(policy.Statement).map((statement) => goJson(statementMeaning(statement)));
  return goJson([policy.Version ?? "", policy.Id ?? "", statements.sort()]);
});

function statementMeaning(statement: unknown): unknown {
  if (!isJsonObject(statement)) return statement;
  return mapJson(statement, (value, key) => {
    if (key === "Effect") return String(value).toLowerCase();
    return key === "Sid" ? value || undefined : valuesMeaning(value, key.endsWith("Principal"));
  });
}

function valuesMeaning(json: unknown, principal: boolean): unknown {
  if (isJsonObject(json)) {
    const inner = mapJson(json, (value) => valuesMeaning(value, principal));
    return Object.keys(inner).length > 0 ? inner : undefined;
  }
  const texts = asList(json).map((value) => (typeof value === "string" ? value : goJson(value)));
  if (texts.length === 0) return undefined;
  return texts.map((text) => (principal ? text.replace(/^arn:[\w-]+:iam::(\d{12}):root$/, "$1") : text)).sort();
}

/** IAM once wanted a policy to begin with its version. The text is compact already, with sorted keys. */
export function versionFirst(text: string): string {
  return text.replace(/^\{(.*),("Version":"2012-10-17")\}$/s, "{$2,$1}");
}
