import { parseTypeKey, PROVIDER_KEY, type Normalisation, type Suppressor } from "../../core/harvest.ts";
import { primitiveOf, type Field, type Harvest } from "../model.ts";
import type { Body } from "../plugin/data.ts";
import { findBase } from "./base.ts";
import { probeConditions } from "./conditions.ts";
import { probeCreate } from "./create.ts";
import { probeHash } from "./hashes.ts";
import { probeLimits } from "./limits.ts";
import { probeNormalisation } from "./normalise.ts";
import type { Asking } from "./session.ts";
import { isGiant, isInSet, sitesOf, type Site } from "./sites.ts";
import { ProbedResource } from "./probed-resource.ts";
import { isSpelling, probeSuppression } from "./suppress.ts";
import { probeUpdates, type Precedents } from "./updates.ts";

/** What carries over from type to type. A named function is probed where it is first met, and does the same wherever it is used. */
interface Learnt {
  readonly normalisers: Map<string, readonly Normalisation[]>;
  readonly suppressors: Map<string, Omit<Suppressor, "name">>;
  readonly precedents: Precedents;
}

/** Adds to the declarations what only the provider's answers can show. `settings` is its provider block. */
export async function probe(
  harvest: Harvest,
  provider: Asking,
  settings: Body,
  progress: (done: number) => void,
): Promise<void> {
  const learnt: Learnt = { normalisers: new Map(), suppressors: new Map(), precedents: new Map() };
  const types = [...harvest].filter(([key, { coverage }]) => key !== PROVIDER_KEY && coverage !== "bare");
  for (const [index, [key, type]] of types.entries()) {
    const { mode, type: name } = parseTypeKey(key);
    if (!isGiant(type.body)) await probeLimits(provider, mode, name, type.body);
    if (mode === "managed" && !(await probeResource(new ProbedResource(provider, name, type), settings, learnt)))
      type.coverage = "partly";
    progress((index + 1) / types.length);
  }
  for (const [, { body }] of types) for (const { field } of sitesOf(body)) applyKnown(field, learnt);
}

async function probeResource(subject: ProbedResource, settings: Body, learnt: Learnt): Promise<boolean> {
  if (!(await findBase(subject))) return false;
  await probeCreate(subject, settings);
  if (isGiant(subject.type.body)) return false;
  const hasCode = subject.type.customizesDiff || subject.type.framework;
  const updates = !hasCode || (await subject.canUpdate());
  for (const site of subject.sites) {
    if (site.field.normalise && primitiveOf(site.field) === "string") await learnNormaliser(subject, site, learnt);
    if (site.field.suppress) await learnSuppressor(subject, site, learnt);
    if (site.field.hash?.kind === "custom") site.field.hash = await probeHash(subject, site);
  }
  if (hasCode && updates) await probeUpdates(subject, learnt.precedents);
  return updates && !subject.givenUp;
}

async function learnNormaliser(subject: ProbedResource, site: Site, { normalisers }: Learnt): Promise<void> {
  const name = sharedName(site.field.normalise);
  if (name && normalisers.has(name)) return;
  const kinds = await probeNormalisation(subject, site);
  if (kinds && name) normalisers.set(name, kinds);
  site.field.normalise = { ...site.field.normalise, kinds: kinds ?? ["other"] };
}

async function learnSuppressor(subject: ProbedResource, site: Site, { suppressors }: Learnt): Promise<void> {
  const { field } = site;
  const name = sharedName(field.suppress);
  const known = name ? suppressors.get(name) : undefined;
  const found = known ?? (await probeSuppression(subject, site));
  if (!found) return;
  field.suppress = { ...field.suppress, ...found };
  if (known) return;
  await probeConditions(subject, site);
  // Only a comparison of spellings is sure not to depend on the field. In a set, another spelling is another element.
  const isPlain = !isInSet(site) && (!field.normalise || found.kinds.includes("json"));
  if (name && isPlain && found.kinds.some(isSpelling)) suppressors.set(name, found);
}

function applyKnown(field: Field, { normalisers, suppressors }: Learnt): void {
  const kinds = normalisers.get(sharedName(field.normalise) ?? "");
  if (kinds) field.normalise = { ...field.normalise, kinds };
  if (field.suppress?.kinds.length === 0)
    field.suppress = { ...field.suppress, ...suppressors.get(sharedName(field.suppress) ?? "") };
}

/** A function that a helper made has taken that call's arguments with it, and so is like no other. */
function sharedName(code: { readonly name?: string } | undefined): string | undefined {
  return code?.name?.endsWith("()") ? undefined : code?.name;
}
