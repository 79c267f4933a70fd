import { CRASH } from "./real.ts";

export interface Difference {
  readonly expression: string;
  readonly real: string;
  readonly simulated: string;
}

/** The differences that are understood and left as they are. docs/language.md gives the reasons. */
const EXPLAINED: readonly (readonly [string, (difference: Difference) => boolean])[] = [
  ["Terraform has a negative zero", ({ real, simulated }) => real.replaceAll(/-0(?![.\d]*[1-9])/g, "0") === simulated],
  ["Terraform crashed", ({ real }) => real === CRASH],
];

export function explanationOf(difference: Difference): string | undefined {
  return EXPLAINED.find(([, applies]) => applies(difference))?.[0];
}
