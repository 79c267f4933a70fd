import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Loader } from "../core/internal.ts";

/** The built site. This file is two folders below the package's root, in the source and in the build alike. */
export const SITE_FOLDER: string = fileURLToPath(new URL("../../dist/site", import.meta.url));

/** Reads schemas from a folder: by default, those that come with the package. */
export function diskLoader(folder: string = join(SITE_FOLDER, "schemas")): Loader {
  return async (path) => JSON.parse(await readFile(join(folder, path), "utf8"));
}
