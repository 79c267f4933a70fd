import { NO_PATH, pathTo, Sparse, type Path, type PathStep, type Work } from "../../base/index.ts";
import {
  formatNumber,
  isRecord,
  isSequence,
  isWhollyKnown,
  partAt,
  partsOf,
  withOrigin,
  type UnknownValue,
  type Value,
} from "../../values/index.ts";
import { isZero } from "../access.ts";
import type { HashedMember, ProviderEvent } from "../events.ts";
import type { Datum } from "../model.ts";
import { NO_PARTS, type Field } from "./field.ts";
import { hashCode, hashedText, hashEvidence } from "./hash.ts";

/** The string by which the SDK knows an unknown. */
const UNKNOWN_TEXT = "74D93920-ED26-11E3-AC10-0800200C9A66";

/** How a configuration is read. A state is read without one: it has no defaults, and zeros for what its blocks lack. */
export interface ConfigReader {
  readonly address: string;
  readonly work: Work<ProviderEvent>;
  readonly unknownText?: ((unknown: UnknownValue) => string) | undefined;
}

/** The fields of an object that exist, if the object does. */
export type Fields = Pick<ReadonlyMap<string, Datum>, "get"> | undefined;

/** A top-level field is read only when it is asked for, and a collection only once. */
export function readLazily(root: Field, object: Value, reader?: ConfigReader): Fields {
  let known: Map<string, Datum> | undefined;
  return {
    get(name) {
      const field = root.fields.get(name);
      const datum = known?.get(name) ?? (field && readMember(field, object, reader, NO_PATH));
      if (datum?.parts.size) (known ??= new Map()).set(name, datum);
      return datum;
    },
  };
}

/** The top-level fields that exist in a state. */
export function readRoot(root: Field, object: Value): Datum {
  const parts = readFields(root, object, undefined, []);
  return { value: object, text: "", unknown: false, parts };
}

function readFields(object: Field, value: Value, reader: ConfigReader | undefined, path: Path): Sparse<Datum> {
  return Sparse.of(object.fields, (field) => readMember(field, value, reader, path));
}

export function readMember(
  field: Field,
  object: Value,
  reader: ConfigReader | undefined,
  path: Path,
): Datum | undefined {
  const given = partAt(object, field.name) ?? field.null;
  return given.kind === "null" && !field.member.default ? undefined : read(field, given, reader, path);
}

/** Undefined for what does not exist: null without a default, and in a configuration no blocks. */
export function read(field: Field, value: Value, reader: ConfigReader | undefined, parent: Path): Datum | undefined {
  if (field.outside) return undefined;
  if (value.kind === "null") {
    const fallback = reader && field.scalar ? field.member.default : undefined;
    return (
      fallback && scalar(field, withOrigin(fallback, { source: "default", instance: reader!.address }), reader, true)
    );
  }
  if (field.scalar) return scalar(field, value, reader);
  if (reader && field.isBlock && isSequence(value) && value.items.length === 0) return undefined;
  return readPart(field, value, reader, reader?.work.trace ? pathTo(parent, field.name) : parent);
}

/** Paths are kept up only while there is a trace to tell. */
function readPart(field: Field, value: Value, reader: ConfigReader | undefined, path: Path): Datum {
  if (field.scalar) return scalar(field, value, reader);
  if (field.shape === "object") return readObject(field, value, reader, path);
  if (isZero(value)) return { value, text: "", unknown: false, parts: NO_PARTS };
  const elements = isSequence(value) ? value.items : [...partsOf(value)].filter(({ kind }) => kind !== "null");
  const unknown = value.kind === "unknown" ? value : elements.find(({ kind }) => kind === "unknown");
  if (unknown) return { value: unknown, text: "", unknown: true, parts: NO_PARTS };
  reader?.work.budget.spend(elements.length);
  const { element } = field;
  const readElement = (part: Value, step: PathStep): Datum =>
    readPart(element, part, reader, reader?.work.trace && !element.scalar ? pathTo(path, step) : path);
  if (field.shape === "set")
    return { value, text: "", unknown: false, parts: hashed(field, elements, readElement, reader, path) };
  if (!isRecord(value)) return { value, text: "", unknown: false, parts: new Sparse(elements.map(readElement)) };
  const parts = new Map<string, Datum>();
  value.entries.forEach((part, key) => part.kind !== "null" && parts.set(key, readElement(part, key)));
  return { value, text: "", unknown: false, parts };
}

export function readObject(object: Field, value: Value, reader: ConfigReader | undefined, path: Path): Datum {
  const found = readFields(object, value, reader, path);
  const orZero = (field: Field): Datum | undefined =>
    field.outside ? undefined : (found.get(field.name) ?? field.zero);
  const parts = reader || found.size === 0 ? found : Sparse.of(object.fields, orZero);
  return { value, text: "", unknown: false, parts };
}

/** An unknown number or bool reads as zero. */
function scalar(field: Field, value: Value, reader: ConfigReader | undefined, isDefault: boolean = false): Datum {
  let text: string;
  if (value.kind === "string") text = value.value;
  else if (value.kind === "number") text = formatNumber(value.value);
  else if (value.kind === "bool") text = String(value.value);
  else if (value.kind === "unknown" && field.shape === "string") text = reader?.unknownText?.(value) ?? UNKNOWN_TEXT;
  else text = field.zero.text;
  return { value, text, unknown: value.kind === "unknown", parts: NO_PARTS, isDefault };
}

/**
 * Members are equal if their codes are. Of those that share a code the last is the one whose fields are read. A block
 * that holds an unknown gets `~`, and from 0.12 a suffix that keeps it apart from its like.
 */
function hashed(
  set: Field,
  elements: readonly Value[],
  readElement: (element: Value, position: number) => Datum,
  reader: ConfigReader | undefined,
  path: Path,
): Map<string, Datum> {
  const positions = new Map<string, number>();
  const repeats = new Map<string, number>();
  const hashes: HashedMember[] = [];
  const trace = set.configurable ? reader?.work.trace : undefined;
  const members = elements.map((element, position) => {
    const member = readElement(element, position);
    const text = hashedText(set, member);
    let code = hashCode(text);
    if (reader && set.element.shape === "object" && !isWhollyKnown(member.value)) {
      const earlier = repeats.get(code) ?? 0;
      repeats.set(code, earlier + 1);
      code = `~${code}${earlier || ""}`;
    }
    positions.set(code, position);
    if (trace) hashes.push({ value: member.value, text, code });
    return member;
  });
  const codes = [...positions.keys()].sort();
  if (hashes.length > 0) {
    const order = codes.map((code) => positions.get(code)!);
    trace!({ kind: "set-hashed", path, members: hashes, order, evidence: hashEvidence(set) }, reader!.work.site);
  }
  const listed = new Map<string, Datum>();
  for (const code of codes) listed.set(code, members[positions.get(code)!]!);
  return listed;
}
