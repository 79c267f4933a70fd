import { isDeepStrictEqual } from "node:util";
import type { Suppression, Suppressor } from "../../core/harvest.ts";
import { primitiveOf, type Field } from "../model.ts";
import { isBlank, isUnknown, nest, omitted, type Body, type Data } from "../plugin/data.ts";
import { asValueOf, fullSample, sample } from "./samples.ts";
import { isInSet, valueAt, withValue, type Site } from "./sites.ts";
import type { ProbedResource } from "./probed-resource.ts";

const statement = (action: string) =>
  `{"Statement":[{"Action":${action},"Effect":"Allow","Resource":"*"}],"Version":"2012-10-17"}`;

/** What the state holds, and another spelling of it in the configuration. */
const SPELLINGS: readonly (readonly [Suppression, string, string])[] = [
  ["case", "zqab", "ZqAb"],
  ["trim", "zqab", " zqab\n"],
  ["trailing-dot", "zq.ab.", "zq.ab"],
  ["trailing-slash", "zqab/", "zqab"],
  ["no-spaces", "zqab", "zq ab"],
  ["json", statement('"s3:Get"'), statement(' "s3:Get" ')],
  ["policy", statement('"s3:Get"'), statement('["s3:Get"]')],
  ["last-segment", "https://www.googleapis.com/compute/v1/projects/zq/global/networks/zqab", "zqab"],
  ["duration", "60s", "1m"],
  ["time", "1999-01-01T01:00:00Z", "1999-01-01T02:00:00+01:00"],
];

/** A suppressor that parses its values takes any two that it cannot read for equal. One of these pairs it can read. */
const FORMS = [
  ["1.5", "2.5"],
  ["10.0.0.1", "10.0.0.2"],
  ["10.1.0.0/16", "10.2.0.0/16"],
  ["100s", "200s"],
  ["true", "false"],
  ["1999-01-01T00:00:00Z", "1999-01-02T00:00:00Z"],
  [statement('"s3:Get"'), statement('"s3:Put"')],
];

/** Which differences from the state a DiffSuppressFunc hides; nothing if the provider refused the probes. */
export async function probeSuppression(
  subject: ProbedResource,
  site: Site,
): Promise<Omit<Suppressor, "name"> | undefined> {
  const { field } = site;
  const [low, high] = [sample(field, 0), sample(field, 1)];
  const unusual = isDeepStrictEqual(high, field.default) ? low : high;
  const state = await subject.state(subject.with(site, unusual));
  if (!state) return undefined;
  const keeps = async (old: Data, written: Data | undefined) => {
    const answer = await subject.update(
      withValue(state, site, old, () => ({})),
      subject.with(site, written),
    );
    const planned = answer && valueAt(answer.planned, site);
    return field.body ? !isBlank(planned) && !isUnknown(planned) : isDeepStrictEqual(planned, old);
  };
  const kinds: Suppression[] = [];
  const pairs =
    primitiveOf(field) === "string" && !field.allowed
      ? FORMS.map((pair) => pair.map((text) => asValueOf(field, text)))
      : [];
  const leftOut = (data: Data) => isLeftOut(subject, site, data, subject.base);
  if (await every([unusual, ...pairs.map(([first]) => first!)], leftOut)) {
    kinds.push(field.body && !(await leftOut(fullSample(field))) ? "empty" : "create");
  }
  const stored = field.body ? nest(field, [asRead(field.body)]) : unusual;
  if (!field.computed && !field.required && (await keeps(stored, undefined))) kinds.push("unset");
  if (field.body || isDeepStrictEqual(low, high)) return { kinds };
  if ((await keeps(low, high)) && (await keeps(high, low))) {
    // In a set, the old value also stays if the hash passes over it.
    return {
      kinds:
        !isInSet(site) && (await every(pairs, ([old, written]) => keeps(old!, written))) ? [...kinds, "always"] : kinds,
    };
  }
  const spellings = SPELLINGS.filter(
    ([kind]) => primitiveOf(field) === "string" && (!field.allowed || kind === "case"),
  );
  for (const [kind, old, written] of spellings) {
    if (await keeps(asValueOf(field, old), asValueOf(field, written))) kinds.push(kind);
  }
  return { kinds };
}

export function isSpelling(kind: Suppression): boolean {
  return SPELLINGS.some(([spelling]) => spelling === kind);
}

/** A block that nobody wrote, as an API reports it. */
function asRead(body: readonly Field[]): Body {
  const zero = (field: Field) =>
    field.shape === "string" ? "" : field.shape === "number" ? 0 : field.shape === "bool" ? false : omitted(field);
  return Object.fromEntries(body.map((field) => [field.name, (field.default as Data | undefined) ?? zero(field)]));
}

/** Whether a create plan lacks the value that was written. */
export async function isLeftOut(
  subject: ProbedResource,
  site: Site,
  data: Data,
  config: Body,
): Promise<boolean | undefined> {
  const planned = await subject.create(subject.with(site, data, config));
  const value = planned && valueAt(planned, site);
  return planned && (isBlank(value) || isUnknown(value) || (typeof data === "boolean" && value !== data));
}

/** A test that the provider refused counts as passed. */
export async function every<Item>(
  items: readonly Item[],
  test: (item: Item) => Promise<boolean | undefined>,
): Promise<boolean> {
  for (const item of items) if ((await test(item)) === false) return false;
  return true;
}
