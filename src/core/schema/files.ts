import CRC32 from "crc-32";
import { manifestOf } from "../releases/index.ts";
import type { SchemaMode } from "./block.ts";

export const CATALOG_FILE = "catalog.json";

export { HARVESTED_PROVIDERS } from "../releases/index.ts";

export interface TypeName {
  /** What `providerName` gives, such as `aws`, whatever the configuration calls it. */
  readonly provider: string;
  readonly mode: SchemaMode;
  readonly type: string;
}

/** An edition, such as google-beta, has no files of its own. */
function fileOf(provider: string, name: string | number): string {
  return `${manifestOf(provider)?.name ?? provider}/${name}.json`;
}

/** Every file that a provider's types can fall in. Each exists, so a misspelt type is no failed request. */
export function typeFiles(provider: string): string[] {
  return Array.from({ length: manifestOf(provider)?.files ?? 0 }, (_, index) => fileOf(provider, index));
}

/**
 * Holds the types of that name, in every mode and release. It follows from the name alone, so the catalog and the
 * types of a configuration load in one round trip.
 */
export function typeFile(provider: string, type: string): string {
  return fileOf(provider, (CRC32.str(type) >>> 0) % (manifestOf(provider)?.files ?? 1));
}

export function providerFile(provider: string): string {
  return fileOf(provider, "provider");
}

export function namesFile(provider: string): string {
  return fileOf(provider, "names");
}

export function changesFile(provider: string): string {
  return fileOf(provider, "changes");
}

/** The paths under public/schemas that planning these types, and reading these providers' blocks, needs. */
export function schemaFiles(types: readonly TypeName[], providers: readonly string[] = []): string[] {
  const known = types.filter(({ provider }) => manifestOf(provider));
  const configured = [...providers, ...known.map(({ provider }) => provider)].filter(manifestOf);
  const paths = [...configured.map(providerFile), ...known.map(({ provider, type }) => typeFile(provider, type))];
  return [CATALOG_FILE, ...new Set(paths)];
}
