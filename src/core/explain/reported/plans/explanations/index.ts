import { OF_CONFIGURATION } from "./configuration.ts";
import { OF_HIDDEN_VALUES } from "./hidden.ts";
import { OF_READING_BACK } from "./read-back.ts";
import { OF_SERVICE } from "./service.ts";

export type { Explanation } from "./explanation.ts";

export const EXPLANATIONS = { ...OF_CONFIGURATION, ...OF_READING_BACK, ...OF_SERVICE, ...OF_HIDDEN_VALUES };

export type ExplanationName = keyof typeof EXPLANATIONS;
