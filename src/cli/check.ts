import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { checkExamples } from "../markdown/check.ts";
import type { Call } from "./arguments.ts";
import type { Terminal } from "./terminal.ts";

/** The Markdown files below a folder, leaving out hidden folders and installed packages. */
async function pagesIn(folder: string): Promise<string[]> {
  const pages: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (/^(\.|node_modules$)/.test(entry.name)) continue;
    if (entry.isDirectory()) pages.push(...(await pagesIn(path)));
    else if (/\.(mdx?|markdown)$/i.test(entry.name)) pages.push(path);
  }
  return pages.toSorted();
}

export async function check({ operands }: Call, terminal: Terminal): Promise<number> {
  const pages: string[] = [];
  for (const path of operands)
    pages.push(...(path !== "-" && (await stat(path)).isDirectory() ? await pagesIn(path) : [path]));

  let [total, failed] = [0, 0];
  for (const page of new Set(pages)) {
    const markdown = page === "-" ? await terminal.readInput() : await readFile(page, "utf8");
    for (const { line, failures, assumptions } of await checkExamples(markdown, terminal.loader)) {
      total++;
      if (failures.length > 0) failed++;
      for (const text of assumptions) terminal.err(`Assumption in ${page}, line ${line}: ${text}\n`);
      for (const failure of failures) {
        const where = failure.line ? `\nThe example begins at ${page}:${line}.` : "";
        terminal.out(`${page}:${failure.line ?? line}: ${(failure.text + where).replaceAll(/\n(?=.)/g, "\n  ")}\n\n`);
      }
    }
  }
  if (total === 0)
    terminal.out("No example was found. An example is a fenced block with whyplan after its language.\n");
  else terminal.out(`${total - failed} of ${total} ${total === 1 ? "example holds" : "examples hold"}.\n`);
  return failed > 0 ? 1 : 0;
}
