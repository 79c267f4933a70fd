import type { FindingKind, Layer } from "../../../finding.ts";

/** One way in which a difference can come about. `n` is the attribute's name. */
export interface Explanation {
  readonly kind: FindingKind;
  readonly layer: Layer;
  /** A clause. */
  readonly cause: (n: string) => string;
  /** A clause that is true only if this is the cause, and that the reporter can check. */
  readonly sign: string;
  /** The sign tells it from any rival, so it is given even where this is the second of two. */
  readonly isSignBest?: boolean;
  /** The lines or the code prove it wherever it is named alone. Any other is then only the likely cause. */
  readonly isProven?: boolean;
  readonly advice: (n: string) => string;
}

export function ignoreOr(mend: string): Explanation["advice"] {
  return (n) => `Put ${n} in ignore_changes. The provider can mend it by ${mend}.`;
}

export function asInState(mend: string): Explanation["advice"] {
  return (n) => `Write ${n} as the state has it, or put it in ignore_changes. The provider can mend it by ${mend}.`;
}

export const HAS_VALUE = "the object has the value in the service's own console";
export const OLD_RELEASE = "the earlier release plans nothing from the same state";
