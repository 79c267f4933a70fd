import type { FindingKind, Suspect } from "./finding.ts";
import type { Inquiry } from "./inquiry.ts";

/** All that whyplan knows of one kind. `rules/KIND.ts` exports it as `rule`, and `rules/registry.ts` lists it. */
export interface Rule {
  readonly kind: FindingKind;
  /**
   * Findings that show as errors come first, and then those of a lower rank. What destroys or loses something ranks
   * before what only reads oddly, and a cause before its effect.
   */
  readonly rank: number;
  /** Where it happens. Each suspect tells its own words, steps and fixes, if it is asked to. */
  detect(inquiry: Inquiry): Suspect[];
}
