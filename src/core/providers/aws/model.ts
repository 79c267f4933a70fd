import type { Model } from "../model.ts";
import { REGION } from "./region.ts";
import { TAGS } from "./tags.ts";

export const AWS: Model = {
  wordingFrom: { terse: "3.1.0", titled: "3.48.0", quoted: "5.16.0" },
  fallbacks: { region: "us-east-1" },
  entries: [...REGION, ...TAGS],
};
