import { checkLimit, compareText } from "../base/index.ts";
import { BOOL, DYNAMIC, isCollectionType, NUMBER, objectType, STRING, tupleType, type Type } from "./type.ts";

/** A type as states and schemas spell it: `"string"`, `["list", "string"]`. Undefined for any other JSON. */
export function typeFromJson(json: unknown, depth: number = 0): Type | undefined {
  checkLimit("nesting", depth);
  if (!Array.isArray(json)) return [STRING, NUMBER, BOOL, DYNAMIC].find(({ kind }) => kind === json);
  const [kind, inner] = json as unknown[];
  const part = (part: unknown): Type => typeFromJson(part, depth + 1) ?? DYNAMIC;
  if (kind === "list" || kind === "set" || kind === "map") return { kind, element: part(inner) };
  if (kind === "tuple" && Array.isArray(inner)) return tupleType(inner.map(part));
  if (kind !== "object") return undefined;
  const attributes = Object.entries(inner instanceof Object ? inner : {}).toSorted(([a], [b]) => compareText(a, b));
  return objectType(new Map(attributes.map(([name, type]) => [name, part(type)])));
}

export function typeToJson(type: Type): unknown {
  if (isCollectionType(type)) return [type.kind, typeToJson(type.element)];
  if (type.kind === "tuple") return ["tuple", type.elements.map(typeToJson)];
  if (type.kind !== "object") return type.kind;
  return ["object", Object.fromEntries(Array.from(type.attributes, ([name, part]) => [name, typeToJson(part)]))];
}
