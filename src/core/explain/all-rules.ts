import type { Rule } from "./rule.ts";
import * as registry from "./rules/registry.ts";

/** Every rule. A bundle that does not use this list holds only the rules that it imports. */
export const RULES: readonly Rule[] = /* @__PURE__ */ Object.values(registry);
