import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { decodeLink, load, openSession, type Loader } from "../core/internal.ts";
import { embedsIn } from "../markdown/built-page.ts";
import { BadExample } from "../markdown/example.ts";
import { holdsCodeBlock } from "../markdown/mark.ts";
import { openExample, openingStory, type Embedded } from "../markdown/opening.ts";
import { openingOf } from "../views/opening.ts";
import { OPTIONS } from "../views/planned.ts";
import { PREPARED_FOLDER, PREPARED_LIST, preparedName, type Prepared } from "../views/prepared.ts";
import type { Call } from "./arguments.ts";
import { Refusal } from "./refusal.ts";
import { SITE_FOLDER } from "./site-folder.ts";
import type { Terminal } from "./terminal.ts";

/** Works out the first step of each embed in a built docs site, and writes it into that site's copy of the page. */
export async function prepare({ path }: Call, terminal: Terminal): Promise<number> {
  const files = (await readdir(path, { recursive: true })).map((file) => join(path, file)).toSorted();
  const copies = await copiesOfPage(files, path);
  const prepared = new Map<string, string>();
  let failed = 0;
  for (const page of files.filter((file) => /\.html?$/i.test(file))) {
    for (const fragment of embedsIn(await readFile(page, "utf8"))) {
      const name = await preparedName(fragment);
      try {
        const made = prepared.has(name) ? undefined : await preparedFor(fragment, terminal.loader);
        if (made) prepared.set(name, JSON.stringify(made));
      } catch (problem) {
        if (!(problem instanceof BadExample)) throw problem;
        terminal.err(`${page}: an embed cannot be opened. ${problem.message}\n`);
        failed++;
      }
    }
  }
  for (const copy of copies) {
    await rm(join(copy, PREPARED_FOLDER), { recursive: true, force: true });
    await mkdir(join(copy, PREPARED_FOLDER));
    for (const [name, json] of prepared) await writeFile(join(copy, PREPARED_FOLDER, name), json);
    await writeFile(join(copy, PREPARED_LIST), JSON.stringify([...prepared.keys()]));
  }
  terminal.out(`${prepared.size} ${prepared.size === 1 ? "embed is" : "embeds are"} prepared.\n`);
  return failed > 0 ? 1 : 0;
}

/** The folders that `whyplan site` filled. A site has one for each language that it is built in. */
async function copiesOfPage(files: readonly string[], site: string): Promise<string[]> {
  const all = new Set(files);
  const copies = files
    .filter((file) => basename(file) === "page.htm" && all.has(join(dirname(file), "stamp.txt")))
    .map((file) => dirname(file));
  if (copies.length === 0)
    throw new Refusal(
      `${site} holds no copy of the page. Run whyplan site, build the docs, and give the built folder.`,
    );
  // Only the page of the same release can read what is prepared.
  const own = await readFile(join(SITE_FOLDER, "page.htm"), "utf8");
  for (const copy of copies) {
    if ((await readFile(join(copy, "page.htm"), "utf8")) !== own)
      throw new Refusal(`${copy} is from another release of whyplan. Run whyplan site, and build the docs again.`);
  }
  return copies;
}

/** Undefined for a lesson, which comes prepared. */
async function preparedFor(fragment: string, loader: Loader): Promise<Prepared | undefined> {
  const embedded = await embeddedAt(fragment, loader);
  return embedded && { ...embedded, opening: await openingOf(embedded, loader) };
}

async function embeddedAt(fragment: string, loader: Loader): Promise<Embedded | undefined> {
  if (holdsCodeBlock(fragment)) {
    return openExample(fragment, loader, async (example, scenario) =>
      openingStory(example, openSession(scenario, await load(scenario, loader), OPTIONS)),
    );
  }
  if (!/^#v\d/.test(fragment)) return undefined;
  const decoded = decodeLink(fragment);
  if (!decoded.ok) throw new BadExample(decoded.problem);
  return decoded.link;
}
