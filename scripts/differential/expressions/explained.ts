import type { Release } from "../../../src/core/releases/index.ts";
import { CRASH } from "./real.ts";

export interface Difference {
  readonly expression: string;
  readonly real: string;
  readonly simulated: string;
  readonly release: Release;
}

/** An answer without the types that it names, which only its unknown, null and empty parts depend on. */
function withoutTypes(answer: string): string {
  const shorter = answer.replaceAll(/\b(?:list|set|map|tuple|object)\([^()]*\)/g, "");
  return shorter === answer
    ? answer.replaceAll(/\b(unknown|null) (?:any|string|number|bool)?/g, "$1")
    : withoutTypes(shorter);
}

/** The differences that are understood and left as they are. docs/language.md says more of each. */
const EXPLAINED: readonly (readonly [string, (difference: Difference) => boolean])[] = [
  ["Terraform crashed", ({ real }) => real === CRASH],
  ["negative zero", ({ real, simulated }) => real.replaceAll(/-0(?![.\d]*[1-9])/g, "0") === simulated],
  [
    "an unknown without a type stays sensitive through templatefile",
    ({ expression, real, simulated }) =>
      expression.includes("templatefile(") && real === "unknown any" && simulated === `sensitive ${real}`,
  ],
  [
    "an older release gives an unknown, null or empty value another type",
    ({ real, simulated, release }) =>
      !release.does("unknownResultsKeepMarks") && withoutTypes(real) === withoutTypes(simulated),
  ],
];

export function explanationOf(difference: Difference): string | undefined {
  return EXPLAINED.find(([, applies]) => applies(difference))?.[0];
}
