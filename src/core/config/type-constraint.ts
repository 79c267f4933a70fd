import type { Diagnostic, Range } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { asCode, keywordOf, type Call, type Expression } from "../syntax/index.ts";
import { BOOL, DYNAMIC, listType, mapType, NUMBER, objectType, STRING, tupleType, type Type } from "../values/index.ts";
import { checkConstant } from "./constants.ts";
import { Loading } from "./loading.ts";
import type { TypeDefaults } from "./module.ts";

export interface Constraint {
  readonly type: Type;
  readonly defaults?: TypeDefaults;
}

const ANY: Constraint = { type: DYNAMIC };
const KEYWORDS = new Map(Object.entries({ string: STRING, number: NUMBER, bool: BOOL, any: DYNAMIC }));
const BARE_COLLECTIONS = new Map(Object.entries({ list: listType(DYNAMIC), map: mapType(DYNAMIC) }));
const QUOTED = new Map(Object.entries({ string: STRING, list: listType(STRING), map: mapType(STRING) }));
const FORMS = "A type is string, number, bool, any, list(T), set(T), map(T), tuple([T, ...]) or object({ name = T }).";

/** A `type` argument. */
export function decodeConstraint(loading: Loading, expression: Expression | undefined): Constraint {
  if (!expression) return ANY;
  if (expression.kind === "string" && expression.jsonText === undefined) {
    return { type: quotedType(loading, expression.value, expression.range) };
  }
  const bare = BARE_COLLECTIONS.get(keywordOf(expression) ?? "");
  return bare ? { type: bare } : constraintOf(loading, asCode(expression));
}

/** A type written as an argument of a function. */
export function parseTypeConstraint(
  expression: Expression,
  release: Release,
): Constraint & { diagnostics: readonly Diagnostic[] } {
  const loading = new Loading(new Map(), release);
  return { ...constraintOf(loading, expression), diagnostics: loading.diagnostics };
}

function quotedType(loading: Loading, word: string, range: Range): Type {
  const type = QUOTED.get(word);
  const detail = `Only Terraform 0.11 and earlier put a type in quotes. ${FORMS}`;
  if (!type) loading.error("Invalid legacy variable type hint", detail, range);
  else if (loading.release.does("noLegacyQuoting")) loading.error("Invalid quoted type constraints", detail, range);
  else {
    loading.warn("Quoted type constraints are deprecated", detail, range);
    return BARE_COLLECTIONS.get(word) ?? type;
  }
  return DYNAMIC;
}

function invalid(loading: Loading, detail: string, range: Range): Constraint {
  loading.error("Invalid type specification", detail, range);
  return ANY;
}

function constraintOf(loading: Loading, expression: Expression): Constraint {
  const keyword = KEYWORDS.get(keywordOf(expression) ?? "");
  if (keyword) return { type: keyword };
  if (expression.kind !== "call") return invalid(loading, FORMS, expression.range);
  const { name, args, openRange, nameRange } = expression;
  if (KEYWORDS.has(name)) return invalid(loading, `${name} takes no parentheses.`, openRange);
  const [argument, extra] = args;
  if (name === "optional") return invalid(loading, "Only an attribute of an object type can be optional.", nameRange);
  if (!argument || extra) return invalid(loading, FORMS, extra?.range ?? openRange);
  if (name === "object") return objectConstraint(loading, argument);
  if (name === "tuple") return tupleConstraint(loading, argument);
  if (name !== "list" && name !== "set" && name !== "map") return invalid(loading, FORMS, expression.range);
  const element = constraintOf(loading, argument);
  return withDefaults({ kind: name, element: element.type }, [["", element]]);
}

function withDefaults(type: Type, parts: [string, Constraint][], values = new Map<string, Expression>()): Constraint {
  const children = new Map(parts.flatMap(([key, { defaults }]) => (defaults ? [[key, defaults] as const] : [])));
  return children.size + values.size > 0 ? { type, defaults: { type, values, children } } : { type };
}

function tupleConstraint(loading: Loading, list: Expression): Constraint {
  if (list.kind !== "tuple") return invalid(loading, "A tuple type is written tuple([T, ...]).", list.range);
  const parts = list.items.map((item, index): [string, Constraint] => [String(index), constraintOf(loading, item)]);
  return withDefaults(tupleType(parts.map(([, part]) => part.type)), parts);
}

function objectConstraint(loading: Loading, object: Expression): Constraint {
  if (object.kind !== "object")
    return invalid(loading, "An object type is written object({ name = T }).", object.range);
  const parts = new Map<string, Constraint>();
  const optional = new Set<string>();
  const values = new Map<string, Expression>();
  for (const { key, value } of object.items) {
    const name = keywordOf(key);
    if (name === undefined) invalid(loading, "An attribute's name is a bare word here, without quotes.", key.range);
    else if (parts.has(name) && loading.release.does("uniqueTypeAttributes")) {
      invalid(loading, `The type already has an attribute "${name}".`, key.range);
    } else if (isOptional(loading, value)) {
      const [type, fallback, extra] = value.args;
      const takesDefault = loading.release.does("optionalAttributes");
      if (!type || extra || (fallback && !takesDefault)) {
        invalid(loading, `Write optional(T)${takesDefault ? " or optional(T, default)" : ""}.`, value.openRange);
      } else if (fallback && checkConstant(loading, fallback)) values.set(name, fallback);
      optional.add(name);
      parts.set(name, type ? constraintOf(loading, type) : ANY);
    } else parts.set(name, constraintOf(loading, value));
  }
  const attributes = new Map([...parts].map(([name, part]) => [name, part.type]));
  return withDefaults(objectType(attributes, optional.size > 0 ? optional : undefined), [...parts], values);
}

function isOptional({ release }: Loading, value: Expression): value is Call {
  return value.kind === "call" && value.name === "optional" && release.does("optionalAttributesExperiment");
}
