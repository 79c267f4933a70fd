import { at, type Path, type Range, type Work } from "../../../base/index.ts";
import { impliedType, isNestedBlock, type Block } from "../../../schema/index.ts";
import {
  convert,
  isCollectionType,
  isRecord,
  isSequence,
  isWhollyKnown,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
  unknownValue,
  valueToJson,
  withOrigin,
  type Type,
  type Value,
} from "../../../values/index.ts";
import type { PlanEvent } from "../../terraform/index.ts";
import { NotSimulated } from "../program/datum.ts";
import { fieldsOf, type Field } from "./fields.ts";

/** A property in Pulumi's spelling, and where it is written. */
export interface Given {
  readonly value: Value;
  readonly range: Range;
}

/** Turns Pulumi's properties into the object that a Terraform provider takes. */
export class Translation {
  /** For each set that was made, its members in the order in which they were given. */
  readonly givenOrder = new WeakMap<Value, readonly Value[]>();
  private readonly work: Work<PlanEvent>;
  private readonly of: "inputs" | "saved outputs";

  constructor(work: Work<PlanEvent>, of: "inputs" | "saved outputs") {
    this.work = work;
    this.of = of;
  }

  object(block: Block, given: Iterable<readonly [string, Given]>, path: Path = [], type?: string): Value {
    const fields = fieldsOf(block, type);
    const values = new Map(fields.all.map((field) => [field.name, unset(field)]));
    for (const [key, { value, range }] of given) {
      const field = fields.find(key);
      if (this.of === "inputs" && !field?.isInput) {
        throw new NotSimulated(
          `No argument of ${type ?? path.findLast((step) => typeof step === "string")} fits ${key}.`,
          range,
        );
      }
      if (field && value.kind !== "null")
        values.set(field.name, this.field(field, { value, range }, [...path, field.name]));
    }
    return objectValue(values);
  }

  private field(field: Field, { value, range }: Given, path: Path): Value {
    const work = at(this.work, { attribute: path, range });
    const { type, body } = field;
    if (value.kind === "unknown" && !field.single) return unknownValue(type, value.cause);
    // Whether a list of one is a single value can differ between releases of pulumi-aws, so both are taken.
    const wraps =
      (type.kind === "list" || type.kind === "set") && !isSequence(value) && (field.single || body !== undefined);
    const written = wraps ? withOrigin(tupleValue([value]), value.origin) : value;
    const converted = body
      ? this.objects(type, body, { value: written, range }, path)
      : this.plain(field, { value: written, range }, work);
    if (!body) work.trace?.({ kind: "argument-set", written, converted }, work.site);
    return converted;
  }

  private plain({ type, key }: Field, { value, range }: Given, work: Work<PlanEvent>): Value {
    // pulumi-aws takes an object where Terraform takes the JSON of a policy.
    if (type.kind === "string" && isRecord(value)) {
      return isWhollyKnown(value) ? stringValue(valueToJson(value), value.origin) : unknownValue(type);
    }
    const converted = convert(value, type, work);
    if (!converted.ok) throw new NotSimulated(`This does not fit ${key}: ${converted.message}.`, range);
    if (converted.value.kind === "set" && isSequence(value)) this.givenOrder.set(converted.value, value.items);
    return converted.value;
  }

  private objects(type: Type, body: Block, { value, range }: Given, path: Path): Value {
    const element = impliedType(body);
    const one = (part: Value, inner: Path): Value => {
      if (part.kind === "unknown") return unknownValue(element, part.cause);
      const place = part.origin?.range ?? range;
      if (!isRecord(part)) throw new NotSimulated("This must be an object.", place);
      const given = [...part.entries].map(
        ([key, entry]) => [key, { value: entry, range: entry.origin?.range ?? place }] as const,
      );
      return withOrigin(this.object(body, given, inner), part.origin);
    };
    if (!isCollectionType(type)) return one(value, path);
    if (!isSequence(value)) {
      const entries = isRecord(value) ? [...value.entries] : [];
      return mapValue(
        entries.map(([key, entry]) => [key, one(entry, [...path, key])]),
        element,
      );
    }
    const items = value.items.map((item, index) => one(item, [...path, index]));
    const made =
      type.kind === "set"
        ? setValue(items, element, at(this.work, { attribute: path, range }))
        : listValue(items, element);
    const placed = withOrigin(made, value.origin);
    this.givenOrder.set(placed, items);
    return placed;
  }
}

function unset({ member, type }: Field): Value {
  if (!isNestedBlock(member) || !isCollectionType(type)) return nullValue(type);
  if (type.kind === "map") return mapValue([], type.element);
  return type.kind === "set" ? setValue([], type.element) : listValue([], type.element);
}
