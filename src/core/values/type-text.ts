import { compareText, goQuote } from "../base/index.ts";
import { isCollectionType, type Type } from "./type.ts";

/** As in error messages: `list of string`, `object`. */
export function typeName(type: Type): string {
  if (!isCollectionType(type)) return type.kind;
  return `${type.kind} of ${type.element.kind === "dynamic" ? "any single type" : typeName(type.element)}`;
}

/** As in a type constraint: `list(object({ name = string }))`. */
export function formatType(type: Type): string {
  if (isCollectionType(type)) return `${type.kind}(${formatType(type.element)})`;
  if (type.kind === "tuple") return `tuple([${type.elements.map(formatType).join(", ")}])`;
  if (type.kind !== "object") return type.kind === "dynamic" ? "any" : type.kind;
  const attributes = [...type.attributes]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, attribute]) => {
      const text = type.optional?.has(name) ? `optional(${formatType(attribute)})` : formatType(attribute);
      return `${/^[A-Za-z_][\w-]*$/.test(name) ? name : goQuote(name)} = ${text}`;
    });
  return attributes.length === 0 ? "object({})" : `object({ ${attributes.join(", ")} })`;
}
