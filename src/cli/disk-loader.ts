import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Loader } from "../core/internal.ts";
import { SITE_FOLDER } from "./site-folder.ts";

/** Reads schemas from a folder: by default, those that come with the package. */
export function diskLoader(folder: string = join(SITE_FOLDER, "schemas")): Loader {
  return async (path) => JSON.parse(await readFile(join(folder, path), "utf8"));
}
