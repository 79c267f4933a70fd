import AxeBuilder from "@axe-core/playwright";
import MarkdownIt from "markdown-it";
import { decodeLink } from "../../src/core/light.ts";
import whyplan from "../../src/markdown/markdown-it.ts";
import { partsOf } from "./app.ts";
import { expect, linkTo, test, VPN } from "./fixtures.ts";

const ZONES = `\`\`\`hcl whyplan show=output.zones step=2 title="Zones"
output "zones" {
  value = toset([for zone in ["b", "a", "b"] : "eu-\${zone}"])
}
\`\`\`
`;

const QUEUES = `\`\`\`diff whyplan aws=6.46.0 finding=index-shift
 locals {
-  queues = ["billing", "exports"]
+  queues = ["exports"]
 }

 resource "aws_sqs_queue" "work" {
   count = length(local.queues)
   name  = local.queues[count.index]
 }
\`\`\`
`;

const SCRIPT = '<script src="embed.js" defer></script>';
const render = (markdown) => new MarkdownIt({ html: true }).use(whyplan).render(markdown);

async function openDocs({ page, site, visit }, body, head = SCRIPT) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title>${head}<body><main><h1>Docs</h1>${body}</main>`;
  site.intercept = (path, response) => path === "docs" && !!response.setHeader("content-type", "text/html").end(html);
  await visit("docs");
  const frame = page.frameLocator("iframe").first();
  return { ...partsOf(frame), frame, link: frame.getByRole("link", { name: /full page/ }) };
}

const slackOf = (frame) => frame.locator("html").evaluate((html) => Math.abs(html.scrollHeight - innerHeight));

test.use({ viewport: { width: 720, height: 1200 } });

test("an example opens on its step, fills its frame, follows the theme, and loads only when near", async ({
  page,
  site,
  visit,
}) => {
  const embed = await openDocs(
    { page, site, visit },
    render(`${ZONES}<div style="height: 4000px"></div>\n\n${QUEUES}`),
  );
  await expect(embed.stage).toHaveText("2 Round 2");
  await expect(page.locator("pre").first()).toBeHidden();
  await expect(page.getByTitle("Zones")).toBeVisible();
  await expect(embed.plan).toHaveCount(0);
  await expect(page.locator("iframe")).toHaveCount(1);
  await expect(embed.frame.locator("#root")).not.toHaveClass("fitted");
  await expect.poll(() => slackOf(embed.frame)).toBeLessThan(2);

  await page.evaluate(() => (document.body.style.cssText = "color: oklch(90% 0.01 250); background: #111"));
  await expect(embed.frame.locator("html")).toHaveAttribute("data-theme", "dark");
  expect((await new AxeBuilder({ page }).disableRules(["landmark-unique"]).analyze()).violations).toEqual([]);

  await page.locator("[data-whyplan]").last().scrollIntoViewIfNeeded();
  const second = page.frameLocator("iframe").last();
  await expect(partsOf(second).plan).toContainText("2 to destroy");
  await expect(second.locator("del")).toHaveText('- queues = ["billing", "exports"]');
});

test("the reader edits, strays and comes back, and takes their edit and step to the full page without a secret", async ({
  page,
  site,
  visit,
}) => {
  const embed = await openDocs({ page, site, visit }, render(QUEUES));
  await expect(page.locator("pre").first()).toBeHidden();
  const story = await embed.caption.textContent();
  await embed.plan.getByText("kms_data_key_reuse").first().click();
  await expect(embed.caption).not.toHaveText(story);
  await embed.button(/Back to the author/).click();
  await expect(embed.caption).toHaveText(story);

  await embed.source.getByRole("textbox").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type('locals {\n  password = "Tr0ub4dor-9x"\nmine = 1\n}');
  await expect(embed.source).toContainText("mine = 1");
  await embed.button("Reset").click();
  await expect(embed.source).not.toContainText("mine");
  await embed.button("Undo reset").click();
  await expect(embed.source).toContainText("mine = 1");

  await expect(embed.caption).toHaveText(story);
  await embed.button("Next").click();
  const stage = await embed.stage.textContent();
  const opening = page.context().waitForEvent("page");
  await embed.link.click();
  const full = partsOf(await opening);
  await expect(full.stage).toHaveText(stage);
  await expect(full.source).toContainText("mine");
  const { link } = decodeLink(new URL(await embed.link.getAttribute("href")).hash);
  expect(link.scenario.files["main.tf"]).toContain("mine = 1");
  expect(JSON.stringify(link)).not.toContain("Tr0ub4dor");
});

test("plain HTML needs no plugin, and a malformed example keeps its code", async ({ page, site, visit }) => {
  const embed = await openDocs(
    { page, site, visit },
    '<pre class="whyplan" show="output.a">output "a" { value = upper("&lt;b&gt;") }</pre><pre class="whyplan" findng="x">kept</pre>',
  );
  await expect(embed.caption).toContainText('"<B>"');
  await expect(page.frameLocator("iframe").last().getByRole("alert")).toContainText('"findng" is no option');
  await expect(page.getByText("kept")).toBeVisible();
});

test("without the script, an embed fits the frame that it is given", async ({ page, site, visit }) => {
  const frame = '<iframe src="./?embed#lesson=edited-rule" title="Lesson" width="100%" height="760"></iframe>';
  const embed = await openDocs({ page, site, visit }, frame, "");
  await expect(embed.caption).not.toBeEmpty();
  expect(await slackOf(embed.frame)).toBe(0);
  await expect(embed.link).toBeInViewport();
  await expect(embed.link).toHaveAttribute("href", /#lesson=edited-rule$/);
});

test("an embed opens on the view and the line that a link names", async ({ app, page, visit }) => {
  await visit("#lesson=eip-tags");
  await app.tab("Next plan").click();
  await app.region("Plan after apply").locator(".line.asks").filter({ hasText: "+" }).first().click();
  const line = page.locator(".line.current");
  await expect(line).toHaveCount(1);
  const [text, caption] = [await line.textContent(), await app.caption.textContent()];
  await visit(`?embed${new URL(await app.share()).hash}`);
  await expect(app.tab("Next plan")).toHaveAttribute("aria-selected", "true");
  await expect(line).toHaveText(text);
  await expect(app.caption).toHaveText(caption);
});

test("an embed opens on the instance that a link names", async ({ app, visit }) => {
  await visit(
    linkTo('resource "terraform_data" "a" {\n  for_each = toset(["x", "y"])\n  input = upper(each.key)\n}\n'),
  );
  await app.editor.getByText("upper").click();
  await app.button("Step through").click();
  await app.picker("Instance").selectOption({ index: 1 });
  await expect(app.steps).toContainText('"y"');
  const [instance, caption] = [await app.picker("Instance").inputValue(), await app.caption.textContent()];
  expect(instance).toContain('a["y"]');
  await visit(`?embed${new URL(await app.share()).hash}`);
  await expect(app.picker("Instance")).toHaveValue(instance);
  await expect(app.caption).toHaveText(caption);
  await app.picker("Instance").selectOption({ index: 0 });
  await expect(app.picker("Instance")).toHaveValue(/a\["x"\]/);
});

test("the editor indents, undoes, and lets the keyboard pass", async ({ app, page, visit }) => {
  await visit(`?embed${linkTo("locals {\n}")}`);
  const field = app.source.getByRole("textbox");
  await field.focus();
  await page.keyboard.press("Tab");
  await expect(field).not.toBeFocused();

  await field.click();
  for (const key of ["ControlOrMeta+Home", "End", "Enter", "Tab", "a", "=", "1", "Enter"])
    await page.keyboard.press(key);
  await expect(field).toHaveValue("locals {\n  a=1\n  \n}");
  while ((await field.inputValue()) !== "locals {\n}") await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.button("Reset")).toBeHidden();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(field).not.toBeFocused();
});

for (const [what, address] of Object.entries({ lesson: "#lesson=dns-server-order", link: linkTo(VPN) })) {
  test(`the embed of a ${what} keeps its step, and comes to say all that the full page does`, async ({
    app,
    visit,
  }) => {
    await visit(address);
    await expect(app.caption).not.toBeEmpty();
    const [caption, titles] = [await app.caption.textContent(), await app.findings.locator("strong").allTextContents()];
    await visit(`?embed${address}`);
    await expect(app.caption).toHaveText(caption);
    await app.button("Next").click();
    const second = await app.caption.textContent();
    await app.source.getByRole("textbox").click();
    await expect(app.findings.locator("strong")).toHaveText(titles);
    await expect(app.caption).toHaveText(second);
    await app.line("client_cidr_block").click();
    await expect(app.caption).not.toHaveText(second);
  });
}

test("an embed that starts from data leads to the expression that its story is about", async ({ app, site, visit }) => {
  await visit("?embed#lesson=dns-server-order");
  await expect(app.button("Step through the expression")).toBeVisible();
  expect(site.requested.join()).not.toContain("simulator");
  await app.button("Step through the expression").click();
  await expect(app.button("Step out")).toBeVisible();
});
