import { recorded } from "../../releases/index.ts";
import { isZero, textOf } from "../access.ts";
import type { ResourceDiff, TypeRules, FieldRules } from "../model.ts";
import { asList, goJson, isJsonObject, mapJson, readJson, type JsonObject } from "../rules/json.ts";
import { sameBy } from "../rules/text.ts";

interface Comparison {
  /** BigQuery can make the change in place, if dropped columns are left aside. */
  readonly fits: boolean;
  readonly adds: boolean;
  readonly drops: boolean;
}

const TYPE = "google_bigquery_table";
const PLAIN_KEYS = new Set(["name", "type", "mode", "description", "policyTags", "fields"]);
const TYPE_ALIASES = new Map(Object.entries({ INT64: "INTEGER", FLOAT64: "FLOAT", BOOL: "BOOLEAN" }));

function upper(json: unknown): string {
  return typeof json === "string" ? json.toUpperCase() : "";
}

/** Each column in one spelling of its type and mode, and without what says nothing. */
function columnsOf(json: unknown): JsonObject[] {
  return asList(json)
    .filter(isJsonObject)
    .map((column) => ({
      ...column,
      type: TYPE_ALIASES.get(upper(column.type)) ?? upper(column.type),
      mode: upper(column.mode) || "NULLABLE",
      description: column.description || undefined,
      policyTags: ["{}", '{"names":[]}'].includes(goJson(column.policyTags)) ? undefined : column.policyTags,
    }));
}

function meaningOf(json: unknown, anyOrder: boolean): string {
  const columns = columnsOf(json).map((column) =>
    goJson(mapJson(column, (value, key) => (key === "fields" ? meaningOf(value, true) : (value ?? undefined)))),
  );
  return (anyOrder ? columns.sort() : columns).join();
}

/** The order of a record's fields never counts. An empty text is no schema, not even an empty one. */
function sameColumns(anyOrder: boolean): FieldRules {
  const same = sameBy((text) => meaningOf(readJson(text), anyOrder));
  return { suppress: (old, next, place) => old !== "" && next !== "" && same(old, next, place) };
}

function compared(old: unknown, next: unknown): Comparison {
  const before = new Map(columnsOf(old).map((column) => [column.name, column]));
  const kept = columnsOf(next).filter(({ name }) => before.has(name));
  const added = asList(next)
    .filter(isJsonObject)
    .filter(({ name }) => !before.has(name));
  const fits = ({ name, type, mode, fields }: JsonObject): boolean => {
    const was = before.get(name)!;
    const inner = compared(was.fields, fields);
    const relaxed = was.mode === "REQUIRED" && mode === "NULLABLE";
    return type === was.type && (mode === was.mode || relaxed) && inner.fits && !inner.drops;
  };
  return {
    fits: kept.every(fits) && added.every(({ mode }) => mode !== "REQUIRED"),
    adds: added.length > 0,
    drops: kept.length < before.size,
  };
}

function isPlain(json: unknown): boolean {
  return columnsOf(json).every(
    (column) => Object.keys(column).every((key) => PLAIN_KEYS.has(key)) && isPlain(column.fields),
  );
}

function replaceForColumns(diff: ResourceDiff): void {
  const [old, next] = [diff.before("schema"), diff.after("schema")].map((schema) => readJson(textOf(schema)));
  if (diff.creating || next === undefined || !diff.changed("schema")) return;
  const assume = (topic: string, text: string): void => diff.work.assume({ id: `${topic}:${TYPE}.schema`, text });
  const ignoring = ["ignore_schema_changes", "ignore_auto_generated_schema"].some((name) => !isZero(diff.after(name)));
  if (ignoring || old === undefined || !isPlain(old) || !isPlain(next))
    assume("suppress", `How google compares these columns of ${TYPE} is only partly modelled.`);

  const { fits, adds, drops } = compared(old, next);
  const external = !isZero(diff.after("external_data_configuration"));
  if (fits && drops && !external) {
    assume(
      "replaces",
      `Before it plans to drop a column of ${TYPE}, google asks the API. It is taken that the answer changes nothing.`,
    );
  }
  // To drop one column and add another may be meant as a rename, which BigQuery is not asked to do.
  if (!fits || (drops && (adds || external))) diff.replace(["schema"]);
}

export const TABLE_FUNCTIONS: Readonly<Record<string, FieldRules>> = {
  bigQueryTableSchemaDiffSuppress: sameColumns(false),
};

export const TABLES: TypeRules = {
  types: [TYPE],
  evidence: recorded("google 7.33.0"),
  fields: { schema: sameColumns(true) },
  customizeDiff: replaceForColumns,
};
