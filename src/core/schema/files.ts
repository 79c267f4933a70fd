import CRC32 from "crc-32";
import type { Mode } from "./block.ts";

/**
 * The harvested providers, and how many files each one's types are spread over. A type's file follows from its name
 * alone, so the catalog and the types of a configuration load in one round trip.
 */
const FILE_COUNTS = new Map([
  ["aws", 384],
  ["azurerm", 128],
  ["google", 128],
  ["kubernetes", 8],
  ["local", 1],
  ["null", 1],
  ["random", 1],
  ["time", 1],
  ["tls", 1],
]);

export const CATALOG_FILE = "catalog.json";

export const HARVESTED_PROVIDERS: readonly string[] = [...FILE_COUNTS.keys()];

export interface TypeName {
  /** The provider's own name, such as `aws`, whatever the configuration calls it. */
  readonly provider: string;
  readonly mode: Mode;
  readonly type: string;
}

/** Every file that a provider's types can fall in. Each exists, so a misspelt type is no failed request. */
export function typeFiles(provider: string): string[] {
  return Array.from({ length: FILE_COUNTS.get(provider) ?? 0 }, (_, index) => `${provider}/${index}.json`);
}

/** Holds the resource and the data source of that name, in every release. */
export function typeFile(provider: string, type: string): string {
  return `${provider}/${(CRC32.str(type) >>> 0) % (FILE_COUNTS.get(provider) ?? 1)}.json`;
}

export function providerFile(provider: string): string {
  return `${provider}/provider.json`;
}

export function namesFile(provider: string): string {
  return `${provider}/names.json`;
}

export function changesFile(provider: string): string {
  return `${provider}/changes.json`;
}

/** The paths under public/schemas that planning these types, and reading these providers' blocks, needs. */
export function schemaFiles(types: readonly TypeName[], providers: readonly string[] = []): string[] {
  const known = types.filter(({ provider }) => FILE_COUNTS.has(provider));
  const configured = [...providers, ...known.map(({ provider }) => provider)].filter((name) => FILE_COUNTS.has(name));
  const paths = [...configured.map(providerFile), ...known.map(({ provider, type }) => typeFile(provider, type))];
  return [CATALOG_FILE, ...new Set(paths)];
}
