import * as v from "valibot";
import { USER_SCHEMAS } from "../schema/index.ts";
import type { Scenario } from "./scenario.ts";

// Not `v.record`, which drops keys such as `__proto__` and `constructor`.
function recordOf<Item>(item: v.GenericSchema<Item>): v.GenericSchema<Readonly<Record<string, Item>>> {
  return v.custom(
    (input) =>
      typeof input === "object" &&
      input !== null &&
      !Array.isArray(input) &&
      Object.values(input).every((each) => v.is(item, each)),
  );
}

const TEXTS = recordOf(v.string());
const HEX = v.optional(v.pipe(v.string(), v.regex(/^(?:[\da-f]{2}){16,64}$/)));
const FILE_FACTS = v.object({
  md5: HEX,
  sha1: HEX,
  sha256: HEX,
  sha512: HEX,
  base64: v.optional(v.string()),
  notText: v.optional(v.boolean()),
});

/** Checks a scenario that comes from outside: a link, or a saved draft. */
export const SCENARIO: v.GenericSchema<Scenario> = v.object({
  files: TEXTS,
  fileFacts: v.optional(recordOf(FILE_FACTS)),
  outside: v.optional(v.array(v.string())),
  variables: v.optional(TEXTS),
  terraform: v.optional(v.string()),
  providers: v.optional(TEXTS),
  standIns: v.optional(TEXTS),
  cloud: v.optional(
    v.object({
      ec2Classic: v.optional(v.boolean()),
      acceptsAnyValue: v.optional(v.boolean()),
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
