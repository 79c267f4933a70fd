import { append, cleanPath, compareText, type Files } from "../base/index.ts";
import type { Release } from "../releases/index.ts";

export function isLocalSource(source: string): boolean {
  return /^\.\.?[/\\]/.test(source);
}

/** `.` is the root folder. */
export function joinFolders(base: string, relative: string): string {
  return cleanPath(`./${base}/${relative}`.replaceAll("\\", "/"));
}

/** The configuration files of each folder, in the order in which Terraform reads them. */
export function configurationFolders(files: Files, release: Release): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of [...files.keys()].sort(compareText)) {
    const slash = path.lastIndexOf("/");
    const ending = /^[^.].*\.(tf|tofu)(?:\.json)?$/s.exec(path.slice(slash + 1))?.[1];
    if (!ending) continue;
    const hasTofuFile = ending === "tofu" || files.has(path.replace(/\.tf(\.json)?$/, ".tofu$1"));
    if (hasTofuFile && release.does("tofuFiles") !== (ending === "tofu")) continue;
    const folder = slash === -1 ? "." : path.slice(0, slash);
    append(folders, folder, path);
  }
  return folders;
}

/**
 * Where the files of a registry or git module may have been supplied: where `terraform init` puts them, or in a folder
 * named after the call or the package. `path` holds the names of the calls that lead to it.
 */
export function suppliedFolders(source: string, path: readonly string[]): string[] {
  const [address = "", subfolder = ""] = source
    .replace(/\?.*/s, "")
    .replace(/^.*?:\/\//s, "")
    .split("//");
  const parts = address.replace(/\.git$/, "").split("/");
  const name = isRegistrySource(source) ? parts.at(-2)! : parts.at(-1)!;
  const repository = `terraform-${parts.at(-1)}-${name}`;
  const packages = [name, repository].flatMap((candidate) => [`modules/${candidate}`, candidate]);
  return [
    joinFolders(`.terraform/modules/${path.join(".")}`, subfolder),
    ...[`modules/${path.at(-1)}`, path.at(-1)!].flatMap((folder) => [joinFolders(folder, subfolder), folder]),
    ...packages.map((folder) => joinFolders(folder, subfolder)),
  ];
}

/** A registry address, a URL, a host with a path, or an absolute path: nothing that is relative to the caller. */
export function isRemoteSource(source: string): boolean {
  return isRegistrySource(source) || /^\/|:|^[\w-]+(?:\.[\w-]+)+\//.test(source);
}

export function isRegistrySource(source: string): boolean {
  return /^(?!github\.com|bitbucket\.org)(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?\/)?[\w-]+\/[\w-]+\/[\da-z]+(?:\/\/.*)?$/.test(
    source,
  );
}

/** The root folder's tfvars files; a later one wins. */
export function variableFiles(files: Files): string[] {
  const automatic = [...files.keys()].filter((path) => /^[^/]*\.auto\.tfvars(?:\.json)?$/.test(path)).sort(compareText);
  return [...["terraform.tfvars", "terraform.tfvars.json"].filter((path) => files.has(path)), ...automatic];
}
