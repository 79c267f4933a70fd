import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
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
  await visit("#lesson=dns-server-order).");
  await expect(app.region("Lesson")).toBeVisible();
  await page.reload();
  await expect(app.region("Lesson")).toBeVisible();
  await page.goBack();
  await expect(app.plan).toContainText("my addition");
  await page.goBack();
  await expect(app.plan).toContainText("my draft");

  await visit(linkTo(output("theirs", '"their link"')).slice(0, -20));
  await expect(page.getByRole("alert").filter({ hasText: "cut short" })).toBeVisible();
  await expect(app.plan).toContainText("my draft");
  await app.button("Drafts").click();
  await expect(app.dialog.getByRole("listitem")).toContainText(["their link", "my draft"]);
});

test("Back leaves a lesson for the example, after a reload too", async ({ app, page, visit }) => {
  await visit();
  await expect(app.plan).toContainText("office");
  await visit("#lesson=count-shift");
  await expect(app.region("Lesson")).toBeVisible();
  await page.reload();
  await expect(app.region("Lesson")).toBeVisible();
  await page.goBack();
  await expect(app.plan).toContainText("office");
});

test("a deleted file comes back after a key and a reload", async ({ app, page, visit }) => {
  await visit(linkTo({ files: { "main.tf": "", "mine.tf": MINE } }));
  await app.button("Rename or delete").click();
  await app.button("Delete mine.tf").click();
  await app.append("#");
  await page.reload();
  await app.button("Undo the last change").click();
  await app.button("Undo the last change").click();
  await expect(app.plan).toContainText("my draft");
  await app.button("Redo the change").click();
  await expect(app.tab("mine.tf")).toBeHidden();
  await app.button("History").click();
  await expect(app.dialog.getByRole("listitem")).toContainText(["Edited main.tf", "Deleted mine.tf", "Opened"]);
});

test("two tabs that edit one draft each keep their text", async ({ app, page, context, site, visit }) => {
  await visit();
  await app.paste(MINE);
  await expect(app.plan).toContainText("my draft");
  const second = appOn(await context.newPage());
  await second.page.goto(site.url);
  await expect(second.plan).toContainText("my draft");
  await second.paste(output("second", '"from the second tab"'));
  await second.page.reload();
  await page.reload();
  await expect(app.plan).toContainText("my draft");
  await expect(second.plan).toContainText("from the second tab");
  await app.button("Drafts").click();
  await expect(app.dialog.getByRole("listitem")).toHaveCount(2);
});

test("a draft of format 1 moves to the database whole", async ({ app, page, visit }) => {
  const { key, draft } = JSON.parse(readFileSync("src/app/drafts/fixtures/draft-v1.json", "utf8"));
  await visit("stamp.txt");
  await page.evaluate(([name, text]) => localStorage.setItem(name, text), [key, JSON.stringify(draft)]);
  await visit();
  await expect(app.tab("modules/é/main.tf")).toBeVisible();
  expect(await page.evaluate((name) => localStorage.getItem(name), key)).toBeNull();
  await page.reload();
  await expect(app.source).toContainText('variable "a"');
  await expect(page).toHaveTitle(/A title/);
});

test("a project of 6 MB is kept through a reload just after a key", async ({ app, page, visit }) => {
  await visit(linkTo({ files: { "main.tf": MINE, "data.txt": "0123456789\n".repeat(550_000) } }));
  await app.append("# first");
  await expect(page).not.toHaveURL(/#/);
  await app.button("Drafts").click();
  await expect(app.dialog).toContainText("# first");
  await page.keyboard.press("Escape");
  await app.append(" last");
  await page.reload();
  await expect(app.source).toContainText("# first last");
  await expect(app.tab("data.txt")).toBeVisible();
});

const BROKEN_STORAGE = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked: () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  },
};

for (const [fault, script] of Object.entries(BROKEN_STORAGE)) {
  test(`with ${fault} storage, the page offers a download and warns before leaving`, async ({ app, page, visit }) => {
    await page.addInitScript(script);
    await visit();
    await app.paste(MINE);
    await expect(app.notices).toContainText("storage is full or blocked");
    const [saved] = await Promise.all([page.waitForEvent("download"), app.button("Download my work").click()]);
    expect(strFromU8(unzipSync(readFileSync(await saved.path()))["project/main.tf"]!)).toBe(MINE);

    await visit("#v1.cut");
    await expect(app.notices).toContainText("cut short");
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await page.evaluate(() => location.reload());
    await asked;
    await expect(app.plan).toContainText("my draft");
    expect(page.url()).not.toContain("#");
  });
}
