import CRC32 from "crc-32";
import type { Json } from "../../core/harvest.ts";
import { kindOf, type Field } from "../model.ts";
import { nest, type Body, type Data } from "../plugin/data.ts";
import { isSettable } from "./sites.ts";

/** Each field has two dummy values, which differ. The second is the larger one. */
export type Variant = 0 | 1;

/** Planning does not validate, but a provider's own code parses some values. The first match on name and validator decides. */
const FORMS: readonly (readonly [RegExp, (word: string, n: number) => string])[] = [
  [/(^|_)arns? |ARN|arnType/, (word) => `arn:aws:iam::123456789012:role/${word}`],
  [/json|policy(_document)? |policyType/i, (word) => `{"Statement":[{"Sid":"${word}"}]}`],
  [/RFC3339Type|RFC3339Time|Timestamp/, (_, n) => `1999-01-0${n}T00:00:00Z`],
  [/rfc3339Duration|ISO8601Duration/, (_, n) => `P${n}D`],
  [/duration/i, (_, n) => `${n}00s`],
  [/WeekWindow/, (_, n) => `mon:0${n}:00-mon:09:00`],
  [/ipv6.*cidr/i, (_, n) => `2001:db8:${n}::/56`],
  [/cidr/i, (_, n) => `10.${n}.0.0/16`],
  [/(^|_)region /, (_, n) => `eu-west-${n}`],
  [/account_id /, (_, n) => `12345678901${n}`],
  [/(^|_)version /, (_, n) => `${n}.${n}`],
  [/base64/i, (word) => Buffer.from(word).toString("base64")],
];

export function sample(field: Field, variant: Variant): Data {
  return field.body ? nest(field, [minimal(field.body, variant)]) : sampleOf(field.shape, field, variant);
}

/** As `sample`, but a block has all that can be written in it, down to a few levels. */
export function fullSample(field: Field, depth = 3): Data {
  if (!field.body || depth === 0) return sample(field, 1);
  return nest(field, [
    Object.fromEntries(field.body.filter(isSettable).map((member) => [member.name, fullSample(member, depth - 1)])),
  ]);
}

function sampleOf(type: Json, field: Field, variant: Variant): Data {
  if (type === "string") return sampleText(field, variant);
  if (type === "number") return sampleNumber(field, variant);
  if (type === "bool") return variant === 1;
  if (!Array.isArray(type) || type[0] === "tuple") return null;
  const [kind, inner] = type as [string, Json];
  if (kind === "object")
    return Object.fromEntries(
      Object.entries(inner!).map(([name, member]) => [name, sampleOf(member as Json, field, variant)]),
    );
  return holding(kind, sampleOf(inner, field, variant));
}

function holding(kind: string, element: Data): Data {
  return kind === "list" || kind === "set" ? [element] : kind === "map" ? { key: element } : element;
}

/** The value of a primitive field, or of a collection with this one element. */
export function asValueOf(field: Field, element: Data): Data {
  return holding(kindOf(field), element);
}

function sampleText({ name, allowed, code }: Field, variant: Variant): string {
  const choices = allowed?.filter((choice) => choice !== "");
  if (choices?.length) return choices[variant] ?? choices[0]!;
  const word = `zq${(CRC32.str(name) >>> 0) % 10_000}${"ab"[variant]}`;
  const form = FORMS.find(([pattern]) => pattern.test(`${name} ${code?.validator?.split("/").at(-1) ?? ""}`));
  return form ? form[1](word, variant + 1) : word;
}

function sampleNumber({ allowed, range }: Field, variant: Variant): number {
  if (allowed) return allowed.map(Number).toSorted((a, b) => a - b)[Math.min(variant, allowed.length - 1)]!;
  const lowest = Math.min(Math.max(range?.min ?? 2, 2), (range?.max ?? Infinity) - 1);
  return Math.max(lowest + variant, range?.min ?? -Infinity);
}

/** What must be written: the required fields, and the first of each set of alternatives. */
export function minimal(body: readonly Field[], variant: Variant): Body {
  return Object.fromEntries(
    body.filter((field) => isSettable(field) && isNeeded(field)).map((field) => [field.name, sample(field, variant)]),
  );
}

function isNeeded({ name, required, minItems, exactlyOneOf, atLeastOneOf }: Field): boolean {
  const [first] = exactlyOneOf ?? atLeastOneOf ?? [];
  return Boolean(required || minItems) || first?.split(".").at(-1) === name;
}
