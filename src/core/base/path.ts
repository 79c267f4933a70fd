/** An attribute name or map key, or a position in a list, tuple or set (sets count in printed order). */
export type PathStep = string | number;

/** The way from a value down to one of its parts. */
export type Path = readonly PathStep[];

export const NO_PATH: Path = [];

/** `[...path, step]` would reserve room for sixteen more steps, and a plan keeps a path for most of its values. */
export function pathTo(path: Path | undefined, step: PathStep): Path {
  if (!path?.length) return [step];
  return path.length === 1 ? [path[0]!, step] : path.length === 2 ? [path[0]!, path[1]!, step] : path.concat(step);
}

/** As it would be written in a configuration: `ingress[0].cidr_blocks`, `tags["a b"]`. */
export function formatPath(path: Path): string {
  let text = "";
  for (const step of path) {
    if (typeof step === "number") text += `[${step}]`;
    else if (/^[A-Za-z_][\w-]*$/.test(step)) text += text === "" ? step : `.${step}`;
    else text += `[${JSON.stringify(step)}]`;
  }
  return text;
}

export function startsWithPath(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => step === path[index]);
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && startsWithPath(a, b);
}
