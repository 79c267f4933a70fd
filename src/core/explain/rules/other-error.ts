import { anyError } from "../errors/general.ts";
import { refusalsOf } from "../errors/refusal.ts";
import { Scene } from "../errors/scene.ts";
import type { Rule } from "../rule.ts";

/** Every simulated error that no rule of a lower rank explains: syntax, declarations, a provider's own checks. */
export const rule: Rule = {
  kind: "other-error",
  rank: 900,
  detect: (inquiry) =>
    refusalsOf(inquiry).map((refusal) => ({
      argument: refusal.argument,
      errors: [refusal.error],
      tell: () => anyError(new Scene(refusal)),
    })),
};
