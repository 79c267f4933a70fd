import type { Model } from "../model.ts";
import { ACCOUNTS } from "./accounts.ts";
import { LIFECYCLE_RULES } from "./lifecycle-rules.ts";
import { QUEUES } from "./queues.ts";
import { SCALING } from "./scaling.ts";

export const MODEL: Model = { entries: [...ACCOUNTS, LIFECYCLE_RULES, ...QUEUES, SCALING] };
