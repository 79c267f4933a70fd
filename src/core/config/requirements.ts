import type { Files } from "../base/index.ts";
import { providerName, Release } from "../releases/index.ts";
import { loadTree, treesIn } from "./load-tree.ts";
import { Loading } from "./loading.ts";
import { lockedVersions } from "./lock-file.ts";
import type { Module, ModuleTree, Resource, ResourceMode } from "./module.ts";
import { providerSource } from "./provider.ts";

export interface UsedType {
  readonly provider: string;
  readonly mode: ResourceMode;
  readonly type: string;
}

/** Providers go by `providerName`: `aws` for `hashicorp/aws`, whatever a module calls it. */
export interface ConfigurationRequirements {
  /** Each once, without Terraform's built-in types. */
  readonly types: readonly UsedType[];
  /** A provider in use without any constraint has an empty list. */
  readonly constraints: ReadonlyMap<string, readonly string[]>;
  readonly requiredVersions: readonly string[];
  /** The releases in the lock file. */
  readonly locked?: ReadonlyMap<string, string>;
}

export function providerShortName(module: Module, localName: string): string {
  return providerName(providerSource(module, localName));
}

/** What the files use, as far as they can be read. */
export function requirementsOf(files: Files, release: Release = new Release()): ConfigurationRequirements {
  const { root } = loadTree(new Loading(files, release), "stand-in");
  const sources = [...treesIn(root)].flatMap(({ module }) =>
    [...module.requiredProviders.values()].flatMap(({ source }) => source?.toLowerCase() ?? []),
  );
  return { ...requirementsIn(root), locked: lockedVersions(files, release, sources) };
}

export function requirementsIn(root: ModuleTree): ConfigurationRequirements {
  const modules = new Set([...treesIn(root)].map(({ module }) => module));
  const types = new Map<string, UsedType>();
  const constraints = new Map<string, string[]>();
  for (const module of modules) {
    const note = (localName: string, constraint?: string): string => {
      const provider = providerShortName(module, localName);
      if (!constraints.has(provider)) constraints.set(provider, []);
      if (constraint !== undefined) constraints.get(provider)!.push(constraint);
      return provider;
    };
    for (const { name, version } of [...module.requiredProviders.values(), ...module.providers.values()]) {
      note(name, version?.constraint);
    }
    const seen = new Map<string, Resource>();
    for (const resource of module.resources.values()) {
      const {
        mode,
        type,
        provider: { name },
      } = resource;
      const alike = seen.get(type);
      if (alike?.mode === mode && alike.provider.name === name) continue;
      seen.set(type, resource);
      const provider = note(name);
      if (provider !== "terraform") types.set(`${provider} ${mode} ${type}`, { provider, mode, type });
    }
  }
  constraints.delete("terraform");
  const requiredVersions = [...modules].flatMap((module) =>
    module.requiredVersions.map(({ constraint }) => constraint),
  );
  return { types: [...types.values()], constraints, requiredVersions };
}
