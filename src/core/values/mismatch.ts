import { goQuote, type Path } from "../base/index.ts";
import { typeName } from "./type-text.ts";
import { isCollectionType, type ObjectType, type Type } from "./type.ts";
import { canConvert } from "./unify.ts";

export interface Mismatch {
  /** To the innermost part that is at fault. A collection's first element stands for all of them. */
  readonly path: Path;
  readonly wanted: Type;
  readonly message: string;
}

/** Why no value of one type converts to the other, as specifically as can be said. */
export function mismatch(from: Type, to: Type): Mismatch {
  const here = (message: string): Mismatch => ({ path: [], wanted: to, message });
  if (from.kind === "object" && to.kind === "object") {
    const missing = missingAttributes(from, to);
    if (missing) return here(missing);
  }
  for (const [step, given, wanted] of pairedParts(from, to)) {
    if (canConvert(given, wanted)) continue;
    const inner = mismatch(given, wanted);
    const place = isCollectionType(from)
      ? `incorrect ${to.kind} element type`
      : `${to.kind === "object" ? "attribute" : "element"} ${typeof step === "string" ? goQuote(step) : step}`;
    return { ...inner, path: [step, ...inner.path], message: `${place}: ${inner.message}` };
  }
  if (isCollectionType(to) && pairedParts(from, to).length > 0)
    return here(`all ${to.kind} elements must have the same type`);
  return here(`${typeName(to)} required${from.kind === to.kind ? "" : `, but have ${typeName(from)}`}`);
}

function missingAttributes(from: ObjectType, to: ObjectType): string | undefined {
  const names = [...to.attributes.keys()].filter((name) => !from.attributes.has(name) && !to.optional?.has(name));
  if (names.length === 0) return undefined;
  const list = names.sort().map(goQuote).join(", ");
  return names.length === 1 ? `attribute ${list} is required` : `attributes ${list} are required`;
}

function pairedParts(from: Type, to: Type): [step: string | number, given: Type, wanted: Type][] {
  if (from.kind === "object" && (to.kind === "object" || to.kind === "map")) {
    return [...from.attributes].flatMap(([name, given]) => {
      const wanted = to.kind === "object" ? to.attributes.get(name) : to.element;
      return wanted ? [[name, given, wanted]] : [];
    });
  }
  if (from.kind === "tuple" && (to.kind === "list" || to.kind === "set")) {
    return from.elements.map((given, index) => [index, given, to.element]);
  }
  if (from.kind === "tuple" && to.kind === "tuple" && from.elements.length === to.elements.length) {
    return from.elements.map((given, index) => [index, given, to.elements[index]!]);
  }
  const alike = isCollectionType(from) && isCollectionType(to) && (from.kind === "map") === (to.kind === "map");
  return alike ? [[0, from.element, to.element]] : [];
}
