import { compareText } from "../../base/index.ts";
import { recorded } from "../../releases/index.ts";
import { memberAt } from "../../schema/index.ts";
import type { Value } from "../../values/index.ts";
import { get, itemsOf, textOf, textsOf } from "../access.ts";
import { hashCode } from "../legacy/hash.ts";
import { isAtLeast, type TypeRules, type DataRead, type Model } from "../model.ts";
import { asList, goJson, isJsonObject, readJson, type JsonObject } from "../rules/json.ts";

interface Policy {
  readonly Version?: string | undefined;
  readonly Id?: string | undefined;
  readonly Statement: readonly JsonObject[];
}

/** From this release, an empty Sid is left out and a condition with one value is always a string. */
const TIDY_FROM = "5.0.0";

/** Once a condition's values were a list, one value was written as a list too, until this release (aws #19533). */
const SINGLE_VALUES_FROM = "3.69.0";

const LISTS = { Action: "actions", NotAction: "not_actions", Resource: "resources", NotResource: "not_resources" };
const PRINCIPALS = { Principal: "principals", NotPrincipal: "not_principals" };

/** The provider sorts every set in a policy backwards. */
function backwards(texts: readonly string[]): string[] {
  return texts.toSorted((a, b) => compareText(b, a));
}

function oneOrMany(texts: readonly string[]): string | readonly string[] {
  return texts.length === 1 ? texts[0]! : texts;
}

/** `&{name}` is how a policy variable is written without Terraform interpolating it. */
function withVariables(texts: readonly string[]): string[] {
  return texts.map((text) => text.replaceAll("&{", "${"));
}

function sortedObject(entries: Iterable<readonly [string, unknown]>): JsonObject | undefined {
  const sorted = [...entries].sort(([a], [b]) => compareText(a, b));
  return sorted.length > 0 ? Object.fromEntries(sorted) : undefined;
}

function principalsOf(blocks: Value): unknown {
  const byType = new Map<string, string[]>();
  for (const block of itemsOf(blocks)) {
    const type = textOf(get(block, "type"));
    byType.set(type, [...(byType.get(type) ?? []), ...backwards(withVariables(textsOf(get(block, "identifiers"))))]);
  }
  if (byType.size === 1 && byType.get("*")?.join() === "*") return "*";
  return sortedObject([...byType].map(([type, identifiers]) => [type, oneOrMany(identifiers)]));
}

function conditionsOf(blocks: Value, { schema, setup }: DataRead): unknown {
  const member = memberAt(schema.block, ["statement", "condition", "values"]);
  const valuesAreSet = member !== undefined && "type" in member && member.type.kind === "set";
  const alwaysLists = !valuesAreSet && !isAtLeast(setup.release, SINGLE_VALUES_FROM);
  const byTest = new Map<string, Map<string, string[]>>();
  for (const block of itemsOf(blocks)) {
    const [test, variable, values] = [
      textOf(get(block, "test")),
      textOf(get(block, "variable")),
      textsOf(get(block, "values")),
    ];
    const variables = byTest.get(test) ?? new Map<string, string[]>();
    variables.set(variable, [
      ...(variables.get(variable) ?? []),
      ...withVariables(valuesAreSet ? backwards(values) : values),
    ]);
    byTest.set(test, variables);
  }
  const written = (variables: Map<string, string[]>): unknown =>
    sortedObject([...variables].map(([name, values]) => [name, alwaysLists ? values : oneOrMany(values)]));
  return sortedObject([...byTest].map(([test, variables]) => [test, written(variables)]));
}

function writtenStatement(block: Value, reading: DataRead): JsonObject {
  const statement: JsonObject = { Sid: textOf(get(block, "sid")), Effect: textOf(get(block, "effect")) };
  for (const [key, name] of Object.entries(LISTS)) {
    const texts = backwards(textsOf(get(block, name)));
    if (texts.length > 0) statement[key] = oneOrMany(key.endsWith("Resource") ? withVariables(texts) : texts);
  }
  for (const [key, name] of Object.entries(PRINCIPALS)) statement[key] = principalsOf(get(block, name));
  statement.Condition = conditionsOf(get(block, "condition"), reading);
  return statement;
}

/** A statement from another document is written again in the provider's order. */
function mergedStatement(source: JsonObject, tidy: boolean): JsonObject {
  const statement: JsonObject = { Sid: source.Sid ?? "", Effect: source.Effect };
  const each = (json: unknown, change: (value: unknown) => unknown): unknown =>
    isJsonObject(json) ? sortedObject(Object.entries(json).map(([key, value]) => [key, change(value)])) : undefined;
  for (const key of Object.keys(LISTS)) statement[key] = source[key] ?? undefined;
  for (const key of Object.keys(PRINCIPALS)) {
    const everyone = typeof source[key] === "string" || goJson(source[key]) === '{"*":"*"}';
    statement[key] = everyone
      ? "*"
      : each(source[key], (ids) => (Array.isArray(ids) ? backwards(ids.map(String)) : ids));
  }
  const values = (json: unknown): unknown => (tidy ? oneOrMany(asList(json).map(String)) : asList(json).map(String));
  statement.Condition = each(source.Condition, (variables) => each(variables, values));
  return statement;
}

function parsedPolicy(text: string, tidy: boolean): Policy {
  const json = readJson(text);
  const source = isJsonObject(json) ? json : {};
  const textAt = (key: string): string | undefined => (typeof source[key] === "string" ? source[key] : undefined);
  const Statement = asList(source.Statement)
    .filter(isJsonObject)
    .map((statement) => mergedStatement(statement, tidy));
  return { Version: textAt("Version"), Id: textAt("Id"), Statement };
}

/** A later statement takes the place of an earlier one with the same Sid. */
function merged(policies: readonly Policy[]): Policy {
  const statements = new Map<unknown, JsonObject>();
  for (const statement of policies.flatMap((policy) => policy.Statement))
    statements.set(statement.Sid || statement, statement);
  return {
    Version: backwards(policies.map((policy) => policy.Version ?? ""))[0] || undefined,
    Id: policies.findLast((policy) => policy.Id)?.Id,
    Statement: [...statements.values()],
  };
}

function repeatedSid(statements: readonly JsonObject[]): string | undefined {
  const seen = new Set<unknown>();
  return statements.map(({ Sid }) => String(Sid)).find((sid) => sid !== "" && seen.size === seen.add(sid).size);
}

function readPolicyDocument(reading: DataRead): JsonObject {
  const { config, setup, fail } = reading;
  const tidy = isAtLeast(setup.release, TIDY_FROM);
  const documents = (...texts: string[]): Policy[] => texts.filter(Boolean).map((text) => parsedPolicy(text, tidy));
  const sources = documents(textOf(get(config, "source_json")), ...textsOf(get(config, "source_policy_documents")));
  const overrides = documents(
    ...textsOf(get(config, "override_policy_documents")),
    textOf(get(config, "override_json")),
  );
  const own = itemsOf(get(config, "statement")).map((block) => writtenStatement(block, reading));

  const sid = repeatedSid(own);
  if (sid !== undefined && tidy)
    fail(`writing IAM Policy Document: duplicate Sid (${sid}). Remove the Sid or ensure the Sid is unique.`);
  else if (sid !== undefined)
    fail(`Found duplicate sid (${sid}). Either remove the sid or ensure the sid is unique across all statements.`);
  const sourceSid = repeatedSid(sources.flatMap((source) => source.Statement));
  if (sourceSid !== undefined) {
    const at = sources.findLastIndex(({ Statement }) => Statement.some(({ Sid }) => Sid === sourceSid));
    const place = sources[at]!.Statement.findLastIndex(({ Sid }) => Sid === sourceSid);
    fail(
      `writing IAM Policy Document: merging source document ${at}: duplicate Sid (${sourceSid}) in source_policy_documents (statement ${place}). Remove the Sid or ensure Sids are unique.`,
    );
  }

  const policy = merged([
    ...sources,
    { Version: textOf(get(config, "version")), Id: textOf(get(config, "policy_id")), Statement: own },
    ...overrides,
  ]);
  const statements = tidy
    ? policy.Statement.map((statement) => ({ ...statement, Sid: statement.Sid || undefined }))
    : policy.Statement;
  const document = { ...policy, Statement: statements.length > 0 ? statements : tidy ? undefined : null };
  const write = (indent: number): string =>
    JSON.stringify(document, null, indent).replaceAll(/[<>&]/g, (character) => goJson(character).slice(1, -1));
  return { id: hashCode(write(2)), json: write(2), minified_json: write(0) };
}

const POLICY_DOCUMENT: TypeRules = {
  types: ["data.aws_iam_policy_document"],
  evidence: recorded("aws 2.70.0, 3.55.0 and 6.46.0"),
  read: readPolicyDocument,
};

export const MODEL: Model = { entries: [POLICY_DOCUMENT] };
