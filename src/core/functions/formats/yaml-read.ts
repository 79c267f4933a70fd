import { isAlias, isMap, isScalar, isSeq, type Scalar, type YAMLMap } from "yaml";
import { checkLimit, goQuote } from "../../base/index.ts";
import type { Behaviour } from "../../releases/index.ts";
import {
  boolValue,
  checkSize,
  formatNumber,
  nullValue,
  numberValue,
  numFromBigInt,
  objectValue,
  parseNumber,
  stringValue,
  tupleValue,
  type Value,
} from "../../values/index.ts";
import { refuse } from "../builtin.ts";
import { formatTimestamp, timestampOf } from "./timestamp.ts";
import { parseYaml } from "./yaml-parse.ts";

/** The library reads only the syntax. What a plain word means is neither YAML 1.1's rule nor 1.2's, and is decided here. */
export function readYaml(text: string, integers: Integers): Value {
  return valueOf(parseYaml(text).contents, { anchors: new Map(), integers }, 0);
}

type Integers = Behaviour<"yamlIntegers">;

interface YamlDocument {
  readonly anchors: Map<string, Value>;
  readonly integers: Integers;
}

function valueOf(node: unknown, reading: YamlDocument, depth: number): Value {
  const { anchors } = reading;
  checkLimit("nesting", depth);
  if (isAlias(node)) return anchors.get(node.source) ?? refuse(`*${node.source} refers to no finished anchor`);
  if (!isScalar(node) && !isSeq(node) && !isMap(node)) return nullValue();
  if (node.anchor) anchors.delete(node.anchor);
  const tag = node.tag?.replace("tag:yaml.org,2002:", "");
  if (tag && !(isScalar(node) ? SCALAR_TAGS : [isSeq(node) ? "seq" : "map"]).includes(tag))
    refuse(`the tag ${node.tag} is not supported`);
  const value = isScalar(node)
    ? scalarOf(node, tag, reading.integers)
    : isSeq(node)
      ? tupleValue(node.items.map((item) => valueOf(item, reading, depth + 1)))
      : objectOf(node, reading, depth + 1);
  checkSize(value);
  if (node.anchor) anchors.set(node.anchor, value);
  return value;
}

/** A later key wins, also over what `<<` merged in, and the other way round. */
function objectOf({ items }: YAMLMap, reading: YamlDocument, depth: number): Value {
  const entries = new Map<string, Value>();
  for (const pair of items) {
    const key = isScalar(pair.key) ? valueOf(pair.key, reading, depth) : nullValue();
    if (!("value" in key)) refuse("every key must be a string, a number or a bool");
    const name = key.kind === "number" ? formatNumber(key.value) : String(key.value);
    const value = valueOf(pair.value, reading, depth);
    if (name !== "<<") entries.set(name, value);
    else if (value.kind !== "object") refuse("<< can merge only one mapping");
    else for (const [merged, entry] of value.entries) entries.set(merged, entry);
  }
  return objectValue(entries);
}

const SCALAR_TAGS = ["str", "binary", "bool", "int", "float", "null", "timestamp"];
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt ](\d\d?):(\d\d?):(\d\d?)(?:\.(\d+))?(?:Z|([+-])(\d\d):(\d\d))?)?$/;

/** The spellings that count as numbers, beyond plain decimal ones. */
const INTEGERS: Readonly<Record<Integers, RegExp>> = {
  decimal: /^[+-]?\d[\d_]*(\.[\d_]*)?$/,
  loose: /^[+-]?(\d[\d_]*|0o[0-7][0-7_]*|0x[\da-fA-F][\da-fA-F_]*)$/,
  strict: /^0(o[0-7]+|x[\da-fA-F]+)$/,
};

function scalarOf({ value, source, type }: Scalar, tag: string | undefined, integers: Integers): Value {
  const text = source ?? String(value);
  if (tag === "str" || tag === "binary" || type?.startsWith("QUOTE")) return stringValue(text);
  const meaning = meaningOf(tag === "int" || tag === "float" ? text.replaceAll("_", "") : text, integers);
  if (meaning || !tag) return meaning ?? stringValue(text);
  return tag === "null" ? nullValue() : refuse(`${goQuote(text)} cannot be read as !!${tag}`);
}

function meaningOf(text: string, integers: Integers): Value | undefined {
  if (/^(~|null|Null|NULL|)$/.test(text)) return nullValue();
  if (/^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(text)) return boolValue(true);
  if (/^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(text)) return boolValue(false);
  if (/^[+-]?\.(inf|Inf|INF)$/.test(text)) return numberValue(text.startsWith("-") ? -Infinity : Infinity);
  if (/^\.(nan|NaN|NAN)$/.test(text)) refuse("Terraform has no value for .nan");
  if (INTEGERS[integers].test(text)) return integerOf(text.replaceAll("_", ""));
  // A time after a T needs its zone, and one after a space must have none.
  const timestamp = /t/i.test(text) === /:.*[Z+-]/.test(text.slice(0, 64)) && timestampOf(TIMESTAMP.exec(text));
  if (timestamp) return stringValue(formatTimestamp(timestamp));
  const number = /\d/.test(text) ? parseNumber(text) : undefined;
  return number === undefined ? undefined : numberValue(number);
}

function integerOf(text: string): Value {
  if (!/[ox]/.test(text)) return numberValue(parseNumber(text) ?? refuse(`${text} is too large`));
  const size = BigInt(text.replace(/^[+-]/, ""));
  if (size >> 64n) refuse(`${text} has more than 64 bits`);
  return numberValue(numFromBigInt(text.startsWith("-") ? -size : size));
}
