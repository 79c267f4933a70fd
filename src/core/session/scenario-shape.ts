import * as v from "valibot";
import { USER_SCHEMAS } from "../schema/index.ts";
import type { Scenario } from "./scenario.ts";

// Not `v.record`, which drops keys such as `__proto__` and `constructor`.
const TEXTS = v.custom<Readonly<Record<string, string>>>(
  (input) =>
    typeof input === "object" &&
    input !== null &&
    !Array.isArray(input) &&
    Object.values(input).every((text) => typeof text === "string"),
);

/** Checks a scenario that comes from outside: a link, or a saved draft. */
export const SCENARIO: v.GenericSchema<Scenario> = v.object({
  files: TEXTS,
  variables: v.optional(TEXTS),
  terraform: v.optional(v.string()),
  providers: v.optional(TEXTS),
  standIns: v.optional(TEXTS),
  cloud: v.optional(
    v.object({
      ec2Classic: v.optional(v.boolean()),
      apiOrder: v.optional(v.picklist(["shuffled", "sent", "sorted", "reversed"])),
    }),
  ),
  schemas: v.optional(USER_SCHEMAS),
  reported: v.optional(v.string()),
  plan: v.optional(v.string()),
  workspace: v.optional(v.string()),
  varFiles: v.optional(v.array(v.string())),
  environment: v.optional(TEXTS),
  targets: v.optional(v.array(v.string())),
  replace: v.optional(v.array(v.string())),
  destroy: v.optional(v.boolean()),
  drift: v.optional(v.array(v.object({ address: v.string(), attributes: v.optional(TEXTS) }))),
});
