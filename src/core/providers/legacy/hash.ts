import CRC32 from "crc-32";
import { compareText, type Evidence } from "../../base/index.ts";
import { formatGeneral } from "../../values/index.ts";
import type { Datum } from "../model.ts";
import type { Field } from "./field.ts";

/** The unsigned CRC-32 of the text in UTF-8, in decimal. */
export function hashCode(text: string): string {
  return String(CRC32.str(text) >>> 0);
}

/** Exactly the text that the provider hashes for one member of a set. */
export function hashedText(set: Field, member: Datum): string {
  if (set.rules.hash) return set.rules.hash(withZeros(set.element, member));
  const { hash } = set.member;
  const { element } = set;
  if (element.shape === "object")
    return hash?.kind === "custom" ? guessedText(set, member) : fieldsText(element, member);
  if (hash?.kind === "string" || hash?.kind === "int") return member.text;
  if (hash?.kind !== "custom" || !element.scalar) return serialised(element, member);
  const text = element.normalise?.(member.text) ?? member.text;
  return hash.anyCase ? text.toLowerCase() : text;
}

function withZeros(element: Field, member: Datum): Datum {
  if (element.shape !== "object") return member;
  return { ...member, parts: element.fields.map((field, name) => member.parts.get(name) ?? field.zero) };
}

export function hashEvidence({ rules, evidence, member: { hash } }: Field): Evidence {
  if (rules.hash) return evidence ?? { level: "documented", source: `the provider's function ${hash?.name}` };
  if (hash && hash.kind !== "custom") return { level: "recorded", source: "the schema in the provider binary" };
  const source = hash
    ? "the provider has a hash function of its own, and only what it ignores was probed"
    : "the hash function is not known, so the SDK's default is taken";
  return { level: "assumed", source };
}

/** The SDK's own text for a value, which a set hashes if it names no function. What is unset counts as zero. */
function serialised(field: Field, datum: Datum | undefined): string {
  const parts = datum?.parts ?? [];
  switch (field.shape) {
    case "string":
      return `${datum?.text ?? ""};`;
    case "bool":
      return datum?.text === "true" ? "1;" : "0;";
    case "int":
      return `${datum?.text ?? 0};`;
    case "float":
      return `${datum?.value.kind === "number" ? formatGeneral(datum.value.value) : 0};`;
    case "map": {
      const sorted = [...parts].sort(([a], [b]) => compareText(a, b));
      return `[${sorted.map(([key, entry]) => `${key}:${entry.text};`).join("")}];`;
    }
    case "object":
      return `<${datum ? fieldsText(field, datum) : ""}>;`;
    default: {
      let text = "";
      for (const [, item] of parts) text += serialised(field.element, item);
      return field.shape === "list" ? `(${text});` : `{${text}};`;
    }
  }
}

/** Fields that only the provider sets are left out, unless there are no others. A block with nothing in it is nil. */
function fieldsText(object: Field, datum: Datum): string {
  if (datum.parts.size === 0) return "";
  let configurable = "";
  let others = "";
  for (const field of object.fields.values()) {
    if (field.configurable) configurable += `${field.name}:${serialised(field, datum.parts.get(field.name))}`;
    else if (!configurable) others += `${field.name}:${serialised(field, datum.parts.get(field.name))}`;
  }
  return configurable || others;
}

/** It tells apart the same members as the provider's function did in the probes, though its codes are not the real ones. */
function guessedText(set: Field, member: Datum): string {
  let text = "";
  for (const field of set.element.fields.values()) {
    if (!field.configurable || set.member.hash?.ignores?.includes(field.name)) continue;
    const part = member.parts.get(field.name);
    const normal = part && field.scalar && field.normalise ? { ...part, text: field.normalise(part.text) } : part;
    text += `${field.name}:${serialised(field, normal)}`;
  }
  return text;
}
