import { pathTo, type Path } from "../base/index.ts";
import { withOrigin } from "./copy.ts";
import { annotateParts } from "./parts.ts";
import type { Origin } from "./provenance.ts";
import type { Value } from "./value.ts";

/** For a value that comes whole from outside the configuration: each part gets the origin, with its own path. */
export function withOrigins(value: Value, source: Origin["source"], instance: string, path: Path = []): Value {
  if (value.kind === "null") return value;
  const parts = annotateParts(value, (part, step) => withOrigins(part, source, instance, pathTo(path, step)));
  return withOrigin(parts, { source, instance, path });
}
