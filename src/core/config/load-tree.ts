import { checkLimit, type Assumption, type Diagnostic } from "../base/index.ts";
import type { Attribute } from "../syntax/index.ts";
import { checkConstArguments, withComputedSource, type EvaluateEarly } from "./early.ts";
import { ModuleFinder, type MissingModules } from "./find-module.ts";
import { configurationFolders } from "./folders.ts";
import { loadModule } from "./load-module.ts";
import type { Loading } from "./loading.ts";
import type { Module, ModuleTree } from "./module.ts";

export interface LoadedTree {
  readonly root: ModuleTree;
  readonly rootDiagnostics: readonly Diagnostic[];
  readonly childDiagnostics: readonly Diagnostic[];
  readonly searchedFolders: readonly string[];
  readonly assumptions: readonly Assumption[];
}

/** What it takes to work out a source that is not written out. */
export interface EarlyValues {
  readonly evaluate: EvaluateEarly;
  readonly variableValues: ReadonlyMap<string, Attribute>;
}

interface Search {
  readonly loading: Loading;
  readonly finder: ModuleFinder;
  readonly load: typeof loadModule;
  readonly early: EarlyValues | undefined;
  readonly folders: ReadonlyMap<string, readonly string[]>;
  readonly modules: Map<string, Module>;
  /** What the tree holds so far. */
  declarations: number;
}

/** Loads all that it can, whatever the mistakes. Without `early`, a call with a computed source gets no child. */
export function loadTree(first: Loading, missing: MissingModules, load = loadModule, early?: EarlyValues): LoadedTree {
  const folders = configurationFolders(first.files, first.release);
  const module = load(first, ".", folders.get(".") ?? []);
  const loading = first.apart();
  const finder = new ModuleFinder(loading, missing, (folder) => {
    const paths = folders.get(folder);
    return paths && load(first.apart(), folder, paths);
  });
  const search = { loading, finder, load, early, folders, modules: new Map([[".", module]]), declarations: 0 };
  return {
    root: grow(search, [module], []),
    rootDiagnostics: first.diagnostics,
    childDiagnostics: loading.diagnostics,
    searchedFolders: [...finder.searched],
    assumptions: finder.assumptions,
  };
}

const NO_CHILDREN: ModuleTree["children"] = new Map();

/** `lineage` runs from the root module to the one whose tree this is. */
function grow(search: Search, lineage: readonly Module[], path: readonly string[]): ModuleTree {
  checkLimit("moduleDepth", path.length);
  const { loading, finder, early, folders, modules } = search;
  const module = lineage.at(-1)!;
  checkLimit("declarations", (search.declarations += declarationsIn(module, search)));
  if (module.calls.size === 0) return { path, module, children: NO_CHILDREN };
  const children = new Map<string, ModuleTree>();
  const scope = { lineage, path, variableValues: early?.variableValues ?? new Map<string, Attribute>() };
  for (const written of module.calls.values()) {
    const call = early ? withComputedSource(loading, written, early.evaluate, scope) : written;
    const childPath = path.concat(call.name);
    const folder = finder.folderOf(call, lineage, childPath);
    if (folder === undefined) continue;
    const child = modules.get(folder) ?? search.load(loading, folder, folders.get(folder) ?? []);
    modules.set(folder, child);
    if (early) checkConstArguments(loading, call, child, early.evaluate, scope);
    children.set(call.name, grow(search, [...lineage, child], childPath));
  }
  return { path, module, children };
}

/** Towards the limit on declarations, this many characters count as one. */
const CHARACTERS_PER_DECLARATION = 400;

function declarationsIn(module: Module, { folders, loading }: Search): number {
  const { variables, locals, resources, calls, outputs } = module;
  const length = (folders.get(module.folder) ?? []).reduce((sum, file) => sum + loading.files.get(file)!.length, 0);
  const count = variables.size + locals.size + resources.size + calls.size + outputs.size;
  return Math.max(count, length / CHARACTERS_PER_DECLARATION);
}

export function* treesIn(tree: ModuleTree): Generator<ModuleTree> {
  yield tree;
  for (const child of tree.children.values()) yield* treesIn(child);
}
