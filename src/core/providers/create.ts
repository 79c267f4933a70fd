import type { Release } from "../releases/index.ts";
import { EMPTY_BLOCK, typeKey, type SchemaMode, type ResourceSchema, type Schemas } from "../schema/index.ts";
import type { Value } from "../values/index.ts";
import { NOTHING } from "./access.ts";
import { applyChange } from "./apply/apply.ts";
import { readLocally } from "./apply/read.ts";
import { builtInProvider } from "./built-in.ts";
import { planFramework } from "./framework/plan.ts";
import { flatResource } from "./legacy/flat.ts";
import { planLegacy } from "./legacy/plan.ts";
import { entriesFor, NEWEST, type Resource, type Setup } from "./model.ts";
import { modelOf, type ProviderParts } from "./models.ts";
import type { CloudSettings, Provider } from "./provider.ts";
import { validateConfig } from "./validate/validate.ts";

export interface ProviderOptions {
  /** The short name, such as `aws`. The one called `terraform` is built in. */
  readonly name: string;
  /** Without one, the newest. */
  readonly release?: string | undefined;
  readonly schemas: Schemas;
  /** The provider block's object, without marks. */
  readonly config?: Value | undefined;
  /** Those that `providerPartsNeeded` names for the types in use. */
  readonly providerParts: ProviderParts;
  readonly cloud: CloudSettings;
  readonly terraform: Release;
}

export function createProvider({
  name,
  release,
  schemas,
  config = NOTHING,
  providerParts,
  cloud,
  terraform,
}: ProviderOptions): Provider {
  const setup: Setup = {
    name,
    release: release ?? schemas.releases(name).at(-1) ?? NEWEST,
    model: modelOf(name, providerParts),
    config,
    cloud,
  };
  const resources = new Map<string, Resource>();

  function resourceOf(type: string, mode: SchemaMode = "managed"): Resource {
    const key = typeKey(mode, type);
    let resource = resources.get(key);
    if (!resource) {
      const found = schemas.lookup(name, release, mode, type);
      const entries = entriesFor(setup.model, setup.release, key);
      resource =
        found.kind === "found"
          ? {
              setup,
              schema: found.schema,
              entries,
              exact: found.exact,
              witnesses: schemas.witnesses({ provider: name, mode, type }, setup.release),
            }
          : { setup, schema: noSchema(name, mode, type), entries: [], exact: false };
      resources.set(key, resource);
    }
    return resource;
  }

  const provider: Provider = {
    validate: (mode, { type, config: written, work }) => validateConfig(resourceOf(type, mode), written, work),
    plan(call) {
      const resource = resourceOf(call.type);
      return resource.schema.sdk === "legacy" ? planLegacy(resource, call) : planFramework(resource, call);
    },
    apply: (call) => applyChange(resourceOf(call.type), call),
    read: (call) => readLocally(resourceOf(call.type, "data"), call),
    flat(type, mode, inferred) {
      const resource = resourceOf(type, mode);
      const block = resource.schema.block === EMPTY_BLOCK ? (inferred ?? EMPTY_BLOCK) : resource.schema.block;
      return flatResource({ ...resource, schema: { ...resource.schema, block, sdk: "legacy" } });
    },
  };
  return name === "terraform" ? { ...provider, ...builtInProvider(terraform.does("refinesUnknowns")) } : provider;
}

/** With no members to say otherwise, the framework plans what is written. */
function noSchema(provider: string, mode: SchemaMode, type: string): ResourceSchema {
  return {
    provider,
    release: "",
    mode,
    type,
    block: EMPTY_BLOCK,
    version: 0,
    sdk: "framework",
    coverage: { kind: "bare" },
  };
}
