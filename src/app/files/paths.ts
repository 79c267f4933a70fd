type Files = Readonly<Record<string, string>>;

export function isWithin(path: string, fileOrFolder: string): boolean {
  return path === fileOrFolder || path.startsWith(`${fileOrFolder}/`);
}

/** Why a file or folder cannot have this path, if it cannot. */
export function pathProblem(path: string, taken: readonly string[]): string | undefined {
  if (path === "") return "Give it a name.";
  if (path.includes("\\") || path.split("/").some((part) => ["", ".", ".."].includes(part))) {
    return "Write a path from the root module, with forward slashes, such as modules/network/main.tf.";
  }
  const other = taken.find((candidate) => isWithin(candidate, path) || isWithin(path, candidate));
  return other && `There is already ${other}.`;
}

/** Every folder and file, each folder just before what it holds. */
export function treeOf(paths: readonly string[]): string[] {
  const withFolders = paths.flatMap((path) =>
    path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/")),
  );
  const order = (path: string): string => path.replaceAll("/", "\0");
  return [...new Set(withFolders)].toSorted((a, b) => (order(a) < order(b) ? -1 : 1));
}

export function movedPath(path: string, from: string, to: string): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}

export function moved(files: Files, from: string, to: string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [movedPath(path, from, to), text]));
}

export function without(files: Files, fileOrFolder: string): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => !isWithin(path, fileOrFolder)));
}
