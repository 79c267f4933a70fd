// For JSON whose shape nothing has checked.

export type Json = Readonly<Record<string, unknown>>;

export function isObject(json: unknown): json is Json {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

export function at(json: unknown, ...path: (string | number)[]): unknown {
  let inner = json;
  for (let step = 0; step < path.length; step++) {
    if (typeof inner !== "object" || inner === null || !Object.hasOwn(inner, path[step]!)) return undefined;
    inner = (inner as Json)[path[step]!];
  }
  return inner;
}

export function entriesOf(json: unknown): [string, unknown][] {
  return typeof json === "object" && json ? Object.entries(json) : [];
}
