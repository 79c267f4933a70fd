import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createHash } from "node:crypto";
import { strFromU8, unzipSync } from "fflate";
import { decodeLink, type Link } from "../../src/core/light.ts";
import { partsOf } from "./app.ts";
import { expect, linkTo, output, test, VPN } from "./fixtures.ts";
import { listen } from "./site.ts";

const MARKUP = "<img src=x onerror=alert(1)></text><script>alert(2)</script>";

test("the iframe snippet works in a page of another origin, with the script from the docs", async ({
  app,
  page,
  visit,
  ownOrigins,
  browser,
  watch,
}) => {
  await visit(linkTo(VPN));
  await app.tab("4 Hashed").click();
  await app.button("Other formats").click();
  await app.dialog.getByLabel("Title").fill("Sets have no order");
  const field = app.dialog.getByRole("textbox", { name: "Iframe" });
  await expect(field).toHaveValue(/Sets have no order/);
  const script = /```js\n(addEventListener.*?)```/s.exec(await readFile("docs/embedding.md", "utf8"))![1];
  const html = `<!doctype html><script>${script}</script>${await field.inputValue()}`;
  const host = await listen((_, response) => response.setHeader("content-type", "text/html").end(html));
  ownOrigins.push(host.origin);
  await page.close();

  const context = await browser.newContext();
  watch(context);
  const docs = await context.newPage();
  await docs.goto(host.origin);
  const frame = docs.frameLocator("iframe");
  const embed = partsOf(frame);
  await expect(embed.stage).toHaveText("4 Hashed");
  await expect(frame.getByRole("heading", { name: "Sets have no order" })).toBeVisible();
  await expect(embed.source).toContainText("dns_servers");
  await expect(embed.plan).toContainText("1 to add");
  await embed.button("Next").click();
  await expect(embed.stage).toHaveText("5 Sent");
  await expect(frame.getByRole("link", { name: "full page" })).toHaveAttribute("href", /\/#v1\./);

  const heightOf = async (box: Promise<{ height: number } | null>) => Math.ceil((await box)!.height);
  await expect
    .poll(
      async () =>
        (await heightOf(docs.locator("iframe").boundingBox())) - (await heightOf(frame.locator("#root").boundingBox())),
    )
    .toBe(0);
  await docs.evaluate(() => frames[0]!.postMessage({ type: "whyplan:theme", theme: "dark" }, "*"));
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(
    await frame.locator("html").evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length),
  ).toBe(0);
  await context.close();
  host.close();
});

test("markup stays text in the page and in the SVG, which plays by itself", async ({ app, page, visit }) => {
  const files = { "main.tf": VPN.replace("8.8.8.8", MARKUP), [`${MARKUP.replaceAll("/", "")}.txt`]: "" };
  await visit(linkTo({ files }, { title: MARKUP, note: MARKUP }));
  await expect(app.caption).toContainText("<img src=x");
  await expect(page.locator("#root img, #root script")).toHaveCount(0);

  await app.button("Other formats").click();
  await expect(app.dialog.getByRole("textbox", { name: "Markdown" })).toHaveValue(/^\[\\<img/);
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Save SVG").click()]);
  const drawn = await page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, "image/svg+xml");
      return {
        tags: [...new Set(Array.from(svg.querySelectorAll("*"), ({ tagName }) => tagName))].sort(),
        title: svg.title,
        style: svg.querySelector("style")!.textContent,
      };
    },
    await readFile(await download.path(), "utf8"),
  );
  expect(drawn.tags).toEqual(["desc", "g", "path", "rect", "style", "svg", "text", "title"]);
  expect(drawn.title).toBe(MARKUP);
  expect(drawn.style).toContain("@keyframes arrive1");
  expect(drawn.style).not.toContain("url(");
});

test("Share warns of a long link", async ({ app, visit }) => {
  const noise = Array.from({ length: 60 }, (_, index) => createHash("sha256").update(String(index)).digest("hex"));
  await visit(linkTo(output("noise", JSON.stringify(noise))));
  await app.share();
  await expect(app.notices).toContainText("too long for some chat");
});

async function writeFiles(folder: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

const linkIn = (text: string) => (decodeLink(/#v1\.[\w.-]+/.exec(text)![0]) as { link: Link }).link;

test("a chosen folder gives its plan, and nothing private leaves unless that is asked for", async ({
  app,
  page,
  visit,
}, testInfo) => {
  const files = {
    "main.tf": `variable "stage" { default = "dev" }\n${VPN.replace('"8.8.8.8"', "local.server")}
locals {
  server = yamldecode(file("config/\${var.stage}.yaml")).server
}
resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
  password       = "Tr0ub4dor$3"
  tags           = { Code = filemd5("code.zip") }
}\n`,
    "config/dev.yaml": "server: 8.8.8.8",
    "config/prod.yaml": "server: private.example",
    "prod.tfvars": 'stage = "prod"',
    "code.zip": Buffer.from([0xff, 0]),
    ".env": "private",
  };
  await writeFiles(testInfo.outputPath("shop"), files);
  const PRIVATE = /Tr0ub4dor|private\b(?!_)/;
  await visit();
  await app.button("Add files").click();
  await page.locator("input[webkitdirectory]").setInputFiles(testInfo.outputPath("shop"));
  await expect(app.plan).toContainText(createHash("md5").update(files["code.zip"]).digest("hex"));
  await expect(app.tab(/prod\.tfvars/)).toBeVisible();
  await expect(app.tab(/\.env/)).toHaveCount(0);

  const { scenario } = linkIn(await app.share());
  expect(Object.keys(scenario.files)).toEqual(["main.tf", "config/dev.yaml"]);
  expect(JSON.stringify(scenario)).not.toMatch(PRIVATE);
  expect(page.url()).not.toContain("#v1");
  await expect(app.notices).toContainText("Withheld: 1 secret, 2 files that the plan does not read.");

  await app.button("See what goes out").click();
  await expect(app.dialog.getByRole("list", { name: "Withheld" })).toContainText("aws_db_instance.main.password");
  await app.dialog.getByText("See exactly what goes out").click();
  await expect(app.dialog.getByRole("region", { name: "What goes out of main.tf" })).toContainText(
    'password       = "withheld-1"',
  );
  await app.dialog.getByLabel("Note").pressSequentially("It is Tr0ub4dor$3.");
  const saved = async (name: string) =>
    readFile(await (await Promise.all([page.waitForEvent("download"), app.button(name).click()]))[0].path());
  expect(String(await saved("Save SVG"))).toContain("It is withheld-1.");
  expect(
    Object.values(unzipSync(await saved("Save zip")))
      .map((bytes) => strFromU8(bytes))
      .join(),
  ).not.toMatch(PRIVATE);

  await app.dialog.getByLabel("Include secrets").check();
  await app.button("Copy Link").click();
  await expect(app.dialog.getByText("Copied")).toBeVisible();
  expect(linkIn(await app.clipboard()).scenario.files["main.tf"]).toContain("Tr0ub4dor$3");
  await app.button("Close").click();
  await app.button("Share").click();
  await expect.poll(async () => JSON.stringify(linkIn(await app.clipboard()))).not.toMatch(PRIVATE);
});

test("a dropped repository opens on an environment, with the modules above it and its workspace's state", async ({
  app,
  page,
  visit,
}, testInfo) => {
  const call = 'module "m" { source = "../../modules/m" }\n';
  await writeFiles(testInfo.outputPath("repo"), {
    "envs/dev/main.tf": call + output("o", "module.m.name"),
    "envs/dev/.terraform/environment": "blue",
    "envs/dev/terraform.tfstate.d/blue/terraform.tfstate":
      '{"version":4,"outputs":{"o":{"value":"old","type":"string"}},"resources":[]}',
    "envs/prod/main.tf": output("other", "1"),
    "modules/m/main.tf": output("name", "terraform.workspace"),
  });
  await visit();
  await expect(app.editor).toBeVisible();
  const { x, y } = (await app.editor.boundingBox())!;
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [testInfo.outputPath("repo")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: x + 40, y: y + 40, data });
  await expect(app.plan).toContainText('"old" -> "blue"');
  await app.button("Open envs/prod").click();
  await expect(app.plan).toContainText("other = 1");
});
