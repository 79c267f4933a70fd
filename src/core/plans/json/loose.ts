import { checkLimit } from "../../base/index.ts";

// For the parts of plan JSON that only add evidence: what has another shape than expected is taken as absent.

export type JsonObject = Readonly<Record<string, unknown>>;

export function objectIn(json: unknown): JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json) ? (json as JsonObject) : {};
}

export function arrayIn(json: unknown): readonly unknown[] {
  return Array.isArray(json) ? json : [];
}

export function stringsIn(json: unknown): string[] {
  return arrayIn(json).filter((item) => typeof item === "string");
}

export function mapOf<Result>(json: unknown, read: (entry: JsonObject, key: string) => Result): Map<string, Result> {
  return new Map(Object.entries(objectIn(json)).map(([key, entry]) => [key, read(objectIn(entry), key)]));
}

/** Every string, number and bool at any depth, as text, and with `withKeys` every key too. */
export function leavesIn(json: unknown, withKeys: boolean, found: string[] = [], depth: number = 0): string[] {
  checkLimit("nesting", depth);
  if (typeof json === "string" || typeof json === "number" || typeof json === "boolean") found.push(String(json));
  for (const item of arrayIn(json)) leavesIn(item, withKeys, found, depth + 1);
  for (const [key, entry] of Object.entries(objectIn(json))) {
    if (withKeys) found.push(key);
    leavesIn(entry, withKeys, found, depth + 1);
  }
  return found;
}
