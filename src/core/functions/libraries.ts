import type { Family } from "./builtin.ts";

interface Library {
  readonly functions: readonly string[];
  readonly load: () => Promise<{ readonly FUNCTIONS: Family }>;
}

function library(names: string, load: Library["load"]): Library {
  return { functions: names.trim().split(/\s+/), load };
}

/** The families that are bulky or seldom used. Each is loaded only when a text calls one of its functions. */
const LIBRARIES = {
  charset: library("textencodebase64 textdecodebase64", () => import("./optional/charset.ts")),
  csv: library("csvdecode", () => import("./optional/csv.ts")),
  file: library(
    "file filebase64 fileexists templatefile templatestring abspath basename dirname pathexpand",
    () => import("./optional/file.ts"),
  ),
  fileset: library("fileset", () => import("./optional/fileset.ts")),
  gzip: library("base64gzip base64gunzip", () => import("./optional/gzip.ts")),
  hash: library(
    `md5 sha1 sha256 sha512 base64sha256 base64sha512 uuid uuidv5 bcrypt rsadecrypt
     filemd5 filesha1 filesha256 filesha512 filebase64sha256 filebase64sha512`,
    () => import("./optional/hash.ts"),
  ),
  legacy: library("list map defaults", () => import("./optional/legacy.ts")),
  manifests: library(
    `provider::kubernetes::manifest_decode provider::kubernetes::manifest_decode_multi
     provider::kubernetes::manifest_encode`,
    () => import("./optional/provider-manifests.ts"),
  ),
  network: library("cidrhost cidrnetmask cidrsubnet cidrsubnets cidrcontains", () => import("./optional/network.ts")),
  provider: library(
    `provider::terraform::encode_expr provider::terraform::encode_tfvars provider::terraform::decode_tfvars
     provider::aws::arn_build provider::aws::arn_parse provider::aws::trim_iam_role_path
     provider::azurerm::normalise_resource_id provider::azurerm::parse_resource_id provider::local::direxists
     provider::google::location_from_id provider::google::name_from_id provider::google::project_from_id
     provider::google::region_from_id provider::google::region_from_zone provider::google::zone_from_id
     provider::time::duration_parse provider::time::rfc3339_parse provider::time::unix_timestamp_parse`,
    () => import("./optional/provider.ts"),
  ),
  regex: library("regex regexall", () => import("./optional/regex.ts")),
  time: library("formatdate timeadd timecmp timestamp plantimestamp", () => import("./optional/time.ts")),
  yaml: library("yamldecode", () => import("./optional/yaml.ts")),
  yamlencode: library("yamlencode", () => import("./optional/yamlencode.ts")),
};

export type LibraryName = keyof typeof LIBRARIES;
export type Libraries = ReadonlyMap<LibraryName, Family>;

export const ALL_LIBRARIES = Object.keys(LIBRARIES) as readonly LibraryName[];

export const LIBRARY_OF: ReadonlyMap<string, LibraryName> = new Map(
  ALL_LIBRARIES.flatMap((name) => LIBRARIES[name].functions.map((each) => [each, name] as const)),
);

/** A word before a parenthesis, whatever space or comment lies between. Words are many, so it looks back from the parenthesis. */
const CALL = /(?:\(|\/\*)(?<=\b((?:provider::[\w-]+::)?[a-z]\w*)\s*(?:\(|\/\*))/g;

const QUOTED = String.raw`"(?:[^"\\$%]|\$\{[\w.]+\})*"`;
/** Arguments of `replace` whose search text is plainly no pattern, as in `(lower(var.name), "_", "-")`. */
const WITHOUT_PATTERN = new RegExp(
  String.raw`^\((?:[\w.\s]|${QUOTED}|[(\[](?:[\w.\s,]|${QUOTED})*[)\]])+,\s*"(?:[^"\\$%/][^"\\$%]*|/)?"\s*,`,
);

/** What any text may need: a configuration, a template or a console line. It may name too many, but never too few. */
export function librariesNeeded(text: string): LibraryName[] {
  const needed = new Set<LibraryName>();
  // In a string, a call may follow an escaped line end, as in "a,\nreplace(".
  for (const { 1: name, index, input } of text.replaceAll(/\\[nrt]/g, " ").matchAll(CALL)) {
    if (name === "replace" && !WITHOUT_PATTERN.test(input.slice(index, index + 200))) needed.add("regex");
    // A module may know a provider by any name.
    const [, ofProvider] = /(::\w+)$/.exec(name!) ?? [];
    const found = ofProvider ? [...LIBRARY_OF].find(([own]) => own.endsWith(ofProvider))?.[1] : LIBRARY_OF.get(name!);
    if (found) needed.add(found);
  }
  return [...needed];
}

export async function loadLibraries(names: Iterable<LibraryName>): Promise<Libraries> {
  const loading = Array.from(new Set(names), async (name) => [name, (await LIBRARIES[name].load()).FUNCTIONS] as const);
  return new Map(await Promise.all(loading));
}
