import type { Model } from "../model.ts";
import { LEX } from "./lex.ts";
import { LIFECYCLE_RULES } from "./lifecycle-rules.ts";
import { QUEUES } from "./queues.ts";
import { SCALING, SCALING_FUNCTIONS } from "./scaling.ts";

export const MODEL: Model = { functions: SCALING_FUNCTIONS, entries: [LEX, LIFECYCLE_RULES, ...QUEUES, ...SCALING] };
