import {
  listValue,
  mapValue,
  recordValue,
  setValue,
  stringValue,
  unknownValue,
  type Value,
} from "../../values/index.ts";
import type { Datum } from "../model.ts";
import type { FlatChange } from "../provider.ts";
import { someLine, type Diff } from "./diff.ts";
import type { Field } from "./field.ts";
import type { Fields } from "./read.ts";

const EMPTY_TEXT = stringValue("");

/**
 * The value that the shims make of a state and its diff. They go through flat keys, where null is a missing key: that
 * is why fields in a set come out as `""`, and a set of blocks that was never written as empty.
 */
export function patch(field: Field, old: Datum | undefined, diff: Diff | undefined): Value {
  if (diff?.exact) return diff.exact;
  if (!diff && !old?.parts.size && field.isBlock && field.empty) return field.empty;
  const line = diff?.line;
  if (line?.computed)
    return line.value?.kind === "unknown" ? unknownValue(field.type, line.value.cause) : field.unknown;
  if (field.scalar) return patchScalar(field, old, line);
  if (field.shape === "object") return patchObject(field, old?.parts, diff?.parts);
  if (field.shape === "set" && field.element.shape === "object") return patchBlockSet(field, old, diff);
  if (!old && !diff && !field.isBlock) return field.null;
  if (field.shape === "list") return patchList(field, old, diff);
  const { element } = field;
  const entries = new Map<string, Value>();
  for (const key of line?.new === "0" ? [] : keysOf(old?.parts, diff?.parts)) {
    const part = diff?.parts?.get(key);
    // When a map is removed from a set, its count key is not, so it stays in the set as an empty map.
    if (part && !element.scalar && element.shape !== "map" && !someLine(part, keepsMember)) continue;
    if (part?.line?.old === "" && part.line.new === "" && isInnerMap(field)) continue;
    const value = patch(element, old?.parts.get(key), part);
    if (value.kind !== "null") entries.set(key, value);
  }
  if (field.shape === "map") return mapValue(entries, element.type);
  return entries.size === 0 ? field.empty! : setValue([...entries.values()], element.type);
}

function keysOf(old?: ReadonlyMap<string, Datum>, changed?: ReadonlyMap<string, Diff>): Iterable<string> {
  return old && changed ? new Set([...old.keys(), ...changed.keys()]) : ((old ?? changed)?.keys() ?? []);
}

/** The shims do not know that a map within a list or set holds text, so a new entry that is `""` is lost. */
function isInnerMap({ shape, member }: Field): boolean {
  return shape === "map" && "type" in member && member.type.kind !== "map";
}

function patchScalar(field: Field, old: Datum | undefined, line: FlatChange | undefined): Value {
  const isText = field.shape === "string";
  if (!line) return old?.value ?? (isText && field.required && !field.inAttribute ? EMPTY_TEXT : field.null);
  return line.removed ? field.null : (line.value ?? (isText ? EMPTY_TEXT : field.null));
}

export function patchObject(
  object: Field,
  old: Fields,
  parts: ReadonlyMap<string, Diff | undefined> | undefined,
): Value {
  return objectOfFields(object, (field) =>
    field.outside ? field.null : patch(field, old?.get(field.name), parts?.get(field.name)),
  );
}

function objectOfFields({ type, fields }: Field, valueOf: (field: Field) => Value): Value {
  return recordValue("object", type, fields.with(fields.parts.map(valueOf)));
}

/** A block that has no key at all: even the blocks within it are null. */
function keyless(object: Field): Value {
  return objectOfFields(object, (field) => field.null);
}

function patchList(field: Field, old: Datum | undefined, diff: Diff | undefined): Value {
  const { element } = field;
  const length = diff?.line ? Number(diff.line.new) : (old?.parts.size ?? diff?.parts?.size ?? 0);
  if (length === 0) return field.empty!;
  const items: Value[] = [];
  for (let index = 0; index < length; index++) {
    const before = old?.parts.get(String(index));
    const part = diff?.parts?.get(String(index));
    const item =
      element.shape === "object" && !before?.parts.size && !part ? keyless(element) : patch(element, before, part);
    items.push(item.kind === "null" && element.shape === "string" ? EMPTY_TEXT : item);
  }
  return listValue(items.slice(), element.type);
}

function keepsMember(line: FlatChange): boolean {
  const isCount = line.value === undefined;
  return !line.removed && !(isCount && line.new === "0");
}

/** A changed set is built from the diff alone, of the members that have any line that is not a removal. */
function patchBlockSet(field: Field, old: Datum | undefined, diff: Diff | undefined): Value {
  const { element } = field;
  const members: Value[] = [];
  for (const [code, part] of diff?.parts ?? []) {
    if (someLine(part, keepsMember)) members.push(patch(element, old?.parts.get(code), part));
  }
  if (members.length === 0 && diff?.line?.new !== "0") {
    for (const member of old?.parts.values() ?? []) members.push(patch(element, member, undefined));
  }
  if (members.length === 0 && diff?.line?.new === "1") members.push(keyless(element));
  return setValue(members, element.type);
}
