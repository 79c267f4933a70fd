import { compareText } from "../../base/index.ts";
import type { Datum } from "../model.ts";

/** For the hash functions of entries. Most of them write some fields in a row, each followed by a dash. */

export function fieldText(member: Datum, name: string): string {
  return member.parts.get(name)?.text ?? "";
}

export function sortedTexts(member: Datum, name: string): string[] {
  return [...(member.parts.get(name)?.parts.values() ?? [])].map(({ text }) => text).sort(compareText);
}

export function dashed(...texts: readonly string[]): string {
  return texts.map((text) => `${text}-`).join("");
}

/** The names are separated by spaces. One that this release lacks is left out, and `^name` is in lower case. */
export function hashOf(names: string): (member: Datum) => string {
  const fields = names.split(" ").map((name) => ({ name: name.replace("^", ""), lower: name.startsWith("^") }));
  return (member) =>
    dashed(
      ...fields
        .filter(({ name }) => member.parts.has(name))
        .map(({ name, lower }) => (lower ? fieldText(member, name).toLowerCase() : fieldText(member, name))),
    );
}
