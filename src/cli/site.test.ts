import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { whyplan } from "./command.testing.ts";

// Run `npm run build` first.

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "whyplan-site-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("site copies the page, and a second copy drops the first one's assets", async () => {
  const folder = join(scratch(), "public/whyplan");
  expect((await whyplan(["site", folder])).status).toBe(0);
  writeFileSync(join(folder, "assets/old.js"), "");
  expect((await whyplan(["site", folder])).status).toBe(0);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(["embed.js", "page.htm", "schemas"]));
  expect(existsSync(join(folder, "assets/old.js"))).toBe(false);
});

test("site leaves a folder with other files alone", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "index.html"), "mine");
  expect(await whyplan(["site", folder])).toMatchObject({ status: 2, err: expect.stringContaining("is not empty") });
  expect(readdirSync(folder)).toEqual(["index.html"]);
});
