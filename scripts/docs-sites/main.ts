// Builds real docs sites from the packed package, serves each on loopback, and uses its examples as a reader would.
// Run `npm run build` first. The arguments name the sites to try; screenshots are left in each site's folder.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { chromium, expect as expectSoon, type Page } from "@playwright/test";
import sirv from "sirv";
import { partsOf } from "../../e2e/browser/app.ts";
import { listen } from "../../e2e/browser/site.ts";
import { install, outsideFolder, runIn, writeFiles } from "../outside.ts";
import { chromiumPath } from "../setup/chromium-path.ts";
import { SITES, type DocsSite } from "./sites.ts";

const expect = expectSoon.configure({ timeout: 60_000 });

/** Packing the checkout itself would build it again. */
function pack(): string {
  const staged = outsideFolder("package");
  rmSync(staged, { recursive: true });
  cpSync("dist", join(staged, "dist"), { recursive: true });
  const manifest = JSON.parse(readFileSync("package.json", "utf8")) as object;
  writeFiles(staged, { "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  return join(staged, runIn(staged, "npm", "pack", "--silent").trim());
}

async function read(page: Page, origin: string, site: DocsSite, folder: string): Promise<void> {
  const offences: string[] = [];
  // A theme may have errors of its own.
  page
    .context()
    .on(
      "weberror",
      (error) => /\/whyplan\/|hydrat/i.test(error.error().stack ?? "") && offences.push(String(error.error())),
    );
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  page.on("console", (message) => /hydrat/i.test(message.text()) && offences.push(message.text()));
  await page.context().route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );

  // VitePress and Docusaurus follow the link without loading a page, and hydrate the one that is reloaded.
  await page.goto(origin);
  await page.getByRole("link", { name: "The guide" }).click();
  const examples = page.locator("[data-whyplan]");
  const [first, second] = [0, 1].map((index) => partsOf(examples.nth(index).frameLocator("iframe")));
  await expect(first!.caption).not.toBeEmpty();
  await page.reload();
  await expect(examples.first().locator("pre")).toBeHidden();
  await expect(examples.nth(1).locator("iframe")).toHaveCount(0);

  await first!.button("Next").click();
  await expect(first!.stage).toContainText("2");
  expect(requested.join(), "A prepared example steps without a worker").not.toContain("core.worker");
  await first!.source.getByRole("textbox").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type('locals {\nextra = "typed"\n}\n');
  await expect(first!.source).toContainText('extra = "typed"');
  await first!.button("Reset").click();
  await expect(first!.source).not.toContainText("typed");
  await expect(first!.caption).not.toBeEmpty();
  await page.screenshot({ path: join(folder, "light.png") });

  await site.darken(page);
  await examples.nth(1).scrollIntoViewIfNeeded();
  const inner = examples.nth(1).frameLocator("iframe");
  await expect(inner.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(second!.plan).toContainText("2 to destroy");
  await second!.button("Next").click();
  await expect(second!.stage).toContainText("2");
  const field = second!.source.getByRole("textbox");
  await field.fill((await field.inputValue()).replace('["exports"]', '["billing", "exports", "mail"]'));
  await expect(second!.plan).toContainText("1 to add, 0 to change, 0 to destroy");
  const slack = (): Promise<number> =>
    inner.locator("html").evaluate((html) => Math.abs(html.scrollHeight - innerHeight));
  await expect.poll(slack).toBeLessThan(2);
  await page.screenshot({ path: join(folder, "dark.png") });

  const opening = page.context().waitForEvent("page");
  await inner.getByRole("link", { name: /full page/ }).click();
  await expect(partsOf(await opening).plan).toContainText('"mail"');
  expect(offences).toEqual([]);
}

const tarball = pack();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SITES)) {
  const site = SITES[name];
  if (!site) throw new Error(`There is no site "${name}". There are ${Object.keys(SITES).join(", ")}.`);
  if (spawnSync(site.build[0], ["--version"]).error) {
    console.log(`${name}: not tried, since ${site.build[0]} is not installed`);
    continue;
  }
  const folder = outsideFolder(name);
  writeFiles(folder, site.files);
  // npm keeps an installed package of the same version.
  rmSync(join(folder, "node_modules/whyplan"), { recursive: true, force: true });
  install(folder, [...site.packages, tarball]);
  runIn(folder, "npx", "--no", "whyplan", "site", site.staticFolder);
  const checked = runIn(folder, "npx", "--no", "whyplan", "check", "docs").trim();
  runIn(folder, ...site.build);
  runIn(folder, "npx", "--no", "whyplan", "prepare", site.output);

  const server = await listen(sirv(join(folder, site.output), { dev: true }));
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
  try {
    const context = await browser.newContext({ viewport: { width: 1360, height: 1100 } });
    context.setDefaultTimeout(90_000);
    await read(await context.newPage(), server.origin, site, folder);
    console.log(`${name}: ${checked} Both were stepped through and edited. Screenshots are in ${folder}.`);
  } finally {
    await browser.close();
    server.close();
  }
}
