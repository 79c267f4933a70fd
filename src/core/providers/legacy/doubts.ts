import type { Work } from "../../base/index.ts";
import type { Resource } from "../model.ts";
import type { Field } from "./field.ts";
import { hashEvidence } from "./hash.ts";

/** Says what a change to this field rests on, where the provider decides with code that is only partly known. */
export function assumeAbout(field: Field, { schema, setup }: Resource, work: Work): void {
  const { member, rules } = field;
  const name = `${field.path} of ${schema.type}`;
  const assume = (topic: string, text: string): void =>
    work.assume({ id: `${topic}:${schema.type}.${field.path}`, text });
  const kinds = member.suppress?.kinds;
  if (kinds && !rules.suppress && (kinds.length === 0 || kinds.includes("always"))) {
    const taken = kinds.length === 0 ? "counts" : "is ignored";
    assume(
      "suppress",
      `${setup.name} ignores some changes to ${name}, by a rule that is not modelled. It is taken that this one ${taken}, as in the probes.`,
    );
  }
  if (field.shape === "set" && field.element.shape === "object") assumeHash(field, schema.type, work);
}

export function assumeHash(set: Field, type: string, work: Work): void {
  const { level, source } = hashEvidence(set);
  if (level !== "assumed") return;
  const text = `The hash codes and the order of ${set.path} of ${type} are a guess: ${source}.`;
  work.assume({ id: `hash:${type}.${set.path}`, text });
}
