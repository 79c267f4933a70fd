import CRC32 from "crc-32";
import {
  BOOL,
  boolValue,
  DYNAMIC,
  hasDynamicParts,
  listType,
  listValue,
  mapType,
  mapValue,
  NUMBER,
  numberValue,
  objectValue,
  setValue,
  STRING,
  stringValue,
  tupleValue,
  valueToJson,
  type Type,
  type Value,
} from "../../../values/index.ts";
import { LONGEST_STAND_IN, type Demand } from "./fitting.ts";
import { plausibleText } from "./plausible-text.ts";
import type { Shape } from "./shape.ts";

/** All that is known of a value that has to be made up. */
export interface Wanted {
  /** Equal ids give equal values, and different ids different ones where it matters. */
  readonly id: string;
  /** The name of the attribute or variable, and the type or name of what it belongs to. */
  readonly name: string;
  readonly owner?: string;
  readonly type?: Type;
  readonly shape?: Shape;
  /** It holds for every collection in the value. */
  readonly demand?: Demand;
  /** Its position among the elements that are made up with it. */
  readonly position?: number;
}

const COLLECTION_SIZE = 2;
const KEYS = ["first", "second"];

/** A known value that suits its type, its name and the way it is used. */
export function plausible(wanted: Wanted): Value {
  const { id, name, shape, demand } = wanted;
  const declared = wanted.type ?? DYNAMIC;
  if (declared.kind === "dynamic" && shape?.attributes.size) {
    return objectValue(Array.from(shape.attributes.keys(), (key) => [key, attributeOf(wanted, key, DYNAMIC)]));
  }
  const guessed = declared.kind === "dynamic" ? guessType(name, shape) : declared;
  const type = guessed !== declared && guessed.kind === "list" && demand?.keys ? mapType(guessed.element) : guessed;
  switch (type.kind) {
    case "bool":
      return boolValue(/^(?:create|enable)/.test(name));
    case "number":
      return numberValue(
        (wanted.position ?? 0) +
          (/port/.test(name) ? 443 : shape?.hint.isIndex ? 0 : (demand?.length ?? COLLECTION_SIZE)),
      );
    case "object":
      return objectValue(Array.from(type.attributes, ([key, part]) => [key, attributeOf(wanted, key, part)]));
    case "tuple":
      return tupleValue(type.elements.map((part, position) => elementOf(wanted, position, part)));
    case "map": {
      const needed = new Set([...(shape?.attributes.keys() ?? []), ...(demand?.keys ?? [])]);
      const keys = [...new Set([...needed, ...KEYS])].slice(0, Math.max(COLLECTION_SIZE, needed.size));
      const entries = keys.map(
        (key, position) => [key, elementOf(wanted, position, type.element, shape?.attributes.get(key))] as const,
      );
      return hasDynamicParts(type) ? objectValue(entries) : mapValue(entries);
    }
    case "list":
    case "set": {
      const length = Math.min(Math.max(demand?.length ?? COLLECTION_SIZE, shape?.hint.length ?? 0), LONGEST_STAND_IN);
      const items = Array.from({ length }, (_, position) => elementOf(wanted, position, type.element));
      if (items[0]?.kind === "string") items.push(...(demand?.elements ?? []).map((text) => stringValue(text)));
      return type.kind === "set" ? setValue(items) : listValue(items);
    }
    default: {
      if (shape?.decoded)
        return stringValue(
          valueToJson(
            plausible({ id, name: "document", demand, shape: shape.decoded, type: documentType(shape.decoded) }),
          ),
        );
      const digits = digitsOf(id);
      const text = shape?.hint.example ?? plausibleText({ ...wanted, usedAs: shape?.hint.name, digits });
      if (!shape?.split) return stringValue(text);
      const { separator, parts } = shape.split;
      const needed = Math.min(Math.max(demand?.length ?? 0, parts.hint.length ?? 0), LONGEST_STAND_IN);
      if (text.split(separator).length >= needed) return stringValue(text);
      const texts = Array.from({ length: needed }, (_, position) =>
        plausibleText({
          ...wanted,
          name: singular(name),
          usedAs: parts.element?.hint.name,
          position,
          digits: digitsOf(`${id}[${position}]`),
        }),
      );
      return stringValue(texts.join(separator));
    }
  }
}

function digitsOf(id: string): string {
  return (CRC32.str(id) >>> 0).toString(16).padStart(8, "0");
}

function singular(name: string): string {
  return name.replace(/(?<=ss)es$|s$/, "");
}

function documentType({ attributes, element }: Shape): Type | undefined {
  return attributes.size > 0 || element ? undefined : mapType(STRING);
}

function attributeOf(whole: Wanted, name: string, type: Type): Value {
  const { id, position, shape, demand } = whole;
  return plausible({
    id: `${id}.${name}`,
    name,
    owner: whole.name,
    type,
    position,
    demand,
    shape: shape?.attributes.get(name),
  });
}

function elementOf(whole: Wanted, position: number, type: Type, shape = whole.shape?.element): Value {
  const name = singular(whole.name);
  return plausible({
    id: `${whole.id}[${position}]`,
    name,
    owner: whole.owner,
    type,
    position,
    shape,
    demand: whole.demand,
  });
}

function guessType(name: string, shape: Shape | undefined): Type {
  const { kind, type } = shape?.hint ?? {};
  if (shape?.element || kind) {
    const isMap = kind ? kind === "map" : /_map$|_by_|tags$/.test(name);
    return (isMap ? mapType : listType)(type && "element" in type ? type.element : DYNAMIC);
  }
  if (type) return type;
  if (/(?:^|_)(?:tags|labels|map|annotations)$/.test(name)) return mapType(STRING);
  if (/^(?:enable|create|is|use|has)_|(?:^|_)enabled$/.test(name)) return BOOL;
  if (/(?:^|_)(?:count|port|size|capacity|days|seconds)$/.test(name)) return NUMBER;
  return /(?<!ss|us|is|dns|aws|alias|tls|kms|ecs|eks|rds|sns|sqs)(?<=s)$/.test(name) ? listType(DYNAMIC) : STRING;
}
