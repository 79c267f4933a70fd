import { withLineEndsOf } from "../../base/index.ts";
import { mapTexts, textsOf } from "../../disclose/texts.ts";
import type { Loader, Scenario, StepName } from "../../session/index.ts";
import { opened } from "../simulation.ts";
import type { Keeps } from "./minimise.ts";
import { vocabularyOf } from "./vocabulary.ts";

// Every word that is not Terraform's or a provider's becomes another, the same one everywhere: in names, strings, paths
// and the state. So whatever the configuration joins together from words still equals what the state holds.

/** An escape is matched so that its letters are not taken for the start of a word. */
const WORD =
  /\\(?:u[\da-f]{4}|.)|%[\d.]*[a-z]\b|(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?:\/\d{1,2})?(?![\d.])|[\p{L}\p{N}\p{M}]+/giu;
const ADDRESS = /^(\d+\.\d+)\.\d+\.\d+(\/\d+)?$/;
const NEUTRAL =
  "alder birch cedar daisy elm fern gorse hazel iris juniper kale larch maple nettle oak pine quince rowan sage thyme vetch willow yew".split(
    " ",
  );
/** A finding may depend on a value's hash or its place in an order, which another replacement can give. */
const TRIES = 6;
const STRING_OR_COMMENT =
  /<<-?(\w+)\n[^]*?\n\s*\1\b|"(?:[^"\\\n]|\\.)*"|^[ \t]*(?:#|\/\/).*\n|[ \t]*(?:#|\/\/).*|\/\*[^]*?\*\//gm;

export interface Anonymised {
  readonly scenario: Scenario;
  readonly replaced: number;
  /** The words that had to stay. */
  readonly kept: string[];
}

/** What one replacement covers: a word in any case, a single address, or all networks that begin alike. */
function unitOf(token: string): string | undefined {
  const [, network, mask] = ADDRESS.exec(token) ?? [];
  if (network !== undefined) {
    const isPrivate = /^(?:10|172|192\.168)\b/.test(network);
    return /^(?:0\.0|10\.0|127\.0|255\.255|203\.0)$/.test(network)
      ? undefined
      : isPrivate || (mask && mask !== "/32")
        ? network
        : token.split("/")[0];
  }
  // Small numbers are ports, sizes and versions, and such as `t3` and `1a` are a cloud's.
  return /^[\\%]|^(?:\d{1,5}|0+|123456789012|[a-z]|[a-z]\d[a-z]?|\d[a-z]|\d*x?large|micro|small|medium)$/i.test(token)
    ? undefined
    : token.toLowerCase();
}

/** The `number`th replacement of its form. It is as long as the unit only where a provider may check that. */
function standInFor(unit: string, number: number): string {
  if (/^\d+\.\d+$/.test(unit)) return `10.${number % 256}`;
  if (ADDRESS.test(unit)) return `203.0.113.${number % 256}`;
  if (/^\d+$/.test(unit)) return `1${String(number).padStart(Math.min(unit.length, 20) - 1, "0")}`;
  if (/^[\da-f]{4,128}$/.test(unit) && /\d/.test(unit)) return `a${String(number).padStart(unit.length - 1, "0")}`;
  const round = Math.floor((number - 1) / NEUTRAL.length);
  return NEUTRAL[(number - 1) % NEUTRAL.length]! + (round > 0 ? round + 1 : "");
}

function rewritten(text: string, replacements: ReadonlyMap<string, string>): string {
  return text.replaceAll(WORD, (token) => {
    const unit = unitOf(token);
    const instead = unit === undefined ? undefined : replacements.get(unit);
    if (instead === undefined) return token;
    if (ADDRESS.test(token)) return instead + token.slice(unit!.length);
    if (token === unit) return instead;
    return token === token.toUpperCase() ? instead.toUpperCase() : instead[0]!.toUpperCase() + instead.slice(1);
  });
}

function renamed(scenario: Scenario, rewrite: (text: string) => string): Scenario {
  const byName = (values: Scenario["variables"]): Scenario["variables"] =>
    values && Object.fromEntries(Object.entries(values).map(([name, value]) => [rewrite(name), value]));
  // A state's `private` is Base64, in which no word can be replaced, and no finding needs it.
  const texts = mapTexts(scenario, ({ role }, saved) =>
    rewrite(role === "state" ? saved.replaceAll(/("private": ?")[^"]*/g, "$1") : saved),
  );
  return { ...texts, variables: byName(texts.variables), environment: byName(texts.environment) };
}

function withoutComments(scenario: Scenario): Scenario {
  return mapTexts(scenario, ({ id, text }, saved) => {
    if (!/\.(?:tf|tofu|tfvars|hcl)$/.test(id)) return saved;
    return withLineEndsOf(
      saved,
      text.replaceAll(STRING_OR_COMMENT, (found) => (/^["<]/.test(found) ? found : "")),
    );
  });
}

/** Removes the comments, and replaces all names, ids and strings but those without which the finding is lost. */
export async function anonymise(given: Scenario, name: StepName, keeps: Keeps, loader: Loader): Promise<Anonymised> {
  const bare = withoutComments(given);
  const scenario = (await keeps(bare)) ? bare : given;
  const isVocabulary = vocabularyOf(scenario, await opened(scenario, loader));
  const texts = [
    ...textsOf(renamed(scenario, (text) => text)).map(({ text }) => text),
    ...Object.keys({ ...scenario.variables, ...scenario.environment }),
  ];
  /** Each unit as it is first written. */
  const written = new Map<string, string>();
  const taken = new Set<string>();
  for (const token of texts.flatMap((text) => text.match(WORD) ?? [])) {
    const unit = unitOf(token);
    if (unit !== undefined) taken.add(unit);
    if (unit !== undefined && !written.has(unit) && !isVocabulary(token)) written.set(unit, token);
  }

  const counts = new Map<string, number>();
  const fresh = (unit: string): string => {
    const form = standInFor(unit, 1);
    for (let tried = 0; ; tried++) {
      counts.set(form, (counts.get(form) ?? 0) + 1);
      const candidate = standInFor(unit, counts.get(form)!);
      if (!taken.has(candidate) || tried > 256) return candidate;
    }
  };
  let replacements = new Map<string, string>();
  const kept: string[] = [];
  const proposed = new Map([...written.keys()].map((unit) => [unit, fresh(unit)]));
  const adopts = async (units: readonly string[]): Promise<boolean> => {
    const candidate = new Map([...replacements, ...units.map((unit) => [unit, proposed.get(unit)!] as const)]);
    const rewrite = (text: string): string => rewritten(text, candidate);
    const wanted = { ...name, address: rewrite(name.address), attribute: rewrite(name.attribute) };
    const isKept = await keeps(renamed(scenario, rewrite), wanted);
    if (isKept) replacements = candidate;
    return isKept;
  };
  // All together, then in halves, and so on down to each by itself.
  const attempt = async (units: readonly string[]): Promise<void> => {
    if (units.length === 0 || (await adopts(units))) return;
    if (units.length > 1) {
      await attempt(units.slice(0, units.length >> 1));
      return attempt(units.slice(units.length >> 1));
    }
    for (let tries = 1; tries < TRIES; tries++) {
      proposed.set(units[0]!, fresh(units[0]!));
      if (await adopts(units)) return;
    }
    kept.push(written.get(units[0]!)!);
  };
  await attempt([...written.keys()]);
  return { scenario: renamed(scenario, (text) => rewritten(text, replacements)), replaced: replacements.size, kept };
}
