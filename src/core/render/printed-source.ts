import type { Release } from "../releases/index.ts";

/** A provider as JSON plans and logs name it. */
export function printedSource(source: string, release: Release): string {
  return release.does("jsonPlanHasSources") ? release.qualifiedSource(source) : source.split("/").at(-1)!;
}
