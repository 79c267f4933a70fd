import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  CATALOG_FILE,
  changesFile,
  compareProviderReleases,
  namesFile,
  parseTypeKey,
  PROVIDER_KEY,
  providerFile,
  typeFile,
  typeFiles,
  type Catalog,
  type CatalogRelease,
  type TypeFile,
} from "../../core/harvest.ts";
import { byKey, type Harvest } from "../model.ts";
import { listSetChanges } from "./changes.ts";
import { packTypes, spansOf, type History } from "./pack.ts";
import { unpackTypes } from "./unpack.ts";

export interface StoredRelease extends CatalogRelease {
  readonly harvest: Harvest;
}

/** public/schemas. It is its own database: a new release is merged into what is there, and needs no other binary. */
export class Store {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  catalog(): Catalog {
    return this.read<Catalog>(CATALOG_FILE) ?? {};
  }

  load(provider: string): StoredRelease[] {
    const releases = (this.catalog()[provider] ?? []).map((release) => ({ ...release, harvest: new Map() as Harvest }));
    for (const path of releases.length > 0 ? [providerFile(provider), ...typeFiles(provider)] : []) {
      for (const [key, history] of unpackTypes(this.read<TypeFile>(path)!, releases.length)) {
        history.forEach((type, position) => type && releases[position]!.harvest.set(key, type));
      }
    }
    return releases;
  }

  /** Adds a release, or replaces the one of the same version. */
  add(provider: string, added: StoredRelease): void {
    const others = this.load(provider).filter(({ version }) => version !== added.version);
    const releases = [...others, added].toSorted((a, b) => compareProviderReleases(a.version, b.version));
    this.write(filesOf(provider, releases));
    const catalog = { ...this.catalog(), [provider]: releases.map(({ harvest: _harvest, ...release }) => release) };
    this.write(new Map([[CATALOG_FILE, Object.fromEntries(byKey(Object.entries(catalog)))]]));
  }

  private read<Content>(path: string): Content | undefined {
    const file = join(this.folder, path);
    return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Content) : undefined;
  }

  /** The files only make sense together, so all are ready before the first takes its place. */
  private write(files: ReadonlyMap<string, unknown>): void {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, `${path}.new`), `${JSON.stringify(content)}\n`);
    }
    for (const path of files.keys()) renameSync(join(this.folder, `${path}.new`), join(this.folder, path));
  }
}

function filesOf(provider: string, releases: readonly StoredRelease[]): Map<string, unknown> {
  const historyOf = (key: string): History => releases.map(({ harvest }) => harvest.get(key));
  const keys = [...new Set(releases.flatMap(({ harvest }) => [...harvest.keys()]))]
    .filter((key) => key !== PROVIDER_KEY)
    .toSorted();
  const groups = new Map(typeFiles(provider).map((path) => [path, new Map<string, History>()]));
  for (const key of keys) groups.get(typeFile(provider, parseTypeKey(key).type))!.set(key, historyOf(key));
  groups.set(providerFile(provider), new Map([[PROVIDER_KEY, historyOf(PROVIDER_KEY)]]));
  return new Map<string, unknown>([
    ...[...groups].map(([path, histories]) => [path, packTypes(histories)] as const),
    [namesFile(provider), Object.fromEntries(keys.map((key) => [key, spansOf(historyOf(key).map(Boolean))]))],
    [changesFile(provider), keys.flatMap((key) => listSetChanges(key, historyOf(key)))],
  ]);
}
