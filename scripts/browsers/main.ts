// Pastes, steps, shares and reopens in Firefox and WebKit, with real keys, clicks and clipboard, and uses an example in
// a docs page. Run `npm run build` first. The arguments name the browsers; screenshots are left outside the project.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect as expectSoon } from "@playwright/test";
import { listen, serveSite, type Site } from "../../e2e/browser/site.ts";
import { outsideFolder } from "../outside.ts";
import { DRIVERS, type Driver } from "./drivers.ts";

const expect = expectSoon.configure({ timeout: 90_000 });

const CONFIGURATION = `resource "aws_sqs_queue" "work" {
  for_each = toset([for name in ["mail", "jobs", "mail"] : upper(name)])
  name     = each.key
}
`;

const DOCS_PAGE = `<!doctype html><meta charset="utf-8"><script src="embed.js" defer></script>
<body style="max-width: 700px; color: oklch(90% 0.01 250); background: #111">
<pre class="whyplan" show="output.a">output "a" { value = [for n in [1, 2] : n * 21] }</pre>`;

const region = (name: string): string => `[aria-label="${name}"]`;
const STAGE = `${region("Stages")} [aria-selected=true]`;

/** Runs in the page. The embed is of the same origin, so the docs page can look into it. */
const FIND = `(selector, text = "") => {
  const frame = document.querySelector("[data-whyplan]")?.shadowRoot?.querySelector("iframe");
  const element = [...(frame?.contentDocument ?? document).querySelectorAll(selector)].find((one) => one.textContent.includes(text));
  if (!element) return null;
  const [box, outer] = [element, frame].map((one) => one?.getBoundingClientRect() ?? { x: 0, y: 0 });
  return { text: element.textContent, x: Math.round(outer.x + box.x + Math.min(box.width / 2, 60)), y: Math.round(outer.y + box.y + Math.min(box.height / 2, 12)) };
}`;

interface Found {
  readonly text: string;
  readonly x: number;
  readonly y: number;
}

async function trial(driver: Driver, site: Site, shoot: (name: string) => Promise<void>): Promise<void> {
  const look = async (selector: string, text?: string): Promise<Found | null> =>
    (await driver.evaluate(`(${FIND})(...${JSON.stringify([selector, text ?? ""])})`)) as Found | null;
  async function see(selector: string, text?: string): Promise<Found> {
    await expect.poll(() => look(selector, text), `${selector} with "${text}"`).not.toBeNull();
    return (await look(selector, text))!;
  }
  async function click(selector: string, text?: string): Promise<void> {
    const { x, y } = await see(selector, text);
    await driver.click(x, y);
  }
  /** The clipboard is reached through a field of the trial's own, as a person would reach it from another program. */
  async function throughField(text: string, key: "c" | "v"): Promise<string> {
    await driver.evaluate(
      `void document.body.append(Object.assign(document.createElement("textarea"), { id: "own", value: ${JSON.stringify(text)}, style: "position: fixed; inset: 0 auto auto 0; z-index: 99" }))`,
    );
    await click("#own");
    await driver.control("a");
    await driver.control(key);
    await expect.poll(() => driver.evaluate("own.value")).not.toBe("");
    return String(await driver.evaluate("[own.value, own.remove()][0]"));
  }

  await driver.goto(site.url);
  await see(".monaco-editor .view-line");
  await throughField(CONFIGURATION, "c");
  await click(".monaco-editor .view-line");
  await driver.control("a");
  await driver.control("v");
  await see(region("Plan"), "2 to add");
  await driver.type("# typed here\n");
  await see(".view-lines", "typed\u00A0here");

  await click(".view-line span span", "for_each");
  await click("button", "Step through");
  await see(STAGE, "1 ");
  await click(".transport button", "Next");
  const stage = (await see(STAGE, "2 ")).text;
  const caption = (await see(".caption")).text;
  await shoot("page");

  await click("button", "Share");
  await see("body", "Link copied");
  const link = await throughField("", "v");
  expect(link).toContain(`${site.url}#v`);

  await click('[aria-label="Other formats"]');
  await see("dialog", "Save SVG");
  expect(await driver.evaluate('document.querySelector("dialog").offsetHeight')).toBeGreaterThan(300);
  await shoot("dialog");
  await see("dialog textarea", ' name="whyplan.');
  const iframe = (await see("dialog textarea", "<iframe")).text;

  await driver.evaluate("void location.reload()");
  await see(".view-lines", "typed\u00A0here");
  await see(STAGE, stage);

  await driver.goto("about:blank");
  await driver.goto(link);
  await see(region("Plan"), 'aws_sqs_queue.work["MAIL"]');
  await see(STAGE, stage);
  await see(".caption", caption);

  await driver.goto(`${site.url}docs`);
  await expect
    .poll(() => driver.evaluate('!!document.querySelector("[data-whyplan]")?.shadowRoot?.querySelector(".live")'))
    .toBe(true);
  await see("html[data-theme=dark]");
  await click(".transport button", "Next");
  await see(".caption", "42");
  await click("textarea");
  await driver.control("End");
  await driver.type("\n# mine");
  await see("pre", "# mine");
  await see("button", "Reset");
  await shoot("embed");

  await openElsewhere(iframe, driver, site);
  await shoot("iframe");
}

/** A copied iframe, in a page of another origin, must show its step without the simulator. */
async function openElsewhere(iframe: string, driver: Driver, site: Site): Promise<void> {
  const script = `addEventListener("message", ({ data }) => data.ready && !data.failed && (document.title = "shown"))`;
  const page = `<!doctype html><script>${script}</script>${iframe}`;
  const host = await listen((_, response) => response.setHeader("content-type", "text/html").end(page));
  try {
    await driver.goto("about:blank");
    site.requested.length = 0;
    await driver.goto(host.origin);
    await expect.poll(() => driver.evaluate("document.title")).toBe("shown");
    expect(site.requested.join()).toContain("unpack-opening");
    expect(site.requested.join()).not.toContain("simulator");
  } finally {
    host.close();
  }
}

const site = await serveSite();
site.intercept = (path, response) =>
  path === "docs" && !!response.setHeader("content-type", "text/html").end(DOCS_PAGE);
const folder = outsideFolder("browsers");
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(DRIVERS)) {
    const start = DRIVERS[name];
    if (!start) throw new Error(`There is no browser "${name}". There are ${Object.keys(DRIVERS).join(", ")}.`);
    const driver = await start();
    const shoot = async (what: string): Promise<void> =>
      writeFileSync(join(folder, `${name}-${what}.png`), await driver.screenshot(), "base64");
    try {
      await trial(driver, site, shoot);
      console.log(
        `${name}: pasted, stepped, shared, reloaded, reopened, and used an embed and a copied iframe. Screenshots are in ${folder}.`,
      );
    } catch (problem) {
      process.exitCode = 1;
      console.error(`${name} failed (see ${join(folder, `${name}-failure.png`)}):`, problem);
      await shoot("failure");
    } finally {
      await driver.close();
    }
  }
} finally {
  site.close();
}
