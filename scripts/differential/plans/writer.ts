import type { Release } from "../../../src/core/releases/index.ts";
import type { Genes } from "./genes.ts";

/** Writes one side of a pair. Everything that it declares has a name that begins with `name`. */
export type Writer = (name: string, genes: Genes, release: Release) => string;

/** A line that is `false` or empty is left out. */
export function block(header: string, lines: readonly (string | false)[]): string {
  const body = lines.filter((line): line is string => Boolean(line)).flatMap((line) => line.split("\n"));
  return `${header} {\n${body.map((line) => `  ${line}\n`).join("")}}`;
}
