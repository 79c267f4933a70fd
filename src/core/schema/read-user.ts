import * as v from "valibot";
import { cleanText } from "../base/index.ts";
import type { Json } from "./format.ts";
import type { UserAttribute, UserBlock, UserSchemas } from "./user.ts";

const flag = v.optional(v.boolean());
const count = v.optional(v.number());
const named = <Item extends v.GenericSchema>(item: Item) => v.optional(v.record(v.string(), item));
const nesting = {
  nesting_mode: v.picklist(["single", "group", "list", "set", "map"]),
  min_items: count,
  max_items: count,
  forcesReplacement: flag,
};

const type: v.GenericSchema<Json> = v.lazy(() =>
  v.union([
    v.picklist(["string", "number", "bool", "dynamic"]),
    v.tuple([v.picklist(["list", "set", "map"]), type]),
    v.tuple([v.literal("object"), v.record(v.string(), type)]),
    v.tuple([v.literal("tuple"), v.array(type)]),
  ]),
);

const attribute: v.GenericSchema<UserAttribute> = v.object({
  type: v.optional(type),
  nested_type: v.optional(v.object({ ...nesting, attributes: named(v.lazy(() => attribute)) })),
  required: flag,
  optional: flag,
  computed: flag,
  sensitive: flag,
  write_only: flag,
  deprecated: flag,
  forcesReplacement: flag,
});

const block: v.GenericSchema<UserBlock> = v.object({
  attributes: named(attribute),
  block_types: named(v.object({ ...nesting, block: v.lazy(() => block) })),
});

const resource = v.object({ version: count, block });

/** Checks the shape, and drops descriptions and whatever else planning does not read. */
export const USER_SCHEMAS: v.GenericSchema<UserSchemas> = v.object({
  provider_schemas: v.record(
    v.string(),
    v.object({
      provider: v.optional(resource),
      resource_schemas: named(resource),
      data_source_schemas: named(resource),
    }),
  ),
});

/** Reads the output of `terraform providers schema -json`. */
export function readUserSchemas(text: string): { readonly schemas: UserSchemas } | { readonly problem: string } {
  const refusal = "This is not the output of `terraform providers schema -json`";
  try {
    const result = v.safeParse(USER_SCHEMAS, JSON.parse(cleanText(text)), { abortEarly: true });
    if (result.success) return { schemas: result.output };
    return {
      problem: `${refusal}: ${v.getDotPath(result.issues[0]) ?? "the top level"} is missing or has another form.`,
    };
  } catch (cause) {
    return { problem: `${refusal}: ${cause instanceof SyntaxError ? "it is not JSON" : "it is nested too deeply"}.` };
  }
}
