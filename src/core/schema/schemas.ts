import type { Assumption } from "../base/index.ts";
import { manifestOf } from "../releases/index.ts";
import type { Block, ResourceSchema, SchemaMode } from "./block.ts";
import { blockOf, decodeBlock } from "./decode.ts";
import { CATALOG_FILE, providerFile, typeFile, type TypeName } from "./files.ts";
import {
  inSpans,
  PROVIDER_KEY,
  typeKey,
  type Catalog,
  type CatalogRelease,
  type StoredType,
  type TypeFile,
} from "./format.ts";
import { neighbours } from "./nearest.ts";
import { userProviderBlock, userResource, type UserSchemas } from "./user.ts";

export type Lookup =
  /** Unless `exact`, another release stood in, so an argument that the schema lacks may exist in the real one. */
  | {
      readonly kind: "found";
      readonly schema: ResourceSchema;
      readonly exact: boolean;
      readonly assumptions: readonly Assumption[];
    }
  /** This very release has no such type: Terraform's error. `otherMode` says that it is there as the other of resource and data source. */
  | { readonly kind: "absent"; readonly otherMode: boolean }
  /** Nothing is known of the type. Plan it from what is written. */
  | { readonly kind: "unknown"; readonly assumption: Assumption };

/** The schemas that a scenario has loaded. Keep the parsed files between plans: decoding is remembered with them. */
export class Schemas {
  private readonly files: ReadonlyMap<string, unknown>;
  private readonly user: UserSchemas | undefined;
  private readonly lookups = new Map<string, Lookup>();

  /** `files` holds the parsed JSON of `schemaFiles`, by path. A type in the user's own schemas is taken from there only if it is not harvested. */
  constructor(files: ReadonlyMap<string, unknown>, user?: UserSchemas) {
    this.files = files;
    this.user = user;
  }

  get catalog(): Catalog {
    return (this.files.get(CATALOG_FILE) ?? {}) as Catalog;
  }

  /** Oldest first; none for a provider that is not harvested. */
  catalogOf(provider: string): readonly CatalogRelease[] {
    const known = manifestOf(provider);
    return (known && this.catalog[known.name]) ?? [];
  }

  releases(provider: string): string[] {
    return this.catalogOf(provider).map(({ version }) => version);
  }

  /** Any release may be named; without one, the newest is taken. */
  lookup(provider: string, release: string | undefined, mode: SchemaMode, type: string): Lookup {
    const key = `${provider} ${release} ${mode} ${type}`;
    let found = this.lookups.get(key);
    if (!found) this.lookups.set(key, (found = this.find({ provider, mode, type }, release)));
    return found;
  }

  /** The schema of the provider's own block, from the nearest harvested release. */
  providerBlock(provider: string, release: string | undefined): Block | undefined {
    const file = this.file(providerFile(provider));
    const [nearest] = this.candidates(provider, release);
    const stored = file && nearest && this.stored(file, provider, nearest, PROVIDER_KEY);
    return stored ? blockOf(file, stored.block) : this.user && userProviderBlock(this.user, provider);
  }

  /** The type in exactly this harvested release. */
  harvested({ provider, mode, type }: TypeName, release: string): ResourceSchema | undefined {
    const file = this.file(typeFile(provider, type));
    const stored = file && this.stored(file, provider, release, typeKey(mode, type));
    if (!stored) return undefined;
    const from = this.catalogOf(provider).find(({ version }) => version === release)?.borrows;
    return {
      provider,
      release,
      mode,
      type,
      block: blockOf(file, stored.block),
      version: stored.version ?? 0,
      sdk: stored.framework ? "framework" : "legacy",
      deprecated: stored.deprecated,
      customizesDiff: stored.customizesDiff,
      identity: stored.identity && decodeBlock(file, stored.identity),
      coverage: stored.coverage ? { kind: stored.coverage } : from ? { kind: "borrowed", from } : { kind: "probed" },
    };
  }

  /**
   * For a release whose own validators are not known: the type in the releases next below and next above it whose
   * validators are, nearest first. What both of them refuse, the release between them refuses too.
   */
  witnesses(name: TypeName, release: string): ResourceSchema[] {
    const read = this.catalogOf(name.provider).flatMap(({ version, lacksValidators }) =>
      lacksValidators ? [] : [version],
    );
    return read.includes(release)
      ? []
      : neighbours(read, release).flatMap((other) => this.harvested(name, other) ?? []);
  }

  private find(name: TypeName, wanted: string | undefined): Lookup {
    const candidates = this.candidates(name.provider, wanted);
    const lender = manifestOf(name.provider)?.name ?? name.provider;
    const isEdition = lender !== name.provider;
    const exact = !isEdition && (wanted === undefined || candidates.includes(wanted));
    for (const release of candidates) {
      const schema = this.harvested(name, release);
      if (!schema) continue;
      const assumptions = [...(exact ? [] : [stoodIn(schema, wanted ?? release, lender)]), ...gaps(schema)];
      return { kind: "found", schema, exact, assumptions };
    }
    const [witness] = name.mode === "ephemeral" && wanted ? this.witnesses(name, wanted) : [];
    if (witness)
      return { kind: "found", schema: witness, exact: false, assumptions: [stoodIn(witness, wanted!, lender)] };
    const own = this.user && userResource(this.user, name);
    if (own) return { kind: "found", schema: own, exact: true, assumptions: gaps(own) };
    const isComplete =
      name.mode !== "ephemeral" ||
      !this.catalogOf(name.provider).find(({ version }) => version === candidates[0])?.lacksValidators;
    if (exact && isComplete && candidates[0] && this.file(typeFile(name.provider, name.type))) {
      const other = this.harvested({ ...name, mode: name.mode === "data" ? "managed" : "data" }, candidates[0]);
      return { kind: "absent", otherMode: other !== undefined };
    }
    return { kind: "unknown", assumption: notKnown(name, candidates.length > 0 && !isEdition ? wanted : undefined) };
  }

  /** The harvested releases that may answer for the wanted one, best first. */
  private candidates(provider: string, wanted: string | undefined): string[] {
    const releases = this.releases(provider);
    if (wanted === undefined) return releases.slice(-1);
    return releases.includes(wanted) ? [wanted] : neighbours(releases, wanted);
  }

  private file(path: string): TypeFile | undefined {
    return this.files.get(path) as TypeFile | undefined;
  }

  private stored(file: TypeFile, provider: string, release: string, key: string): StoredType | undefined {
    const position = this.releases(provider).indexOf(release);
    return Object.hasOwn(file.types, key) ? file.types[key]!.find((stored) => inSpans(stored.in, position)) : undefined;
  }
}

function stoodIn({ provider, release }: ResourceSchema, wanted: string, lender: string): Assumption {
  return {
    id: `schema:${provider}:${wanted}:${release}`,
    text: `${provider} ${wanted} is not harvested, so the schema of ${lender} ${release} stands in for it.`,
  };
}

function gaps({ provider, release, mode, type, coverage }: ResourceSchema): Assumption[] {
  if (mode !== "managed" || coverage.kind === "probed") return [];
  if (coverage.kind === "borrowed") {
    const text = `${provider} ${release} was not probed: what its code fills in, rewrites or ignores in a plan is borrowed from ${provider} ${coverage.from}.`;
    return [{ id: `schema:${provider}:${release}:borrowed`, text }];
  }
  const text =
    coverage.kind === "partly"
      ? `${type} of ${provider} ${release} could be probed only in part, so the provider may fill in or replace more than this plan shows.`
      : `The schema of ${type} has no defaults and does not say what forces replacement, so this plan shows neither.`;
  return [{ id: `schema:${type}:${coverage.kind}`, text }];
}

function notKnown({ provider, mode, type }: TypeName, release: string | undefined): Assumption {
  const reason = release
    ? `${provider} ${release} is not harvested, and the releases next to it have no ${type}`
    : `whyplan has no schema for ${type} of the provider ${provider}`;
  return {
    id: `schema:${typeKey(mode, type)}:unknown`,
    text: `${reason}, so it is planned from what is written: without defaults, computed attributes or replacement rules.`,
  };
}
