import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The built site. This file is two folders below the package's root, in the source and in the build alike. */
export const SITE_FOLDER: string = fileURLToPath(new URL("../../dist/site", import.meta.url));

/** The script that the built page begins with, whose name tells one build from another. Empty if no page is built. */
export async function entryScript(site: string = SITE_FOLDER): Promise<string> {
  const page = await readFile(join(site, "page.htm"), "utf8").catch(() => "");
  return /<script type="module"[^>]* src="([^"]+)"/.exec(page)?.[1] ?? "";
}
