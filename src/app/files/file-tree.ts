/** A folder that the user chose or dropped. Paths are from its top, which is `.`. Nothing is read before it is asked for. */
export interface FileTree {
  find(path: string): Promise<File | "folder" | undefined>;
  names(folder: string): Promise<readonly string[]>;
}

function inFolder(folder: string, name: string): string {
  return folder === "." ? name : `${folder}/${name}`;
}

/** What a folder input gives: every file, with a path that begins with the folder's own name. */
export function chosenTree(chosen: readonly File[]): FileTree {
  const files = new Map<string, File>();
  const folders = new Map<string, Set<string>>();
  for (const file of chosen) {
    let path = ".";
    for (const name of file.webkitRelativePath.split("/").slice(1)) {
      folders.set(path, (folders.get(path) ?? new Set<string>()).add(name));
      path = inFolder(path, name);
    }
    files.set(path, file);
  }
  return {
    find: async (path) => (folders.has(path) ? "folder" : files.get(path)),
    names: async (folder) => [...(folders.get(folder) ?? [])],
  };
}

export function droppedTree(top: FileSystemDirectoryEntry): FileTree {
  const listings = new Map<string, Promise<Map<string, FileSystemEntry>>>();
  const list = async (folder: string): Promise<Map<string, FileSystemEntry>> => {
    const entries = new Map<string, FileSystemEntry>();
    const entry = await entryAt(folder);
    const reader = entry?.isDirectory ? (entry as FileSystemDirectoryEntry).createReader() : undefined;
    while (reader) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) break;
      for (const child of batch) entries.set(child.name, child);
    }
    return entries;
  };
  const listing = (folder: string): Promise<Map<string, FileSystemEntry>> => {
    if (!listings.has(folder)) listings.set(folder, list(folder));
    return listings.get(folder)!;
  };
  const entryAt = async (path: string): Promise<FileSystemEntry | undefined> => {
    const slash = path.lastIndexOf("/");
    return path === "." ? top : (await listing(slash === -1 ? "." : path.slice(0, slash))).get(path.slice(slash + 1));
  };
  return {
    async find(path) {
      const entry = await entryAt(path);
      if (!entry?.isFile) return entry && "folder";
      return new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    },
    names: async (folder) => [...(await listing(folder)).keys()],
  };
}

/** Nobody means to bring these. */
const PASSED_OVER = /^(?:\..*|node_modules|venv|__pycache__)$/s;

/** The paths of the files in a tree, down to `depth` levels, without what is hidden or installed. */
export async function pathsBelow(tree: FileTree, folder: string, depth: number): Promise<string[]> {
  const names = (await tree.names(folder)).filter((name) => !PASSED_OVER.test(name)).toSorted();
  const lists = names.map(async (name) => {
    const path = inFolder(folder, name);
    return (await tree.find(path)) !== "folder" ? [path] : depth > 1 ? pathsBelow(tree, path, depth - 1) : [];
  });
  return (await Promise.all(lists)).flat();
}

export async function filesBelow(tree: FileTree, name: string): Promise<[path: string, file: File][]> {
  const paths = await pathsBelow(tree, ".", 32);
  return Promise.all(
    paths.map(async (path): Promise<[string, File]> => [`${name}/${path}`, (await tree.find(path)) as File]),
  );
}
