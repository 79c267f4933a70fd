import { createHash } from "node:crypto";
import type { Normalisation } from "../../core/harvest.ts";
import { isBody, type Data } from "../plugin/data.ts";
import { asValueOf } from "./samples.ts";
import { valueAt, type Site } from "./sites.ts";
import type { ProbedResource } from "./probed-resource.ts";

/** A policy, since a suppressor of policies takes any other JSON for an empty one. */
const SPACED_JSON = '{ "Version": "2012-10-17", "Statement": [ { "Resource": "*", "Action": "s3:Get" } ] }';
const STATEMENT = '"Statement":[{"Action":"s3:Get","Resource":"*"}]';
const TEXTS = ["ZqAb", " zqab\n", "zq.ab.", "zq ab"];

const digest = (algorithm: string) => (text: string) => createHash(algorithm).update(text).digest("hex");

/** In the order in which they are applied. */
const RULES: readonly (readonly [Normalisation, (text: string) => string])[] = [
  ["trim", (text) => text.trim()],
  ["trailing-dot", (text) => text.replace(/\.$/, "")],
  ["no-spaces", (text) => text.replaceAll(" ", "")],
  ["lower", (text) => text.toLowerCase()],
  ["upper", (text) => text.toUpperCase()],
  ["sha1", digest("sha1")],
  ["sha256", digest("sha256")],
];

/** What a StateFunc does to text; nothing if the provider refused the probes. */
export async function probeNormalisation(subject: ProbedResource, site: Site): Promise<Normalisation[] | undefined> {
  const rewrite = async (text: string) => {
    const planned = await subject.create(subject.with(site, asValueOf(site.field, text)));
    return planned && onlyElement(valueAt(planned, site));
  };
  const json = await rewrite(SPACED_JSON);
  if (json === `{${STATEMENT},"Version":"2012-10-17"}`) return ["json"];
  if (json === `{"Version":"2012-10-17",${STATEMENT}}`) return ["json", "version-first"];
  const seen = new Map<string, Data>();
  for (const text of TEXTS) {
    const result = await rewrite(text);
    if (result === undefined) return undefined;
    seen.set(text, result);
  }
  return explainRewrites(seen);
}

/** The fewest rules that turn each text into its result. */
function explainRewrites(seen: ReadonlyMap<string, Data>): Normalisation[] {
  const subsets = RULES.reduce<(typeof RULES)[]>(
    (sofar, rule) => [...sofar, ...sofar.map((subset) => [...subset, rule])],
    [[]],
  );
  const fits = (rules: typeof RULES) =>
    [...seen].every(([text, result]) => rules.reduce((sofar, [, apply]) => apply(sofar), text) === result);
  return (
    subsets
      .toSorted((a, b) => a.length - b.length)
      .find(fits)
      ?.map(([kind]) => kind) ?? ["other"]
  );
}

function onlyElement(data: Data | undefined): Data {
  return (Array.isArray(data) || isBody(data) ? (Object.values(data)[0] as Data) : data) ?? null;
}
