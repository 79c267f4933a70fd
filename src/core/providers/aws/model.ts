import type { FieldRules, Model } from "../model.ts";
import { ANSWERS } from "./answers.ts";
import { COMPUTE, COMPUTE_FUNCTIONS } from "./compute.ts";
import { inventForAws } from "./names.ts";
import { NETWORK, NETWORK_FUNCTIONS } from "./network.ts";
import { REGION } from "./region.ts";
import { STORAGE, STORAGE_FUNCTIONS } from "./storage.ts";
import { TAGS } from "./tags.ts";

/** It hides only the count, so a field of the block that differs from its default still shows. */
const MISSING_BLOCK: FieldRules = { suppress: (old, next) => old === "1" && next === "0" };

export const AWS: Model = {
  wordingFrom: { terse: "3.1.0", titled: "3.48.0", quoted: "5.16.0", short: "5.60.0" },
  fallbacks: { region: "us-east-1" },
  functions: {
    suppressMissingOptionalConfigurationBlock: MISSING_BLOCK,
    SuppressMissingOptionalConfigurationBlock: MISSING_BLOCK,
    ...NETWORK_FUNCTIONS,
    ...COMPUTE_FUNCTIONS,
    ...STORAGE_FUNCTIONS,
  },
  entries: [REGION, ...TAGS, ...ANSWERS, ...COMPUTE, ...NETWORK, ...STORAGE],
  invent: inventForAws,
};
