// For JSON whose shape nothing has checked.

export type Json = Readonly<Record<string, unknown>>;

export function isObject(json: unknown): json is Json {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

export function at(json: unknown, ...path: (string | number)[]): unknown {
  if (typeof json !== "object") return undefined;
  return path.reduce<unknown>(
    (inner, key) =>
      typeof inner === "object" && inner && Object.hasOwn(inner, key) ? (inner as Json)[key] : undefined,
    json,
  );
}

export function entriesOf(json: unknown): [string, unknown][] {
  return typeof json === "object" && json ? Object.entries(json) : [];
}
