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
  const kinds = rules.suppress ? undefined : member.suppress?.kinds;
  const ignoredInProbes = kinds?.some((kind) => kind === "always" || kind === "create");
  const unexplained = kinds?.length === 0 && !member.suppress?.when && !member.suppress?.asUnset;
  if (ignoredInProbes || unexplained) {
    assume(
      "suppress",
      `${setup.name} ignores some changes to ${name}, by a rule that is not modelled. It is taken to treat this one as it did those of the probes.`,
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
