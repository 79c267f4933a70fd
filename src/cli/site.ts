import { existsSync } from "node:fs";
import { cp, readdir, realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Call } from "./arguments.ts";
import { SITE_FOLDER } from "./site-folder.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";

/** Copies the page's files into a folder, in place of an earlier copy. */
export async function site({ path }: Call, terminal: Terminal): Promise<number> {
  if (!existsSync(join(SITE_FOLDER, "index.html")))
    throw new Refusal("The site has not been built. Run npm run build first.");
  const own = await readdir(SITE_FOLDER);
  const present = existsSync(path) ? await readdir(path) : [];
  // Only a copy of the site has a stamp beside schemas. In any other folder, assets/ and index.html are someone else's.
  const isCopy = present.includes("stamp.txt") && present.includes("schemas");
  if (!isCopy && present.some((name) => !name.startsWith(".")))
    throw new Refusal(`${path} is not empty. Give whyplan a folder to itself, such as ${join(path, "whyplan")}.`);
  if (isCopy && (await realpath(path)) === (await realpath(SITE_FOLDER)))
    throw new Refusal(`${path} is the site itself.`);
  for (const name of own) await rm(join(path, name), { recursive: true, force: true });
  await cp(SITE_FOLDER, path, { recursive: true });
  terminal.out(`The site is in ${path}. Load its embed.js in your pages.\n`);
  return 0;
}
