import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, linkTo, test, VPN } from "./fixtures.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** With `part`, only what has changed is examined, which is far quicker. */
async function expectClean(page: Page, part = "html") {
  const { violations } = await new AxeBuilder({ page }).include(part).setLegacyMode().analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} ${target.join()} ${failureSummary}`),
      ),
    )
    .toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in a lesson or an embed, in ${colorScheme}`, async ({ app, page, visit }) => {
    await page.emulateMedia({ colorScheme });
    await visit("#lesson=dns-server-order");
    await app.button("Just show me").click();
    await app.tab("5 Sent").click();
    await expect(app.editor).toBeVisible();
    await expectClean(page);
    await visit(`?embed${linkTo(VPN, { title: "A title", note: "A note" })}`);
    await app.tab("2 Becomes a set").click();
    await expectClean(page);
  });
}

test("axe finds nothing in any tab", async ({ app, page, visit }) => {
  await visit();
  const views = {
    Apply: "Apply complete",
    "Next plan": "No changes",
    JSON: "format_version",
    Console: "Evaluate",
    Schema: "dns_servers",
    Triage: "4.0.0",
    assumption: "simulated cloud",
  };
  for (const [name, sign] of Object.entries(views)) {
    await app.tab(new RegExp(name)).click();
    await expect(page.locator(".output")).toContainText(sign);
    await expectClean(page, ".output");
  }
});

test("axe finds nothing in any dialog", async ({ app, page, visit }) => {
  await visit();
  const dialogs = {
    Lessons: "DNS",
    "Paste a report": "Read the report",
    Drafts: "New and empty",
    History: "Opened",
    Options: "No object is in the state",
    "Compare versions": "1 to add",
    "Other formats": "Iframe",
    "Add files": "Create",
    "Rename or delete": "main.tf",
  };
  for (const [name, sign] of Object.entries(dialogs)) {
    await app.button(name).click();
    await expect(app.dialog).toContainText(sign);
    if (name === "Compare versions") await expect(app.region("On the left")).toBeVisible();
    await expectClean(page, "dialog");
    await page.keyboard.press("Escape");
    await expect(app.button(name)).toBeFocused();
  }
});

test("the keyboard can leave the editor, resize the panes and ask a line why", async ({ app, page, visit }) => {
  await visit();
  await app.editor.click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  const splitter = page.getByRole("separator", { name: "Width of the source" });
  await expect(splitter).toBeFocused();
  const before = (await app.source.boundingBox())!.width;
  await page.keyboard.press("ArrowLeft");
  expect((await app.source.boundingBox())!.width).toBeLessThan(before);

  await app.plan.focus();
  const current = app.plan.locator(".current");
  do await page.keyboard.press("ArrowDown");
  while (!(await current.textContent())!.includes("transport_protocol"));
  await page.keyboard.press("Enter");
  await expect(app.caption).toContainText("default");
  await expect(app.caption).toHaveAttribute("aria-live", "polite");
});
