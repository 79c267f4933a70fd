import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Browser } from "@playwright/test";
import { gzipped, serveSite, type Site } from "../../e2e/browser/site.ts";
import config from "../../playwright.config.ts";
import { diskLoader } from "../../src/cli/disk-loader.ts";
import { entryScript } from "../../src/cli/site-folder.ts";
import { groupBy } from "../../src/core/base/index.ts";
import { frameName } from "../../src/views/frame-name.ts";
import { packOpening } from "../../src/views/pack-opening.ts";
import { ownSamples, samplesIn, type Sample } from "./embed-samples.ts";
import { median } from "./median.ts";
import { printHeading, printRow } from "./table.ts";

const BUDGET_KB = 300;
const MOST_NAMED = 5;

interface Framed extends Sample {
  readonly frameName?: string;
}

interface Weighed extends Sample {
  readonly kilobytes: number;
  readonly files: number;
}

/** Opens each recording in `folders`, or else each lesson and written sample, as an embed: bare, as a copied iframe, and prepared. */
export async function measureEmbeds(built: string, folders: readonly string[]): Promise<void> {
  const samples = folders.length === 0 ? ownSamples() : [];
  for (const folder of folders) samples.push(...(await samplesIn(folder)));
  printSizes("Gzipped script of an embed by its address alone", await weigh(samples, built));

  const [build, loader] = [await entryScript(built), diskLoader()];
  const copied: Framed[] = [];
  for (const sample of samples.filter(({ fragment }) => fragment.startsWith("#v"))) {
    const packed = await packOpening({ scenario: sample.scenario }, build, loader);
    copied.push({ ...sample, frameName: frameName(sample.fragment, packed) });
  }
  printSizes("The same as a copied iframe", await weigh(copied, built));
  const lengths = copied.map((each) => each.frameName?.length ?? 0);
  console.log(`Its name has ${median(lengths)} characters at the median, and ${Math.max(...lengths)} at most.`);

  const docs = mkdtempSync(join(tmpdir(), "whyplan-embeds-"));
  cpSync(built, docs, { recursive: true });
  const frames = samples.map(({ fragment }) => `<iframe src="?embed${fragment}"></iframe>`);
  writeFileSync(join(docs, "guide.html"), frames.join("\n"));
  execFileSync(process.execPath, [join(built, "../node/cli.js"), "prepare", docs]);
  printSizes("The same after whyplan prepare", await weigh(samples, docs));
  rmSync(docs, { recursive: true });
}

/** Adds up the script that each embed fetches. */
async function weigh(samples: readonly Framed[], built: string): Promise<Weighed[]> {
  const site = await serveSite(built);
  const browser = await chromium.launch(config.use?.launchOptions);
  const weighed: Weighed[] = [];
  try {
    for (const sample of samples) {
      const scripts = await scriptsOf(sample, browser, site);
      const bytes = gzipped(scripts, /\.js$/, built);
      weighed.push({ ...sample, kilobytes: Math.round(bytes / 1000), files: scripts.length });
    }
  } finally {
    await browser.close();
    site.close();
  }
  return weighed;
}

function printSizes(title: string, weighed: readonly Weighed[]): void {
  printHeading(title, ["Sort", "Embeds", "Median", "Most", "Median files", "Over the budget"]);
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
async function scriptsOf(sample: Framed, browser: Browser, site: Site): Promise<string[]> {
  const host = `<!doctype html>
<script>addEventListener("message", ({ data }) => data.ready && (document.body.id = data.failed ? "failed" : "shown"))</script>
<iframe src="./?embed${sample.fragment}" name="${sample.frameName ?? ""}" width="700" height="900"></iframe>`;
  site.intercept = (path, response) => path === "host" && !!response.setHeader("content-type", "text/html").end(host);
  site.requested.length = 0;
  const page = await browser.newPage();
  await page.goto(`${site.url}host`);
  const outcome = await page.locator("body[id]").getAttribute("id");
  if (
    outcome === "failed" ||
    (await page.frameLocator("iframe").getByRole("button", { name: "Try again" }).isVisible())
  )
    throw new Error(`The embed of ${sample.name} did not open.`);
  await page.close();
  return [...new Set(site.requested)].filter((path) => path.endsWith(".js"));
}
