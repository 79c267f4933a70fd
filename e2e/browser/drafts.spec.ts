import { appOn } from "./app.ts";
import { expect, linkTo, output, test } from "./fixtures.ts";

const MINE = output("mine", '"my draft"');

test("a draft outlasts a reload, a link, a lesson and a damaged link", async ({ app, page, visit }) => {
  await visit();
  await app.paste(MINE);
  await page.reload();
  await expect(app.plan).toContainText("my draft");

  await visit(linkTo(output("theirs", '"their link"')));
  await expect(app.plan).toContainText("their link");
  await app.append(output("added", '"my addition"'));
  await app.button("Lessons").click();
  await app.dialog.getByRole("link").first().click();
  await expect(app.region("Lesson")).toBeVisible();
  await page.goBack();
  await expect(app.plan).toContainText("my addition");
  await page.goBack();
  await expect(app.plan).toContainText("my draft");

  await visit(linkTo(output("theirs", '"their link"')).slice(0, -20));
  await expect(page.getByRole("alert").filter({ hasText: "cut short" })).toBeVisible();
  await expect(app.plan).toContainText("my draft");
  await app.button("Drafts").click();
  await expect(app.dialog.getByRole("listitem")).toHaveCount(2);
});

test("two tabs that edit one draft each keep their text", async ({ app, page, context, site, visit }) => {
  await visit();
  await app.paste(MINE);
  await page.reload();
  const second = appOn(await context.newPage());
  await second.page.goto(site.url);
  await second.append(output("second", '"from the second tab"'));
  await second.page.reload();
  await app.append(output("first", '"from the first tab"'));
  await page.reload();
  await second.page.reload();
  await expect(app.plan).toContainText("from the first tab");
  await expect(second.plan).toContainText("from the second tab");
});

const BROKEN_STORAGE = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  },
};

for (const [fault, script] of Object.entries(BROKEN_STORAGE)) {
  test(`${fault} storage is explained, and a reload still keeps the text`, async ({ app, page, visit }) => {
    await page.addInitScript(script);
    await visit();
    await app.paste(MINE);
    await expect(app.notices).toContainText("storage is full or blocked");
    await page.reload();
    await expect(app.plan).toContainText("my draft");
  });
}
