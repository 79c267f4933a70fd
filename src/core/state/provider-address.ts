import { typeOfSource, type Release } from "../releases/index.ts";

export const BUILT_IN_PROVIDER = "terraform.io/builtin/terraform";

/** A provider configuration as states and messages name it. */
export function providerAddress(source: string, alias: string | undefined, release: Release): string {
  const suffix = alias ? `.${alias}` : "";
  if (!release.does("qualifiedProvidersInState")) return `provider.${typeOfSource(source)}${suffix}`;
  return `provider["${release.qualifiedSource(source)}"]${suffix}`;
}
