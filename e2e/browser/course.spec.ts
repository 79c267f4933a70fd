import AxeBuilder from "@axe-core/playwright";
import { decodeLink } from "../../src/core/light.ts";
import { expect, test } from "./fixtures.ts";

const shared = async (app) => decodeLink(new URL(await app.share()).hash).link;

test("the course starts with the language, remembers progress, and is searched by symptom", async ({
  app,
  page,
  visit,
}) => {
  await visit();
  await app.button("Lessons").click();
  await app.dialog.getByRole("link", { name: /^Start: / }).click();
  await expect(app.caption).toContainText("local.ports");
  await app.button("Just show me").click();
  await page.reload();
  await app.button("Lessons").click();
  await expect(app.dialog.getByRole("link", { name: "Continue: Object and map" })).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await app.dialog.getByRole("searchbox").pressSequentially("wrong order");
  await expect(app.dialog.getByRole("link", { name: "The DNS servers arrive in another order" })).toBeVisible();
});

test("a fix keeps the learner's edits, and Start again can be undone", async ({ app, visit }) => {
  await visit("#lesson=repeated-zone");
  await app.button("Just show me").click();
  await app.append("\n# my own note\n");
  await app.button(/^Fix it/).click();
  await expect(app.region("Lesson").getByRole("status")).toContainText("Fixed");
  await expect(app.region("Lesson").getByRole("status")).toBeFocused();
  await expect(app.editor).toContainText("my own note");
  await app.button("Start again").click();
  await expect(app.editor).not.toContainText("my own note");
  await app.notices.getByRole("button", { name: "Undo" }).click();
  await expect(app.editor).toContainText("my own note");
});

test("other text is not a fix, and is not shared under the lesson's title", async ({ app, visit }) => {
  await visit("#lesson=set-reorders");
  await app.button("Just show me").click();
  await app.paste('output "a" {\n  value = 1\n}\n');
  await expect(app.region("Lesson").getByRole("status")).toContainText("but so is aws_ec2_client_vpn_endpoint.office");
  const link = await shared(app);
  expect([link.title, link.note]).toEqual([undefined, undefined]);
  await app.button("Start again").click();
  await expect.poll(async () => (await shared(app)).title).toBe("The DNS servers arrive in another order");
});

test("closing a lesson drops its note, and keeps a title that was typed", async ({ app, page, visit }) => {
  await visit("#lesson=dns-server-order");
  await app.button("Other formats").click();
  await app.dialog.getByLabel("Title").clear();
  await app.dialog.getByLabel("Title").pressSequentially("Our resolvers");
  await page.keyboard.press("Escape");
  await app.button("Close the lesson").click();
  await expect(app.region("Lesson")).toBeHidden();
  await expect(page).toHaveTitle("Our resolvers · whyplan");
  const link = await shared(app);
  expect([link.title, link.note]).toEqual(["Our resolvers", undefined]);
  expect(link.scenario.files["main.tf"]).toContain("dns_servers");
});
