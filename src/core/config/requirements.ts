import type { Files } from "../base/index.ts";
import { Release } from "../releases/index.ts";
import { parseFile } from "../syntax/index.ts";
import { literalText } from "./constants.ts";
import { loadTree, treesIn } from "./load-tree.ts";
import { Loading } from "./loading.ts";
import type { Module, ModuleTree, Resource, ResourceMode } from "./module.ts";
import { providerSource } from "./provider.ts";

const LOCK_FILE = ".terraform.lock.hcl";

export interface UsedType {
  readonly provider: string;
  readonly mode: ResourceMode;
  readonly type: string;
}

/** Providers go by their short name: `aws` for `hashicorp/aws`, whatever a module calls it. */
export interface ConfigurationRequirements {
  /** Each once, without Terraform's built-in types. */
  readonly types: readonly UsedType[];
  /** A provider in use without any constraint has an empty list. */
  readonly constraints: ReadonlyMap<string, readonly string[]>;
  readonly requiredVersions: readonly string[];
}

export function providerShortName(module: Module, localName: string): string {
  return providerSource(module, localName).split("/")[1]!;
}

/** What the files use, as far as they can be read. */
export function requirementsOf(files: Files, release: Release = new Release()): ConfigurationRequirements {
  return requirementsIn(loadTree(new Loading(files, release), "stand-in").root);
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

/** The release of each provider in the dependency lock file, by short name. */
export function lockedVersions(files: Files): Map<string, string> {
  const versions = new Map<string, string>();
  for (const { type, labels, body } of parseFile(LOCK_FILE, files.get(LOCK_FILE) ?? "").tree.blocks) {
    const written = body.attributes.find(({ name }) => name === "version");
    const version = written && literalText(written.value);
    if (type === "provider" && labels[0] && version) versions.set(labels[0].split("/").at(-1)!, version);
  }
  return versions;
}
