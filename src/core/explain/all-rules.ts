import type { Rule } from "./rule.ts";
import * as registry from "./rules/registry.ts";

/** Every rule, by rank. */
export const RULES: readonly Rule[] = Object.values(registry).toSorted((a, b) => a.rank - b.rank);
