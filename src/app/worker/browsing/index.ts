import type { Mode, ShapeChange } from "../../../core/index.ts";
import type { Catalogue, OwnSchemas, TypeTable } from "./tables.ts";

export async function catalogue(): Promise<Catalogue> {
  return (await import("./tables.ts")).catalogue();
}

export async function typeTable(mode: Mode, type: string): Promise<TypeTable | undefined> {
  return (await import("./tables.ts")).typeTable(mode, type);
}

export async function changedShapes(
  provider: string,
  from: string,
  to: string,
  search: string,
): Promise<ShapeChange[]> {
  return (await import("./tables.ts")).changedShapes(provider, from, to, search);
}

export async function readOwnSchemas(text: string): Promise<OwnSchemas> {
  return (await import("./tables.ts")).readOwnSchemas(text);
}
