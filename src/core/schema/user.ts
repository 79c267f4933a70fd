import { providerName, withoutPublicHost } from "../releases/index.ts";
import { typeFromJson } from "../values/index.ts";
import {
  impliedType,
  nestType,
  type Attribute,
  type Block,
  type Mode,
  type NestedBlock,
  type Nesting,
  type ResourceSchema,
} from "./block.ts";
import type { TypeName } from "./files.ts";
import type { Json } from "./format.ts";

/** The part of `terraform providers schema -json` that whyplan reads. It is plain JSON, and travels in the link. */
export interface UserSchemas {
  /** By source address, such as `registry.terraform.io/cloudflare/cloudflare`. */
  readonly provider_schemas: Named<UserProvider>;
}

type Named<T> = Readonly<Record<string, T>>;

export interface UserProvider {
  readonly provider?: UserType;
  readonly resource_schemas?: Named<UserType>;
  readonly data_source_schemas?: Named<UserType>;
}

export interface UserType {
  readonly version?: number;
  readonly block: UserBlock;
}

export interface UserBlock {
  readonly attributes?: Named<UserAttribute>;
  readonly block_types?: Named<UserNesting & { readonly block: UserBlock }>;
}

interface UserNesting {
  readonly nesting_mode: Nesting;
  readonly min_items?: number;
  readonly max_items?: number;
  /** As for an attribute. */
  readonly forcesReplacement?: boolean;
}

export interface UserAttribute {
  readonly type?: Json;
  readonly nested_type?: UserNesting & { readonly attributes?: Named<UserAttribute> };
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly write_only?: boolean;
  readonly deprecated?: boolean;
  /** Terraform's dump never has this. A schema that is made from a reported plan knows what forces replacement. */
  readonly forcesReplacement?: boolean;
}

function providersNamed(user: UserSchemas, provider: string): UserProvider[] {
  return Object.entries(user.provider_schemas).flatMap(([source, schemas]) =>
    providerName(withoutPublicHost(source)) === provider ? [schemas] : [],
  );
}

function typeIn(provider: UserProvider, { mode, type }: TypeName): UserType | undefined {
  const types =
    (mode === "data" ? provider.data_source_schemas : mode === "managed" && provider.resource_schemas) || {};
  return Object.hasOwn(types, type) ? types[type] : undefined;
}

export function userProviderBlock(user: UserSchemas, provider: string): Block | undefined {
  const own = providersNamed(user, provider)[0]?.provider;
  return own && userBlock(own.block);
}

export function userResource(user: UserSchemas, name: TypeName): ResourceSchema | undefined {
  const [found] = providersNamed(user, name.provider).flatMap((provider) => typeIn(provider, name) ?? []);
  if (!found) return undefined;
  const block = userBlock(found.block);
  // The dump does not name the SDK, but only the legacy one adds an id that is both optional and computed.
  const id = block.attributes.get("id");
  const sdk = id?.optional && id.computed ? "legacy" : "framework";
  return { ...name, release: "", block, version: found.version ?? 0, sdk, coverage: { kind: "bare" } };
}

/** Only the given types, and the blocks of their providers. Nothing, if none of them is there. */
export function cutUserSchemas(user: UserSchemas, used: readonly TypeName[]): UserSchemas | undefined {
  const kept = Object.entries(user.provider_schemas).flatMap(([source, provider]): [string, UserProvider][] => {
    const present = used.filter(
      (name) => name.provider === providerName(withoutPublicHost(source)) && typeIn(provider, name),
    );
    if (present.length === 0) return [];
    const pick = (mode: Mode): Named<UserType> =>
      Object.fromEntries(
        present.filter((name) => name.mode === mode).map((name) => [name.type, typeIn(provider, name)!]),
      );
    const cut = { provider: provider.provider, resource_schemas: pick("managed"), data_source_schemas: pick("data") };
    return [[source, cut]];
  });
  return kept.length > 0 ? { provider_schemas: Object.fromEntries(kept) } : undefined;
}

const decoded = new WeakMap<UserBlock, Block>();

function userBlock(source: UserBlock): Block {
  let block = decoded.get(source);
  if (!block) {
    block = {
      attributes: sortedMap(source.attributes, userAttribute),
      blocks: sortedMap(source.block_types, userNestedBlock),
    };
    decoded.set(source, block);
  }
  return block;
}

function sortedMap<From, To>(named: Named<From> | undefined, convert: (from: From) => To): Map<string, To> {
  const entries = Object.entries(named ?? {}).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return new Map(entries.map(([name, from]) => [name, convert(from)]));
}

function userNestedBlock(source: UserNesting & { readonly block: UserBlock }): NestedBlock {
  return {
    nesting: source.nesting_mode,
    block: userBlock(source.block),
    minItems: source.min_items,
    maxItems: source.max_items,
    forcesReplacement: source.forcesReplacement,
  };
}

function userAttribute({ type, nested_type: inner, write_only: writeOnly, ...flags }: UserAttribute): Attribute {
  if (!inner) return { ...flags, writeOnly, type: typeFromJson(type ?? "dynamic")! };
  const nested = { nesting: inner.nesting_mode, block: userBlock(inner) };
  return { ...flags, writeOnly, nested, type: nestType(nested.nesting, impliedType(nested.block)) };
}
