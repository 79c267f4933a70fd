import * as v from "valibot";
import { cleanText, type Files } from "../base/index.ts";
import { parseConstraints, satisfies } from "../releases/index.ts";
import { isRegistrySource, joinFolders } from "./folders.ts";

/** Where `terraform init` writes down the modules that it has installed. */
export const MODULE_MANIFEST = ".terraform/modules/modules.json";

const RECORD = v.object({ Key: v.string(), Source: v.string(), Version: v.optional(v.string()), Dir: v.string() });
const MANIFEST = v.pipe(v.string(), v.parseJson(), v.object({ Modules: v.array(RECORD) }));

export interface InstalledModule {
  readonly source: string;
  readonly version?: string;
  readonly folder: string;
}

/** By the names of the calls that lead to each, joined with dots. Undefined without a readable manifest. */
export function installedModules(files: Files): Map<string, InstalledModule> | undefined {
  const manifest = v.safeParse(MANIFEST, cleanText(files.get(MODULE_MANIFEST) ?? ""));
  if (!manifest.success) return undefined;
  return new Map(
    manifest.output.Modules.map(({ Key, Source, Version, Dir }) => [
      Key,
      { source: Source, version: Version, folder: joinFolders(".", Dir) },
    ]),
  );
}

/** False if the call now asks for another package or release, which `terraform init` would have to fetch. */
export function isCurrent(installed: InstalledModule, source: string, constraint: string | undefined): boolean {
  if (packageOf(installed.source) !== packageOf(source)) return false;
  return !constraint || !installed.version || satisfies(installed.version, parseConstraints(constraint) ?? []);
}

/** The manifest spells a source out: `github.com/a/b` is there as `git::https://github.com/a/b.git`. */
function packageOf(source: string): string {
  if (isRegistrySource(source)) return source.replace(/^registry\.(?:terraform\.io|opentofu\.org)\//, "").toLowerCase();
  return source
    .replace(/^(?:\w+::)?(?:\w+:\/\/)?(?:\w+@)?/, "")
    .replace(/\.git\b/, "")
    .replaceAll(/[:/]+/g, "/");
}
