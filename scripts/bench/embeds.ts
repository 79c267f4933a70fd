import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Browser } from "@playwright/test";
import { serveSite, type Site } from "../../e2e/browser/site.ts";
import config from "../../playwright.config.ts";
import { groupBy } from "../../src/core/base/index.ts";
import { ownSamples, samplesIn, type Sample } from "./embed-samples.ts";
import { median } from "./median.ts";
import { printHeading, printRow } from "./table.ts";

const BUDGET_KB = 300;
const MOST_NAMED = 5;

interface Weighed extends Sample {
  readonly kilobytes: number;
  readonly files: number;
}

/** Opens each recording in `folders`, or else each lesson and written sample, as an embed, and adds up the script that it fetches. */
export async function measureEmbeds(built: string, folders: readonly string[]): Promise<void> {
  const samples = folders.length === 0 ? ownSamples() : [];
  for (const folder of folders) samples.push(...(await samplesIn(folder)));
  const site = await serveSite(built);
  const browser = await chromium.launch(config.use?.launchOptions);
  const weighed: Weighed[] = [];
  try {
    for (const sample of samples) {
      const scripts = await scriptsOf(sample, browser, site);
      const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(join(built, path))).length, 0);
      weighed.push({ ...sample, kilobytes: Math.round(bytes / 1000), files: scripts.length });
    }
  } finally {
    await browser.close();
    site.close();
  }
  printHeading("Gzipped script of an embed", ["Sort", "Embeds", "Median", "Most", "Median files", "Over the budget"]);
  for (const [sort, own] of groupBy(weighed, (each) => each.sort)) {
    const sizes = own.map(({ kilobytes }) => kilobytes);
    const over = own.filter(({ kilobytes }) => kilobytes >= BUDGET_KB);
    printRow([
      sort,
      String(own.length),
      `${median(sizes)} KB`,
      `${Math.max(...sizes)} KB (${own[sizes.indexOf(Math.max(...sizes))]!.name})`,
      String(median(own.map(({ files }) => files))),
      over.length > MOST_NAMED ? String(over.length) : over.map(({ name }) => name).join(", ") || "none",
    ]);
  }
}

/** All that is fetched until the embed tells its host that it is ready, which is after its first step if it has one. */
async function scriptsOf({ name, fragment }: Sample, browser: Browser, site: Site): Promise<string[]> {
  const page = await browser.newPage({ viewport: { width: 700, height: 900 } });
  await page.addInitScript(
    `addEventListener("message", ({ data }) => data.ready && (document.body.id = data.failed ? "failed" : "shown"))`,
  );
  site.requested.length = 0;
  await page.goto(`${site.url}?embed${fragment}`);
  const outcome = await page.locator("body[id]").getAttribute("id");
  if (outcome === "failed" || (await page.getByRole("button", { name: "Try again" }).isVisible()))
    throw new Error(`The embed of ${name} did not open.`);
  await page.close();
  return [...new Set(site.requested)].filter((path) => path.endsWith(".js"));
}
