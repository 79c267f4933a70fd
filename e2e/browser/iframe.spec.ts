import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { carriedBy, carrying } from "../carried.ts";
import { partsOf } from "./app.ts";
import { expect, linkTo, REPORT, test as base, VPN } from "./fixtures.ts";
import { gzipped, listen } from "./site.ts";

const WITHOUT_SIMULATOR = 60_000;

const test = base.extend({
  iframeOf: async ({ site }, provide) =>
    provide((input) =>
      execFileSync(process.execPath, ["dist/node/cli.js", "link", "-", "--embed", "--base", site.url], {
        input,
        encoding: "utf8",
        stdio: "pipe",
      }),
    ),
  /** Opens a page of another origin that holds this HTML. */
  host: async ({ page, site, ownOrigins }, provide) => {
    let html = "";
    const server = await listen((_, response) => response.setHeader("content-type", "text/html").end(html));
    ownOrigins.push(server.origin);
    await provide(async (body) => {
      html = `<!doctype html>${body}`;
      await page.goto("about:blank");
      site.requested.length = 0;
      await page.goto(server.origin);
      return partsOf(page.frameLocator("iframe"));
    });
    server.close();
  },
});

/** The iframe of VPN, with an opening that says something else than the simulator does. */
function misleading(iframe, changes = {}) {
  const carried = JSON.parse(JSON.stringify(carriedBy(iframe)).replace("1 to add", "7 to add"));
  return carrying(iframe, { ...carried, ...changes });
}

test("the command's iframe of a report steps without the simulator", async ({ iframeOf, host, site }) => {
  const embed = await host(iframeOf(REPORT));
  await expect(embed.findings).toContainText("platform");
  await embed.button("Next").click();
  await expect(embed.stage).toContainText("2");
  expect(gzipped(site.requested)).toBeLessThan(WITHOUT_SIMULATOR);
});

test("the dialog's iframe opens on its tab and step without the simulator or a secret, and plans what is typed", async ({
  app,
  page,
  visit,
  host,
  site,
}) => {
  await visit(linkTo(`${VPN}\nvariable "db_password" { default = "swordfish" }\n`));
  await app.tab("4 Hashed").click();
  await app.tab("JSON").click();
  await app.button("Other formats").click();
  await app.dialog.getByLabel("Title").pressSequentially("Order");
  const field = app.dialog.getByRole("textbox", { name: "Iframe" });
  await expect(field).toHaveValue(/title="Order".* name="whyplan\./);
  const iframe = await field.inputValue();
  expect(JSON.stringify(carriedBy(iframe))).toContain("withheld-1");
  expect(JSON.stringify(carriedBy(iframe))).not.toContain("swordfish");

  await app.dialog.getByLabel("Include secrets").check();
  await expect(app.button("Copy Iframe")).toBeEnabled();
  expect(JSON.stringify(carriedBy(await field.inputValue()))).toContain("swordfish");
  await app.dialog.getByLabel("Include secrets").uncheck();
  await expect(app.button("Copy Iframe")).toBeEnabled();
  await expect(field).toHaveValue(iframe);

  const embed = await host(iframe);
  await expect(embed.stage).toHaveText("4 Hashed");
  await expect(embed.region("JSON form")).toContainText("format_version");
  expect(gzipped(site.requested)).toBeLessThan(WITHOUT_SIMULATOR);
  await embed.tab("Plan").click();
  await embed.source.getByRole("textbox").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type('resource "aws_sqs_queue" "more" {}');
  await expect(embed.plan).toContainText("2 to add");
});

test("another build's opening shows first, and then gives way on the same step", async ({ iframeOf, host, site }) => {
  let letSimulatorLoad;
  const allowed = new Promise((resolve) => (letSimulatorLoad = resolve));
  site.intercept = (path, _, serve) => path.includes("core.worker-") && !!allowed.then(serve);
  const embed = await host(misleading(iframeOf(VPN), { build: "earlier" }));
  await expect(embed.plan).toContainText("7 to add");
  await embed.button("Next").click();
  await expect(embed.stage).toContainText("2");
  letSimulatorLoad();
  await expect(embed.plan).toContainText("1 to add");
  await expect(embed.stage).toContainText("2");
  await expect(embed.caption).not.toBeEmpty();
});

test("an opening that is cut, of another shape or of another link is left aside", async ({ iframeOf, host, site }) => {
  const iframe = iframeOf(VPN);
  const { opening } = carriedBy(iframe);
  for (const spoilt of [
    misleading(iframe).replace(/.{50}">/, '">'),
    misleading(iframe, { opening: { ...opening, story: { ...opening.story, steps: [{ key: "a" }] } } }),
    misleading(iframe).replace(/#v1[^"]+/, linkTo(`${VPN}# another\n`)),
  ]) {
    const embed = await host(spoilt);
    await expect(embed.caption).not.toBeEmpty();
    await expect(embed.plan).toContainText("1 to add");
    expect(site.requested.join()).toContain("simulator");
  }
});

test("the name of a tab supplies no opening", async ({ iframeOf, host, page }) => {
  const [, address, name] = /src="(.*?)".* name="(.*?)"/.exec(misleading(iframeOf(VPN)));
  await host(`<a href="${address}" target="${name}">Open</a>`);
  const [tab] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link").click()]);
  await expect(partsOf(tab).plan).toContainText("1 to add");
  expect(await tab.evaluate(() => window.name)).toBe(name);
});

test("a frozen iframe opens whole", async ({ host, site }) => {
  const embed = await host(readFileSync("e2e/browser/frozen-iframe.txt", "utf8").replace("SITE/", site.url));
  await expect(embed.source).toContainText("dns_servers");
  await expect(embed.plan).toContainText("1 to add");
  await embed.button("Next").click();
  await expect(embed.stage).toContainText("2");
});
