/** The shortest form of a path, as Go's `filepath.Clean` gives it on Linux. */
export function cleanPath(path: string): string {
  const absolute = path.startsWith("/");
  const kept: string[] = [];
  for (const part of path.split("/")) {
    if (part === "" || part === ".") continue;
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== ".." || !absolute) kept.push(part);
  }
  return (absolute ? "/" : "") + kept.join("/") || ".";
}

export function baseName(path: string): string {
  return path.split("/").findLast((part) => part !== "") ?? (path === "" ? "." : "/");
}

export function directoryName(path: string): string {
  return cleanPath(path.slice(0, path.lastIndexOf("/") + 1));
}

/** The way from one clean absolute path to another. */
export function relativePath(from: string, to: string): string {
  const [base, target] = [from.split("/").filter(Boolean), to.split("/").filter(Boolean)];
  let shared = 0;
  while (shared < base.length && base[shared] === target[shared]) shared++;
  return [...base.slice(shared).map(() => ".."), ...target.slice(shared)].join("/") || ".";
}

const WILDCARDS = new Map(Object.entries({ "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]", "{": "(?:" }));

/** A `fileset` pattern as a regular expression. `**` crosses folders only where it is a whole part of the path. */
export function globToPattern(glob: string): string {
  let openBraces = 0;
  return glob.replaceAll(/(?<=^|\/)\*\*(?:\/|$)|\[(?:\\.|[^[\]\\])+\]|\\.|[^\w/]/gsu, (token) => {
    if (token === "{") openBraces++;
    if (openBraces > 0 && token === ",") return "|";
    if (openBraces > 0 && token === "}") {
      openBraces--;
      return ")";
    }
    if (token.startsWith("[")) return token;
    return (
      WILDCARDS.get(token) ?? `\\x{${token.codePointAt(token.startsWith("\\") ? token.length - 1 : 0)!.toString(16)}}`
    );
  });
}
