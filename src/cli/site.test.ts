import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { encodeLink } from "../core/light.ts";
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

/** A built docs site, with as much of the page as `prepare` looks at. */
function builtDocs(html) {
  const folder = scratch();
  mkdirSync(join(folder, "whyplan"));
  for (const name of ["page.htm", "stamp.txt"]) cpSync(join("dist/site", name), join(folder, "whyplan", name));
  writeFileSync(join(folder, "guide.html"), html);
  return folder;
}

const byHand = (value) => `<pre class="whyplan">output "a" { value = ${value} }</pre>`;
const framed = (fragment) => `<iframe src="whyplan/?embed#${fragment}"></iframe>`;
const LINK = encodeLink({ scenario: { files: { "main.tf": 'output "b" { value = 2 }' } } });

test("prepare writes a file for each different embed, and drops those of an earlier run", async () => {
  const folder = builtDocs(byHand(1) + byHand(1) + framed(LINK) + framed("lesson=dns-server-order"));
  const prepared = join(folder, "whyplan/prepared");
  expect(await whyplan(["prepare", folder])).toMatchObject({ status: 0, out: "2 embeds are prepared.\n" });
  writeFileSync(join(folder, "guide.html"), byHand('upper("x")'));
  await whyplan(["prepare", folder]);
  const names = JSON.parse(readFileSync(join(prepared, "index.json"), "utf8"));
  expect(new Set(readdirSync(prepared))).toEqual(new Set([...names, "index.json"]));
  const { opening } = JSON.parse(readFileSync(join(prepared, names[0]), "utf8"));
  expect(opening.story.expression.value).toBe('"X"');
});

test("prepare names the page of an embed that cannot be opened, and prepares the others", async () => {
  const { status, out, err } = await whyplan(["prepare", builtDocs(framed(LINK.slice(0, -9)) + byHand(1))]);
  expect({ status, out }).toEqual({ status: 1, out: "1 embed is prepared.\n" });
  expect(err).toMatch(/guide\.html: an embed cannot be opened\. This link is cut short/);
});

test("prepare refuses a folder without the page, or with another release of it", async () => {
  expect(await whyplan(["prepare", scratch()])).toMatchObject({ status: 2, err: expect.stringContaining("no copy") });
  const folder = builtDocs(byHand(1));
  writeFileSync(join(folder, "whyplan/page.htm"), "older");
  expect(await whyplan(["prepare", folder])).toMatchObject({
    status: 2,
    err: expect.stringContaining("another release"),
  });
});
