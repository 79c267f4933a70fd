import { append, type Assumption } from "../../base/index.ts";
import { Fields } from "../../config/terraform011/index.ts";
import { createProvider, type FlatResource, type Provider } from "../../providers/index.ts";
import { Release } from "../../releases/index.ts";
import type { Attribute, Block, Mode, NestedBlock } from "../../schema/index.ts";
import type { Body, Expression } from "../../syntax/index.ts";
import { listType, mapType, STRING, type Value } from "../../values/index.ts";
import type { PlanInput } from "../terraform/input.ts";

/** What is known of a resource's type, from one configuration of its provider. */
export interface Model {
  readonly block: Block;
  readonly flat: FlatResource;
  readonly version: number;
  /** Unless it is this very release's schema, what it lacks may exist. */
  readonly exact: boolean;
  /** The schema is made up from what is written. */
  readonly inferred: boolean;
  /** The provider has no such type, which is Terraform's error. */
  readonly absent: boolean;
  readonly assumptions: readonly Assumption[];
}

export interface Wanted {
  readonly provider: string;
  readonly mode: Mode;
  readonly type: string;
  readonly body?: Body;
}

export class Models {
  private readonly input: PlanInput;
  private readonly providers = new Map<Value | string, Provider>();
  private readonly known = new Map<Provider, Map<string, Model>>();

  constructor(input: PlanInput) {
    this.input = input;
  }

  /** `config` is the evaluated provider block, if there is one. */
  find({ provider: name, mode, type, body }: Wanted, config?: Value): Model {
    const { schemas, providerParts, cloud, release: terraform } = this.input;
    const release = this.input.providers.get(name);
    const provider =
      this.providers.get(config ?? name) ??
      createProvider({ name, release, schemas, providerParts, config, cloud, terraform });
    this.providers.set(config ?? name, provider);
    const models = this.known.get(provider) ?? new Map<string, Model>();
    this.known.set(provider, models);
    const cached = models.get(`${mode} ${type}`);
    if (cached) return cached;

    const lookup = schemas.lookup(name, release, mode, type);
    if (lookup.kind !== "found") {
      const written = inferBlock(body ? [body] : []);
      // The SDK gives every resource an id, and an object without one counts as gone.
      const id: Attribute = { type: STRING, optional: true, computed: true };
      const block = { ...written, attributes: new Map([["id", id], ...written.attributes]) };
      const assumptions = lookup.kind === "unknown" ? [lookup.assumption] : [];
      const absent = lookup.kind === "absent";
      return {
        block,
        flat: provider.flat(type, mode, block),
        version: 0,
        exact: false,
        inferred: true,
        absent,
        assumptions,
      };
    }
    const {
      schema: { block, version, sdk },
      exact,
      assumptions,
    } = lookup;
    const plain = provider.flat(type, mode);
    // The template provider evaluates in the language of 0.12, whichever Terraform runs it.
    const host = { release: new Release("0.12.31"), libraries: this.input.libraries, files: this.input.files };
    const flat: FlatResource = { ...plain, read: (call) => plain.read({ ...call, host }) };
    const model = {
      block,
      flat,
      version,
      exact: exact && sdk === "legacy",
      inferred: false,
      absent: false,
      assumptions,
    };
    models.set(`${mode} ${type}`, model);
    return model;
  }
}

/** HCL 1 writes a map as it writes a block, so only the name tells them apart. */
const MAP_NAMES = /(?:^|_)(?:tags|labels|vars|variables|triggers|keepers|config|metadata|annotations|query|inputs)$/;

function inferBlock(sources: readonly (Body | Expression)[]): Block {
  const attributes = new Map<string, Attribute>();
  const nested = new Map<string, Expression[]>();
  for (const { name, value } of sources.flatMap((source) => new Fields(source).entries)) {
    const objects = (value.kind === "tuple" ? value.items : [value]).filter(({ kind }) => kind === "object");
    if (MAP_NAMES.test(name)) attributes.set(name, { type: mapType(STRING), optional: true });
    else if (objects.length > 0) for (const object of objects) append(nested, name, object);
    else attributes.set(name, { type: value.kind === "tuple" ? listType(STRING) : STRING, optional: true });
  }
  const blocks = [...nested].map(([name, objects]): [string, NestedBlock] => [
    name,
    { nesting: "list", block: inferBlock(objects) },
  ]);
  return { attributes: new Map([...attributes].filter(([name]) => !nested.has(name))), blocks: new Map(blocks) };
}
