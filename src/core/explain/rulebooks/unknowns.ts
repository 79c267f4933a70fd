import type { Rulebook } from "../rulebook.ts";
import { rule as sensitiveSpreads } from "../rules/sensitive-spreads.ts";
import { rule as unknownCount } from "../rules/unknown-count.ts";
import { rule as unknownDynamicBlock } from "../rules/unknown-dynamic-block.ts";

/** For repetition over what is unknown, and for sensitive marks. */
export const rulebook: Rulebook = { rules: [sensitiveSpreads, unknownCount, unknownDynamicBlock] };
