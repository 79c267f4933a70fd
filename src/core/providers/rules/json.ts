import { remembering } from "../../base/index.ts";
import { valueFromJson, valueToJson } from "../../values/index.ts";

export type JsonObject = Record<string, unknown>;

/** Undefined for text that is not JSON. */
export function readJson(text: string): unknown {
  // An unset argument reads as this, and an exception takes many times as long as a parse.
  if (text === "") return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** As Go writes what it has read into a map: compact, with sorted keys. */
export function goJson(json: unknown): string {
  return valueToJson(valueFromJson(json));
}

/** Text that is not JSON stays as it is. */
export const normalJson: (text: string) => string = remembering((text) => {
  const json = readJson(text);
  return json === undefined ? text : goJson(json);
});

export function isJsonObject(json: unknown): json is JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

/** Policies let one element stand for a list of one. */
export function asList(json: unknown): unknown[] {
  return Array.isArray(json) ? json : json === undefined || json === null ? [] : [json];
}

export function mapJson(json: JsonObject, change: (value: unknown, key: string) => unknown): JsonObject {
  const changed = Object.entries(json).map(([key, value]) => [key, change(value, key)] as const);
  return Object.fromEntries(changed.filter(([, value]) => value !== undefined));
}
