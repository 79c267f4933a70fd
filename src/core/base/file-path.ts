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

/** The way from one clean path to another, both given from one root. */
export function relativePath(from: string, to: string): string {
  const [base, target] = [namesIn(from), namesIn(to)];
  let shared = 0;
  while (shared < base.length && base[shared] === target[shared]) shared++;
  return [...base.slice(shared).map(() => ".."), ...target.slice(shared)].join("/") || ".";
}

/** The last name in a path, as Go's `filepath.Base` gives it. */
export function baseName(path: string): string {
  return path.split("/").findLast((name) => name !== "") ?? (path === "" ? "." : "/");
}

function namesIn(path: string): string[] {
  return path.split("/").filter((name) => name !== "" && name !== ".");
}
