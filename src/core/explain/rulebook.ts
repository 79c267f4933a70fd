import type { findCauses } from "./causes/find-causes.ts";
import type { saidIn } from "./reported/said.ts";
import type { Rule } from "./rule.ts";
import type { stepThrough } from "./stepper/step-through.ts";
import type { whyStory } from "./stories/why.ts";
import type * as telling from "./tell.ts";

/** The code that a session explains with. It is passed in, so that an embed can load only a part of it. */
export interface Rulebook {
  readonly rules: readonly Rule[];
  /** Rules for printed output and a reporter's words. Each gives findings of several kinds. */
  readonly forText?: readonly Rule[];
  readonly saidIn?: typeof saidIn;
  /** Without it there are no causes. */
  readonly findCauses?: typeof findCauses;
  /** Without it no line of a plan has a story. */
  readonly whyStory?: typeof whyStory;
  /** Without it, sets, blocks, conversions and apply have no stories unless they are findings. */
  readonly telling?: typeof telling;
  readonly stepThrough?: typeof stepThrough;
}
