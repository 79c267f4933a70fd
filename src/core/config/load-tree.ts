import { checkLimit, type Diagnostic } from "../base/index.ts";
import {
  configurationFolders,
  isLocalSource,
  isRegistrySource,
  isRemoteSource,
  joinFolders,
  suppliedFolders,
} from "./folders.ts";
import { loadModule } from "./load-module.ts";
import { Loading } from "./loading.ts";
import type { Module, ModuleCall, ModuleTree } from "./module.ts";

/** What becomes of a call whose local folder is not among the files. */
export type MissingModules = "error" | "stand-in";

export interface LoadedTree {
  readonly root: ModuleTree;
  readonly rootDiagnostics: readonly Diagnostic[];
  readonly childDiagnostics: readonly Diagnostic[];
}

interface Search {
  readonly loading: Loading;
  readonly missing: MissingModules;
  readonly load: typeof loadModule;
  readonly folders: ReadonlyMap<string, readonly string[]>;
  readonly modules: Map<string, Module>;
  /** What the tree holds so far. */
  declarations: number;
}

/** Loads all that it can, whatever the mistakes. */
export function loadTree(first: Loading, missing: MissingModules, load = loadModule): LoadedTree {
  const { files, release, parse } = first;
  const folders = configurationFolders(files, release);
  const module = load(first, ".", folders.get(".") ?? []);
  const loading = new Loading(files, release, parse);
  const root = grow(
    { loading, missing, load, folders, modules: new Map([[".", module]]), declarations: 0 },
    [module],
    [],
  );
  return { root, rootDiagnostics: first.diagnostics, childDiagnostics: loading.diagnostics };
}

const NO_CHILDREN: ModuleTree["children"] = new Map();

/** `lineage` runs from the root module to the one whose tree this is. */
function grow(search: Search, lineage: readonly Module[], path: readonly string[]): ModuleTree {
  checkLimit("moduleDepth", path.length);
  const module = lineage.at(-1)!;
  checkLimit("declarations", (search.declarations += declarationsIn(module, search)));
  if (module.calls.size === 0) return { path, module, children: NO_CHILDREN };
  const children = new Map<string, ModuleTree>();
  for (const call of module.calls.values()) {
    const childPath = path.concat(call.name);
    const folder = isLocalSource(call.source)
      ? localFolder(search, module, call)
      : remoteFolder(search, lineage, call, childPath);
    if (folder === undefined) continue;
    const child = search.modules.get(folder) ?? search.load(search.loading, folder, search.folders.get(folder)!);
    search.modules.set(folder, child);
    children.set(call.name, grow(search, [...lineage, child], childPath));
  }
  return { path, module, children };
}

/** A long declaration takes as much reading as many short ones. */
const CHARACTERS_PER_DECLARATION = 400;

function declarationsIn(module: Module, { folders, loading }: Search): number {
  const { variables, locals, resources, calls, outputs } = module;
  const length = (folders.get(module.folder) ?? []).reduce((sum, file) => sum + loading.files.get(file)!.length, 0);
  const count = variables.size + locals.size + resources.size + calls.size + outputs.size;
  return Math.max(count, length / CHARACTERS_PER_DECLARATION);
}

function localFolder({ loading, folders, missing }: Search, parent: Module, call: ModuleCall): string | undefined {
  const folder = joinFolders(parent.folder, call.source);
  if (call.version) return reportVersion(loading, call);
  if (folders.has(folder)) return folder;
  // A folder above the root may well exist without being among the files.
  if (missing === "stand-in" || folder.startsWith("..")) return undefined;
  return loading.error("Unreadable module directory", `Module "${call.name}" has no configuration files in ${folder}.`);
}

function remoteFolder(
  search: Search,
  lineage: readonly Module[],
  call: ModuleCall,
  path: readonly string[],
): string | undefined {
  const { loading, folders } = search;
  const { source, sourceRange } = call;
  if (source === "") return undefined;
  if (!isRemoteSource(source)) {
    return loading.error("Invalid module source address", `For a local folder, write "./${source}".`, sourceRange);
  }
  if (call.version && !isRegistrySource(source)) return reportVersion(loading, call);
  // A local module often has the name of the public one that it wraps.
  const isTaken = (folder: string): boolean =>
    lineage.some((module) => module.folder === folder || callsLocally(module, folder));
  return suppliedFolders(source, path).find((folder) => folders.has(folder) && !isTaken(folder));
}

function callsLocally(module: Module, folder: string): boolean {
  return [...module.calls.values()].some(
    ({ source }) => isLocalSource(source) && joinFolders(module.folder, source) === folder,
  );
}

function reportVersion(loading: Loading, call: ModuleCall): undefined {
  const detail = "Only a module from a registry has versions. Remove the version argument.";
  if (loading.release.does("parsesModuleSources"))
    return loading.error("Invalid registry module source address", detail, call.sourceRange);
  return loading.error("Invalid version constraint", detail);
}

export function* treesIn(tree: ModuleTree): Generator<ModuleTree> {
  yield tree;
  for (const child of tree.children.values()) yield* treesIn(child);
}
