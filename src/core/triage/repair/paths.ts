/** The way from a folder to a path, both given from one root. */
export function posixRelative(from: string, to: string): string {
  const [source, target] = [from, to].map((path) => (path === "." ? [] : path.split("/")));
  let shared = 0;
  while (shared < source!.length && source![shared] === target![shared]) shared++;
  return [...source!.slice(shared).map(() => ".."), ...target!.slice(shared)].join("/") || ".";
}
