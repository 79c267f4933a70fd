import type { Assumption } from "../base/index.ts";
import { isLocalSource, isRegistrySource, isRemoteSource, joinFolders, packageFolders } from "./folders.ts";
import { installedModules, isCurrent, type InstalledModule } from "./installed-modules.ts";
import type { Loading } from "./loading.ts";
import type { Module, ModuleCall } from "./module.ts";

/** What becomes of a call whose local folder is not among the files. */
export type MissingModules = "error" | "stand-in";

/** Finds the folder that a module call means among the files. */
export class ModuleFinder {
  /** Every folder that was looked for, whether or not it is there. */
  readonly searched = new Set<string>();
  readonly assumptions: Assumption[] = [];
  private readonly loading: Loading;
  private readonly missing: MissingModules;
  private readonly manifest: ReadonlyMap<string, InstalledModule> | undefined;
  private readonly peek: (folder: string) => Module | undefined;

  /** `peek` reads a folder without reporting its mistakes, and gives nothing for one without configuration files. */
  constructor(loading: Loading, missing: MissingModules, peek: (folder: string) => Module | undefined) {
    this.loading = loading;
    this.missing = missing;
    this.peek = peek;
    this.manifest = installedModules(loading.files);
  }

  /** `lineage` runs from the root module to the caller, and `path` names the calls that lead to the child. */
  folderOf(call: ModuleCall, lineage: readonly Module[], path: readonly string[]): string | undefined {
    const { loading } = this;
    const { source, sourceRange, version } = call;
    if (source === "") return undefined;
    if (!isLocalSource(source) && !isRemoteSource(source)) {
      return loading.error("Invalid module source address", `For a local folder, write "./${source}".`, sourceRange);
    }
    if (version && !isRegistrySource(source)) {
      const detail = "Only a module from a registry has versions. Remove the version argument.";
      return loading.release.does("parsesModuleSources")
        ? loading.error("Invalid registry module source address", detail, sourceRange)
        : loading.error("Invalid version constraint", detail);
    }
    return isLocalSource(source) ? this.local(call, lineage.at(-1)!) : this.remote(call, lineage, path);
  }

  private local({ name, source }: ModuleCall, caller: Module): string | undefined {
    const folder = joinFolders(caller.folder, source);
    if (this.exists(folder)) return folder;
    if (this.missing === "stand-in") return undefined;
    return this.loading.error(
      "Unreadable module directory",
      `Module "${name}" is to be in ${folder}, which does not exist.`,
    );
  }

  private remote(call: ModuleCall, lineage: readonly Module[], path: readonly string[]): string | undefined {
    const { source, version, sourceRange: range } = call;
    const record = this.manifest?.get(path.join("."));
    if (record) {
      return isCurrent(record, source, version?.constraint) && this.exists(record.folder) ? record.folder : undefined;
    }
    const { installed, cloned, namesakes } = packageFolders(source, path);
    if (this.exists(installed) && this.peek(installed)) return installed;

    // Terraform never looks in these, so one counts only if it is of no other use and takes what the call gives it.
    const copy = [...cloned, ...(call.body.attributes.length > 0 ? namesakes : [])].find((folder) => {
      const module = !lineage.some((outer) => isOrCalls(outer, folder)) && this.exists(folder) && this.peek(folder);
      return module && takesArguments(module, call);
    });
    if (copy === undefined) return undefined;
    const address = path.map((name) => `module.${name}`).join(".");
    const text = `${address} is not installed. The folder ${copy} has its name and takes its arguments, so it is read as a copy of it.`;
    this.assumptions.push({ id: `copy:${address}`, text, range });
    return copy;
  }

  /** A folder with files of any kind is a module, if only an empty one. */
  private exists(folder: string): boolean {
    this.searched.add(folder);
    if (folder === ".") return true;
    for (const path of this.loading.files.keys()) if (path.startsWith(`${folder}/`)) return true;
    return false;
  }
}

/** A local module often has the name of the public one that it wraps. */
function isOrCalls({ folder: own, calls }: Module, folder: string): boolean {
  return (
    own === folder ||
    [...calls.values()].some(({ source }) => isLocalSource(source) && joinFolders(own, source) === folder)
  );
}

function takesArguments({ variables }: Module, { body }: ModuleCall): boolean {
  const given = new Set(body.attributes.map(({ name }) => name));
  return (
    [...given].every((name) => variables.has(name)) &&
    [...variables.values()].every((variable) => variable.default || given.has(variable.name))
  );
}
