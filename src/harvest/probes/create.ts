import { isDeepStrictEqual } from "node:util";
import type { Json } from "../../core/harvest.ts";
import type { Field } from "../model.ts";
import { isBlank, isUnknown, isWhollyKnown, type Body, type Data } from "../plugin/data.ts";
import { minimal } from "./samples.ts";
import { valueAt, type Site } from "./sites.ts";
import type { ProbedResource } from "./probed-resource.ts";

/** A plan for one of the two sets of dummies. */
interface Outcome {
  readonly config: Body;
  readonly value: Data;
}

/** Finds what the provider's code plans for unset arguments, beyond what it declares. `settings` is the provider's block. */
export async function probeCreate(subject: ProbedResource, settings: Body): Promise<void> {
  const top = subject.type.body
    .filter(({ name }) => !(name in subject.base))
    .map((field): Site => ({ field, parents: [] }));
  const nested = subject.sites.filter(
    ({ field, parents }) =>
      parents.length > 0 &&
      !field.required &&
      (field.code?.computesDefault || (field.suppress && (field.default !== undefined || subject.type.framework))),
  );
  const plain = await plansOf(subject, (base) => base);
  for (const site of [...top, ...nested]) {
    const plans =
      site.parents.length === 0 ? plain : await plansOf(subject, (base) => subject.with(site, undefined, base));
    const outcomes = plans
      .filter(({ config }) => valueAt(config, site) === undefined)
      .map(({ config, planned }) => ({ config, value: valueAt(planned, site) ?? null }));
    const filled = fillingOf(site.field, outcomes, settings);
    if (filled?.kind === "constant" && site.field.code?.computesDefault) site.field.default = filled.value;
    else site.field.filled = filled;
  }
}

async function plansOf(
  subject: ProbedResource,
  edit: (base: Body) => Body,
): Promise<{ config: Body; planned: Body }[]> {
  const plans = [];
  for (const [attempt, base] of [subject.base, { ...subject.base, ...minimal(subject.type.body, 1) }].entries()) {
    const config = edit(base);
    const planned = await subject.create(config, attempt);
    if (planned) plans.push({ config, planned });
  }
  return plans;
}

/** A value is a constant only if other dummies, asked at another time, give it too, and nothing of the probe shows in it. */
function fillingOf(field: Field, outcomes: readonly Outcome[], settings: Body): Field["filled"] {
  const all = (test: (value: Data, config: Body) => boolean) =>
    outcomes.every(({ value, config }) => test(value, config));
  // Where the dummies decide whether anything is filled in, the declaration is the better guess.
  if (outcomes.length === 0 || outcomes.some(({ value }) => isAsDeclared(field, value))) return undefined;
  if (all(isUnknown)) return { kind: "unknown" };
  if (all((value) => value === null)) return { kind: "null" };
  const first = outcomes[0]!;
  const named = (source: Body) =>
    Object.keys(source).filter((name) => typeof first.value === "string" && source[name] === first.value);
  const [setting] = named(settings);
  if (setting && all((value) => value === first.value)) return { kind: "provider", argument: setting };
  const copied = named(first.config).find((name) => all((value, config) => value === config[name]));
  if (copied) return { kind: "copy", argument: copied };
  const constant =
    (!field.body || field.code?.computesDefault || isBlank(first.value)) &&
    all((value) => isDeepStrictEqual(value, first.value)) &&
    isWhollyKnown(first.value) &&
    !showsProbe(first.value, settings);
  return constant ? { kind: "constant", value: first.value as Json } : { kind: "varies" };
}

function isAsDeclared(field: Field, value: Data): boolean {
  if (field.default !== undefined) return value === field.default || (field.default === "" && value === null);
  return field.computed ? isUnknown(value) : field.form === "block" ? isBlank(value) : value === null;
}

/** A dummy, a setting of the provider, or a date. */
function showsProbe(value: Data, settings: Body): boolean {
  const text = JSON.stringify(value);
  const shown = Object.values(settings).some(
    (setting) => typeof setting === "string" && /[-:]/.test(setting) && text.includes(setting),
  );
  return shown || /zq\d|probe|\d{4}-\d\d-\d\dT/.test(text);
}
