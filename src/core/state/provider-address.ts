import type { Release } from "../releases/index.ts";

/** The provider's own name, such as `aws`, by which its schemas and its release are known. */
export function providerName(source: string): string {
  return source.slice(source.lastIndexOf("/") + 1);
}

export const BUILT_IN_PROVIDER = "terraform.io/builtin/terraform";

/** A provider configuration as states and messages name it. */
export function providerAddress(source: string, alias: string | undefined, release: Release): string {
  const suffix = alias ? `.${alias}` : "";
  if (!release.does("qualifiedProvidersInState")) return `provider.${providerName(source)}${suffix}`;
  return `provider["${release.qualifiedSource(source)}"]${suffix}`;
}
