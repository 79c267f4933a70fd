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

/** Where the files of a registry or git module may be, if no manifest says so. */
export interface PackageFolders {
  /** Where `terraform init` puts it. */
  readonly installed: string;
  /** Copies that are named after its repository, as `git clone` leaves them. */
  readonly cloned: readonly string[];
  /** Folders that only share a name with the call or the package, and may hold something else. */
  readonly namesakes: readonly string[];
}

/** `path` holds the names of the calls that lead to the module. */
export function packageFolders(source: string, path: readonly string[]): PackageFolders {
  const [address = "", subfolder = ""] = source
    .replace(/\?.*/s, "")
    .replace(/^.*?:\/\//s, "")
    .split("//");
  const parts = address.replace(/\.git$/, "").split("/");
  const name = isRegistrySource(source) ? parts.at(-2)! : parts.at(-1)!;
  const repository = isRegistrySource(source) ? `terraform-${parts.at(-1)}-${name}` : name;
  const named = (word: string, within = subfolder): string[] =>
    [`modules/${word}`, word].map((folder) => joinFolders(folder, within));
  return {
    installed: joinFolders(`.terraform/modules/${path.join(".")}`, subfolder),
    cloned: repository.startsWith("terraform-") ? named(repository) : [],
    namesakes: [...named(path.at(-1)!), ...named(path.at(-1)!, ""), ...named(name)],
  };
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

/** The tfvars files in use: those that load by themselves, then those that `-var-file` names. A later one wins. */
export function variableFiles(files: Files, varFiles: readonly string[] = []): string[] {
  const automatic = [...files.keys()].filter((path) => /^[^/]*\.auto\.tfvars(?:\.json)?$/.test(path)).sort(compareText);
  const standard = ["terraform.tfvars", "terraform.tfvars.json"].filter((path) => files.has(path));
  return [...standard, ...automatic, ...varFiles.map((path) => (files.has(path) ? path : cleanPath(path)))];
}
