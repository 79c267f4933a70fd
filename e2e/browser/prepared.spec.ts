import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { WITH_LIBRARIES } from "../../scripts/bench/embed-written.ts";
import { diskLoader } from "../../src/cli/disk-loader.ts";
import { readReport } from "../../src/core/triage/index.ts";
import whyplan from "../../src/markdown/markdown-it.ts";
import { partsOf } from "./app.ts";
import { expect, linkTo, REPORT, test as base } from "./fixtures.ts";
import { gzipped, serveSite, SITE_FOLDER } from "./site.ts";

const { scenario: reported } = await readReport(REPORT, diskLoader());
const HEAVY = WITH_LIBRARIES["regex and yamldecode"].files["main.tf"];

// Each of these is past the budget unless it is prepared.
const PAGES = {
  plugin: new MarkdownIt().use(whyplan).render(`\`\`\`hcl whyplan\n${HEAVY}\`\`\`\n`),
  html: `<pre class="whyplan" title="A &quot;set&quot; &amp; more">\r\n${HEAVY.replaceAll("\n", "\r\n")}</pre>`,
  mkdocs: `<pre class="whyplan"><code class="language-hcl" aws="6.46.0">${HEAVY.replaceAll('"', "&quot;")}</code></pre>`,
  report: `<iframe src="./?embed&amp;theme=dark${linkTo(reported)}" width="100%" height="1000"></iframe>`,
};

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, provide) => {
    const folder = mkdtempSync(join(tmpdir(), "whyplan-docs-"));
    cpSync(SITE_FOLDER, folder, { recursive: true });
    for (const [name, body] of Object.entries(PAGES))
      writeFileSync(join(folder, `${name}.html`), `<!doctype html><script src="embed.js" defer></script>${body}`);
    execFileSync(process.execPath, ["dist/node/cli.js", "prepare", folder]);
    const site = await serveSite(folder);
    await provide(site);
    site.close();
    rmSync(folder, { recursive: true });
  },
});

test("a prepared embed steps without the simulator, and plans what the reader types", async ({ page, site, visit }) => {
  const embed = partsOf(page.frameLocator("iframe"));
  for (const name of Object.keys(PAGES).toReversed()) {
    site.requested.length = 0;
    await visit(`${name}.html`);
    await embed.button("Next").click();
    await expect(embed.stage).toContainText("2");
    expect(gzipped(site.requested), name).toBeLessThan(50_000);
  }
  await expect(embed.plan).toContainText("2 to add");
  await embed.source.getByRole("textbox").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type('resource "aws_sqs_queue" "more" {}');
  await expect(embed.plan).toContainText("3 to add");
  await embed.button("Reset").click();
  await expect(embed.plan).toContainText("2 to add");
});
