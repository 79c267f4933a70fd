import type { Suppressor } from "../../core/harvest.ts";
import type { Body, Data } from "../plugin/data.ts";
import { fullSample, sample } from "./samples.ts";
import { pathOf, type Site } from "./sites.ts";
import type { ProbedResource } from "./probed-resource.ts";
import { every, isLeftOut, isSpelling } from "./suppress.ts";

/** More values than this are names of things, not modes. */
const MOST_CHOICES = 12;

function choicesOf({ field }: Site): readonly (string | boolean)[] {
  if (field.shape === "bool") return [false, true];
  return field.shape === "string" && field.allowed && field.allowed.length <= MOST_CHOICES
    ? field.allowed.filter(Boolean)
    : [];
}

/** A suppressor that compares no spellings often looks at the value itself, or at a mode that another argument sets. */
export async function probeConditions(subject: ProbedResource, site: Site): Promise<void> {
  const { field } = site;
  const suppress = field.suppress!;
  if (suppress.kinds.some(isSpelling)) return;
  const choices = field.shape === "string" ? choicesOf(site) : [];
  const asUnset = await those(choices, (choice) => isLeftOut(subject, site, choice, subject.base));
  if (asUnset.length > 0 && asUnset.length < choices.length) {
    field.suppress = {
      ...suppress,
      kinds: suppress.kinds.filter((kind) => kind !== "create" && kind !== "unset"),
      asUnset: asUnset.map(String),
    };
    return;
  }
  // A block that is hidden only when it is removed or empty is one that the API reports unasked.
  const when =
    field.body && suppress.kinds.length > 0 && !suppress.kinds.includes("create")
      ? undefined
      : await findMode(subject, site);
  if (!when) return;
  field.filled = undefined;
  field.suppress = { ...suppress, kinds: [], when };
}

async function findMode(subject: ProbedResource, site: Site): Promise<Suppressor["when"]> {
  const beside = (other: Site) => other.parents.at(-1) === site.parents.at(-1);
  // With all suppressible neighbours written, each of them asks the same questions, which are answered once.
  const written = subject.sites
    .filter((other) => beside(other) && other.field.suppress && !other.field.body === !site.field.body)
    .reduce((config, other) => subject.with(other, sample(other.field, 1), config), subject.base);
  const leftOut = (config: Body) => isLeftOut(subject, site, fullSample(site.field), config);
  for (const mode of subject.sites.filter((other) => other !== site && (other.parents.length === 0 || beside(other)))) {
    const under = (choice: Data | undefined) => leftOut(subject.with(mode, choice, written));
    const choices = choicesOf(mode);
    // A flag that is false is most often as good as unset.
    const changed =
      mode.field.shape === "bool" && !(mode.field.name in written) && !mode.field.required
        ? [mode.field.default !== true]
        : choices;
    const plain = await leftOut(written);
    if (plain === undefined || (await every(changed, async (choice) => (await under(choice)) !== !plain))) continue;
    return {
      argument: pathOf(mode),
      values: await those(choices, under),
      unset: !mode.field.required && (await under(undefined)) === true,
    };
  }
  const given = subject.sites.filter(
    (other) =>
      other !== site && other.parents.length === 0 && !other.field.required && other.field.name in subject.base,
  );
  for (const mode of (await leftOut(written)) ? given : []) {
    if ((await leftOut(subject.with(mode, undefined, written))) === false)
      return { argument: pathOf(mode), values: [], unset: false, set: true };
  }
  return undefined;
}

async function those<Item>(
  items: readonly Item[],
  test: (item: Item) => Promise<boolean | undefined>,
): Promise<Item[]> {
  const kept: Item[] = [];
  for (const item of items) if (await test(item)) kept.push(item);
  return kept;
}
