import * as v from "valibot";

const KEY = v.union([v.number(), v.string()]);
const MODE = v.picklist(["managed", "data"]);
const NAMES = v.array(v.string());
/** Not a `record`, which would drop the keys that JavaScript gives a meaning to. */
const ANY_OBJECT = v.custom<object>((json) => typeof json === "object" && json !== null && !Array.isArray(json));
const FILE_HEAD = { serial: v.optional(v.number(), 0), lineage: v.optional(v.string()) };

const INSTANCE = v.object({
  index_key: v.nullish(KEY),
  provider: v.optional(v.string()),
  status: v.optional(v.string()),
  deposed: v.optional(v.string()),
  schema_version: v.optional(v.number(), 0),
  attributes: v.nullish(ANY_OBJECT),
  attributes_flat: v.optional(ANY_OBJECT),
  sensitive_attributes: v.nullish(
    v.array(v.array(v.looseObject({ value: v.union([v.string(), v.looseObject({ value: KEY })]) }))),
    [],
  ),
  dependencies: v.nullish(NAMES, []),
  create_before_destroy: v.optional(v.boolean()),
});

/** terraform.tfstate from 0.12. */
export const STATE = v.object({
  ...FILE_HEAD,
  terraform_version: v.nullish(v.string()),
  outputs: v.nullish(ANY_OBJECT),
  resources: v.nullish(
    v.array(
      v.object({
        module: v.optional(v.string()),
        mode: MODE,
        type: v.string(),
        name: v.string(),
        provider: v.optional(v.string()),
        instances: v.nullish(v.array(INSTANCE), []),
      }),
    ),
    [],
  ),
});

const OLD_OBJECT = v.object({
  id: v.string(),
  attributes: v.nullish(ANY_OBJECT),
  meta: v.nullish(v.object({ schema_version: v.optional(KEY) })),
  tainted: v.optional(v.boolean()),
});

const OLD_RESOURCE = v.object({
  provider: v.optional(v.string()),
  depends_on: v.nullish(NAMES, []),
  primary: v.nullable(OLD_OBJECT),
  deposed: v.nullish(v.array(OLD_OBJECT), []),
});

/** terraform.tfstate up to 0.11. */
export const OLD_STATE = v.object({
  ...FILE_HEAD,
  modules: v.array(
    v.object({
      path: NAMES,
      outputs: v.nullish(ANY_OBJECT),
      resources: v.optional(v.record(v.string(), OLD_RESOURCE), {}),
    }),
  ),
});

const SHOWN_RESOURCE = v.object({
  mode: MODE,
  type: v.string(),
  name: v.string(),
  index: v.optional(KEY),
  provider_name: v.optional(v.string()),
  schema_version: v.optional(v.number()),
  values: v.nullish(ANY_OBJECT),
  sensitive_values: v.optional(v.unknown()),
  depends_on: v.optional(NAMES),
  tainted: v.optional(v.boolean()),
  deposed_key: v.optional(v.string()),
});

export interface ShownModule {
  readonly address?: string;
  readonly resources?: readonly v.InferOutput<typeof SHOWN_RESOURCE>[];
  readonly child_modules?: readonly ShownModule[];
}

const SHOWN_MODULE: v.GenericSchema<ShownModule> = v.object({
  address: v.optional(v.string()),
  resources: v.optional(v.array(SHOWN_RESOURCE)),
  child_modules: v.optional(v.array(v.lazy(() => SHOWN_MODULE))),
});

/** `terraform show -json` of a state. */
export const SHOWN = v.object({
  values: v.optional(v.object({ outputs: v.optional(ANY_OBJECT), root_module: v.optional(SHOWN_MODULE, {}) }), {}),
});

/** The properties of a JSON object; none for any other JSON. */
export function entriesOf(json: unknown): [string, unknown][] {
  return v.is(ANY_OBJECT, json) ? Object.entries(json) : [];
}
