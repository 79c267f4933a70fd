import { FLAGS, inSpans, type StoredMember, type TypeFile } from "../../core/harvest.ts";
import type { Field } from "../model.ts";
import type { History } from "./pack.ts";

/** The reverse of `packTypes`. Equal bodies come back as one object. */
export function unpackTypes(file: TypeFile, releases: number): Map<string, History> {
  const bodies: Field[][] = [];

  function unpackField([
    name,
    shape,
    letters,
    { block, nested, element, validator, ...facts } = {},
  ]: StoredMember): Field {
    const flags = Object.entries(FLAGS).flatMap(([flag, letter]) =>
      letters.includes(letter) ? [[flag, true] as const] : [],
    );
    const [form, position] = Object.entries({ block, nested, element }).find(([, at]) => at !== undefined) ?? [
      "attribute",
    ];
    return {
      name,
      shape,
      form: form as Field["form"],
      body: position === undefined ? undefined : bodies[position],
      ...Object.fromEntries(flags),
      ...facts,
      ...(validator !== undefined && { validator: file.validators![validator] }),
    };
  }

  // A block stands after the blocks inside it.
  for (const members of file.blocks) bodies.push(members.map((position) => unpackField(file.members[position]!)));
  return new Map(
    Object.entries(file.types).map(([key, stored]) => {
      const variants = stored.map(({ in: spans, block, ...traits }) => ({
        spans,
        type: { ...traits, body: bodies[block]! },
      }));
      return [
        key,
        Array.from({ length: releases }, (_, release) => variants.find(({ spans }) => inSpans(spans, release))?.type),
      ];
    }),
  );
}
