import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, linkTo, test, VPN } from "./fixtures.ts";
import { SITE_FOLDER } from "./site.ts";

const KB = 1000;

function gzipped(paths: readonly string[], wanted: RegExp): number {
  const files = [...new Set(paths)].filter((path) => wanted.test(path));
  return files.reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE_FOLDER, path))).length, 0);
}

const WAYS_IN = { "a first visit": "", "a link": linkTo(VPN), "a lesson": "#lesson=dns-server-order" };

for (const [way, address] of Object.entries(WAYS_IN)) {
  test(`the first plan of ${way} needs under 250 KB of script and 100 KB of schema`, async ({
    app,
    page,
    site,
    visit,
  }) => {
    // Each request waits for a look at the page, so that those made after the plan appeared can be told apart.
    const before: string[] = [];
    site.intercept = (path, _, serve) => {
      if (!/\.js(on)?$/.test(path)) return false;
      void page
        .evaluate(() => document.querySelector(".printout .line") !== null)
        .then(
          (planned) => planned || before.push(path),
          () => {},
        )
        .finally(serve);
      return true;
    };
    await visit(address);
    await expect(app.plan).toContainText("1 to add");
    expect(before.join()).toMatch(/simulator.*schemas\/aws/);
    expect(gzipped(before, /\.js$/)).toBeLessThan(250 * KB);
    expect(gzipped(before, /^schemas\//)).toBeLessThan(100 * KB);
  });
}

test("an embed needs under 250 KB of script in all", async ({ app, site, visit }) => {
  await visit(`?embed&theme=dark${linkTo(VPN)}`);
  await app.button("Next").click();
  await expect(app.stage).toHaveText("2 Becomes a set");
  await expect(app.page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(gzipped(site.requested, /\.js$/)).toBeLessThan(250 * KB);
});
