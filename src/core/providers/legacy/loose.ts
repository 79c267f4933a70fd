import { goQuote, type ErrorCode, type Path } from "../../base/index.ts";
import {
  boolValue,
  formatNumber,
  isRecord,
  isSequence,
  listValue,
  mapValue,
  numberValue,
  parseNumber,
  stringValue,
  unknownValue,
  withOrigin,
  type Type,
  type Value,
} from "../../values/index.ts";
import { NOTHING } from "../access.ts";
import type { ListLostType } from "../events.ts";
import type { FlatCall, Problem } from "../provider.ts";
import { isRequired } from "../validate/combinations.ts";
import type { Field } from "./field.ts";

const BOOLS = new Map([
  ...["1", "t", "T", "true", "True", "TRUE"].map((text) => [text, true] as const),
  ...["", "0", "f", "F", "false", "False", "FALSE"].map((text) => [text, false] as const),
]);

/** Gives a configuration that no schema has shaped the shapes of its fields, and words what does not fit as the SDK does. */
export class LooseConfig {
  readonly value: Value;
  readonly errors: Problem[] = [];
  readonly lostTypes: ListLostType[] = [];
  private readonly call: FlatCall;

  constructor(root: Field, call: FlatCall) {
    this.call = call;
    this.value = this.object(root, call.config, []);
  }

  private refuse(field: Field, path: Path, title: string, code?: ErrorCode): Value {
    this.errors.push({ severity: "error", title, detail: "", path, ...(code && { code, operands: { path } }) });
    // A refused value is kept, so that it is not also reported as missing.
    return unknownValue(field.type);
  }

  private shaped(field: Field, value: Value, path: Path): Value {
    if (value.kind === "null") return field.null;
    if (field.scalar) return this.scalar(field, value, path);
    if (field.shape === "object") return this.object(field, value, path);
    return field.shape === "map" ? this.map(field, value, path) : this.sequence(field, value, path);
  }

  /** An unknown in place of a block has no fields to find. */
  private object(object: Field, value: Value, path: Path): Value {
    const key = path.join(".");
    const written: ReadonlyMap<string, Value> = isRecord(value) ? value.entries : new Map();
    if (!isRecord(value) && value.kind !== "unknown")
      this.refuse(object, path, `${key}: expected object, got ${isSequence(value) ? "slice" : value.kind}`);
    for (const name of written.keys()) {
      if (!object.fields.has(name) || (name === "id" && !key))
        this.refuse(object, [...path, name], `${key}: invalid or unknown key: ${name}`);
    }
    const entries = new Map<string, Value>();
    for (const [name, field] of object.fields) {
      const [part, own] = [written.get(name) ?? NOTHING, [...path, name]];
      if (part.kind === "null" && isRequired(field.member))
        this.refuse(field, own, `"${own.join(".")}": required field is not set`, "field-not-set");
      if (part.kind !== "null" && !field.configurable)
        this.refuse(field, own, `"${own.join(".")}": this field cannot be set`);
      entries.set(name, field.outside ? field.null : this.shaped(field, part, own));
    }
    return value.kind === "unknown" ? value : { kind: "object", type: object.type, entries, origin: value.origin };
  }

  /** For an unknown the SDK looks at what was written, and asks only whether that is in brackets. A set stays in written order. */
  private sequence(field: Field, value: Value, path: Path): Value {
    const ofBlocks = field.element.shape === "object";
    const items = isSequence(value) ? value.items : undefined;
    const unknown =
      value.kind === "unknown"
        ? value
        : items?.find((item) => item.kind === "unknown" && (ofBlocks || item.type.kind === "list"));
    if (unknown?.kind === "unknown") {
      const sourceText = this.call.unknownText?.(unknown) ?? "";
      const bracketed = items !== undefined;
      this.lostTypes.push({ kind: "list-lost-type", path, sourceText, bracketed, accepted: bracketed && !ofBlocks });
    }
    if (items)
      return listValue(
        items.map((item, index) => this.shaped(field.element, item, [...path, index])),
        field.element.type,
      );
    const refused = this.refuse(field, path, `${path.join(".")}: should be a list`, "should-be-a-list");
    return unknown ?? refused;
  }

  /** HCL 1 reads a map as a list of maps, which are merged. */
  private map(field: Field, value: Value, path: Path): Value {
    const maps = isSequence(value) ? value.items : [value];
    const unknown = maps.find((map) => map.kind === "unknown");
    if (unknown) return unknown;
    if (!maps.every(isRecord)) return this.refuse(field, path, `${path.join(".")}: should be a map`);
    const entries = maps.flatMap((map) => [...map.entries]);
    const element = (key: string, entry: Value): Value => {
      if (!isSequence(entry) && !isRecord(entry)) return this.shaped(field.element, entry, [...path, key]);
      const title = `${path.join(".")} (${key}): '' expected type '${field.element.shape}', got unconvertible type '${goType(entry)}'`;
      return this.refuse(field.element, [...path, key], title);
    };
    return mapValue(
      entries.map(([key, entry]) => [key, element(key, entry)]),
      field.element.type,
    );
  }

  private scalar(field: Field, value: Value, path: Path): Value {
    const key = path.join(".");
    if (value.kind === "unknown" || value.kind === "null") return value;
    if (isSequence(value) || isRecord(value))
      return this.refuse(field, path, `${key} must be a single value, not a ${isRecord(value) ? "map" : "list"}`);
    const text =
      value.kind === "string"
        ? value.value
        : value.kind === "bool"
          ? String(Number(value.value))
          : formatNumber(value.value);
    const read = scalarFromText(field.type, text);
    if (read) return withOrigin(read, value.origin);
    const parser = { int: "ParseInt", float: "ParseFloat", bool: "ParseBool" }[field.shape as "int" | "float" | "bool"];
    return this.refuse(
      field,
      path,
      `${key}: cannot parse '' as ${field.shape}: strconv.${parser}: parsing ${goQuote(text)}: invalid syntax`,
    );
  }
}

function goType(collection: Value): string {
  if (!isSequence(collection)) return "map[string]interface {}";
  return collection.items.length > 0 && collection.items.every(isRecord)
    ? "[]map[string]interface {}"
    : "[]interface {}";
}

export function scalarFromText({ kind }: Type, text: string): Value | undefined {
  if (kind === "string") return stringValue(text);
  if (kind === "bool") return BOOLS.has(text) ? boolValue(BOOLS.get(text)!) : undefined;
  const number = parseNumber(text || "0");
  return number === undefined ? undefined : numberValue(number);
}
