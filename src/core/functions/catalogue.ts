import { manifestOf, Release, type BehaviourName } from "../releases/index.ts";
import { DYNAMIC } from "../values/index.ts";
import { cannotSimulate, param, type Builtin } from "./builtin.ts";
import { CONVERSIONS, EVALUATED } from "./families/conversion.ts";
import { ENCODINGS } from "./families/encoding.ts";
import { FORMATTING } from "./families/format.ts";
import { JSON_FUNCTIONS } from "./families/json.ts";
import { NUMBERS } from "./families/number.ts";
import { RECORDS } from "./families/record.ts";
import { SEARCHES } from "./families/search.ts";
import { SEQUENCES } from "./families/sequence.ts";
import { SETS } from "./families/set.ts";
import { STRINGS } from "./families/string.ts";
import type { Host } from "./host.ts";
import { LIBRARY_OF } from "./libraries.ts";

const FAMILIES = [
  CONVERSIONS,
  ENCODINGS,
  EVALUATED,
  FORMATTING,
  JSON_FUNCTIONS,
  NUMBERS,
  RECORDS,
  SEARCHES,
  SEQUENCES,
  SETS,
  STRINGS,
];
const ALWAYS_LOADED = new Map(FAMILIES.flatMap((family) => Object.entries(family)));

/** The functions that only some releases have, under the row of the release table that says which. */
const NOT_IN_EVERY_RELEASE = {
  hasRangeAndYaml: "range uuidv5 yamldecode yamlencode",
  hasAbspath: "abspath",
  hasRegex: "regex regexall",
  hasFileset: "fileset",
  hasCidrsubnets: "cidrsubnets parseint",
  hasTrim: "trim trimprefix trimsuffix",
  hasTry: "try can",
  hasSetsubtract: "setsubtract",
  hasSum: "sum",
  hasAlltrue: "alltrue anytrue textdecodebase64 textencodebase64",
  hasDefaults: "defaults",
  hasSensitive: "one sensitive nonsensitive",
  hasStartswith: "startswith endswith timecmp",
  hasStrcontains: "strcontains plantimestamp",
  hasIssensitive: "issensitive",
  hasTemplatestring: "templatestring",
  hasEphemeralasnull: "ephemeralasnull",
  hasConvert: "convert",
  hasCidrcontains: "cidrcontains base64gunzip urldecode",
  hasTfvarsFunctions:
    "provider::terraform::encode_expr provider::terraform::encode_tfvars provider::terraform::decode_tfvars",
  functionNamespaces: [...LIBRARY_OF.keys()].filter((name) => /^provider::(?!terraform::)/.test(name)).join(" "),
} satisfies Partial<Record<BehaviourName, string>>;

const ROW_OF = new Map(
  Object.entries(NOT_IN_EVERY_RELEASE).flatMap(([row, names]) =>
    names.split(" ").map((name) => [name, row as BehaviourName] as const),
  ),
);

function isInRelease(name: string, release: Release): boolean {
  const row = ROW_OF.get(name);
  return !row || Boolean(release.does(row));
}

/** The release of Terraform that brought a function, unless every release from 0.12.0 has it, or the newest lacks it. */
export function releaseThatAdded(name: string): string | undefined {
  const row = ROW_OF.get(name);
  const era = row && new Release().era(row);
  return era?.value ? era.from : undefined;
}

/** The functions of a release from 0.12 on, in alphabetical order. */
export function functionNames(release: Release): string[] {
  return [...ALWAYS_LOADED.keys(), ...LIBRARY_OF.keys()].filter((name) => isInRelease(name, release)).toSorted();
}

/** The function whether or not the host's release has it; undefined if there is none, or its library is not loaded. */
export function definitionOf(name: string, { libraries, release }: Host): Builtin | undefined {
  const library = LIBRARY_OF.get(name);
  const entry = library ? libraries.get(library)?.[name] : ALWAYS_LOADED.get(name);
  return typeof entry === "function" ? entry(release) : entry;
}

/** The function as the host's release has it; undefined if it has none of that name. */
export function findFunction(name: string, host: Host): Builtin | undefined {
  if (!isInRelease(name, host.release)) return undefined;
  const definition = definitionOf(name, host);
  if (definition) return definition;
  if (LIBRARY_OF.has(name))
    return unavailable(`whyplan did not load ${name}, because no text of the scenario calls it in plain sight.`);
  const provider = /^provider::(?!terraform::)([^:]+)::[^:]+$/.exec(name)?.[1];
  const ofOtherProvider = provider !== undefined && !manifestOf(provider);
  return ofOtherProvider ? unavailable(`${name} runs inside its provider, and whyplan has no model of it.`) : undefined;
}

function unavailable(sentence: string): Builtin {
  const rest = param("arguments", DYNAMIC, "null", "unknown", "untyped");
  return { params: [], rest, returns: DYNAMIC, run: () => cannotSimulate(sentence) };
}
