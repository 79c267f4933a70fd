import { byteLength, goQuote, remembering } from "../../base/index.ts";
import { formatNetwork, parseNetwork } from "../../functions/formats/address.ts";
import type { Bounds, Requirement, ValueTest } from "../../schema/index.ts";
import { readJson } from "../rules/json.ts";
import { goJsonError } from "./json-error.ts";

/** JavaScript's patterns backtrack, so a longer text is not held against one. */
const LONGEST_MATCHED = 4096;

const compiled = remembering((source) => new RegExp(source, "u"));

/** One range is put to several tests, in each walk, and parsing it costs more than all else here. */
const networkOf = remembering(parseNetwork);

export function isWithin(amount: number, { min = -Infinity, max = Infinity }: Bounds): boolean {
  return amount >= min && amount <= max;
}

/** A number is given as its text, and a collection as its size. */
export function meets(requirement: ValueTest & Pick<Requirement, "not">, text: string): boolean {
  if (requirement.kind === "pattern" && text.length > LONGEST_MATCHED) return true;
  return passes(requirement, text) !== Boolean(requirement.not);
}

function passes(test: ValueTest, text: string): boolean {
  switch (test.kind) {
    case "pattern":
      return (test.flags ? new RegExp(test.source, `u${test.flags}`) : compiled(test.source)).test(text);
    case "one-of":
      return test.values.some((one) => one === text || (test.anyCase && one.toLowerCase() === text.toLowerCase()));
    case "range":
    case "size":
      return isWithin(Number(text), test) && !("step" in test && Number(text) % test.step!);
    case "bytes":
      return isWithin(byteLength(text), test);
    case "characters":
      return isWithin(Array.from(text).length, test);
    case "json":
      return readJson(text) !== undefined;
    case "ip": {
      const width = networkOf(`${text}/0`)?.width;
      return width !== undefined && width === (test.width ?? width);
    }
    default: {
      const network = networkOf(text);
      if (!network || network.width !== (test.width ?? network.width) || !isWithin(network.prefix, test)) return false;
      if (test.kind === "canonical") return formatNetwork(network) === text;
      return test.kind === "cidr" || networkOf(text.replace(/\d+$/, String(network.width)))!.start === network.start;
    }
  }
}

/** What the names in braces stand for in a requirement's title. */
export function titleFields(test: ValueTest, key: string, text: string): Record<string, string> {
  const network = networkOf(text);
  const json = test.kind === "json" ? goJsonError(text) : undefined;
  const values = test.kind === "one-of" ? test.values : [];
  return {
    key,
    name: key.split(".").findLast((step) => /\D/.test(step)) ?? key,
    value: text,
    quoted: goQuote(text),
    fixed: /\d/.test(text) ? Number(text).toFixed(6) : text,
    values: values.join(" "),
    quotedvalues: values.map(goQuote).join(" "),
    json: json?.reason ?? "",
    offset: String(json?.offset ?? 0),
    length: String(byteLength(text)),
    network: network ? formatNetwork(network) : "",
    bits: String(network?.prefix ?? ""),
  };
}

export function titleWith(requirement: Requirement, key: string, text: string): string {
  const fields = new Map(Object.entries(titleFields(requirement, key, text)));
  return requirement.title.replaceAll(/\{([a-z]+)\}/g, (whole, name: string) => fields.get(name) ?? whole).trim();
}

function between({ min, max }: Bounds): string {
  if (min !== undefined && max !== undefined) return min === max ? `exactly ${min}` : `from ${min} to ${max}`;
  return min === undefined ? `at most ${max}` : `at least ${min}`;
}

/** Completes "The argument must …". */
export function inWords(requirement: Requirement): string {
  return requirement.must ?? `${requirement.not ? "not " : ""}${testInWords(requirement)}`;
}

function testInWords(test: ValueTest): string {
  const version = "width" in test ? `IPv${test.width === 32 ? 4 : 6}` : "IP";
  switch (test.kind) {
    case "pattern":
      return `match /${test.source}/${test.flags ?? ""}`;
    case "one-of":
      return `be one of ${test.values.map(goQuote).join(", ")}`;
    case "range":
      return test.step ? `be a multiple of ${test.step}` : `be ${between(test)}`;
    case "size":
      return `have ${between(test)} elements`;
    case "bytes":
    case "characters":
      return `be ${between(test)} characters long`;
    case "json":
      return "be JSON";
    case "ip":
      return `be an ${version} address`;
    case "cidr":
      return test.max ? `have a prefix of ${between(test)} bits` : `be an ${version} range in CIDR notation`;
    default:
      return "name its network by the first address, with no bits set beyond the prefix";
  }
}
