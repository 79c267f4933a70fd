import type { Rulebook } from "../rulebook.ts";
import { stepThrough } from "../stepper/step-through.ts";

/** For stepping through an expression. */
export const rulebook: Rulebook = { rules: [], stepThrough };
