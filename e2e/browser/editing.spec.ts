import { expect, linkTo, output, test } from "./fixtures.ts";

test("hover gives the schema's facts and the value, and a conversion is labelled", async ({ app, page, visit }) => {
  await visit();
  await expect(app.editor).toContainText(/tuple\s→\sset\(string\)/);
  const line = app.editor.locator(".view-line", { hasText: "dns_servers" });
  await line.hover({ position: { x: 50, y: 10 } });
  const hover = page.locator(".monaco-hover:visible");
  await expect(hover).toContainText("set of string");
  await expect(hover).toContainText("list in 4.0.0");
  await app.plan.hover();
  await expect(hover).toBeHidden();
  await app.editor.locator(".view-line", { hasText: "client_cidr_block" }).hover({ position: { x: 250, y: 10 } });
  await expect(hover).toContainText('"10.64.0.0/22"');
});

test("completion offers types, arguments and functions", async ({ app, page, visit }) => {
  await visit(linkTo(""));
  async function complete(before: string, typed: string, wanted: string) {
    await page.keyboard.insertText(before);
    await page.keyboard.type(typed);
    await page.keyboard.press("Control+Space");
    await page.locator(".suggest-widget .label-name").getByText(wanted, { exact: true }).click();
  }
  await app.editor.click();
  await complete('resource "aws_sqs_', "qu", "aws_sqs_queue");
  await complete('" "jobs" {\n  ', "delay_", "delay_seconds");
  await complete("", "leng", "length");
  await page.keyboard.insertText('"four"');
  await app.append("\n}\n");
  await expect(app.plan).toContainText(/delay_seconds += 4/);
});

test("completion comes while the schema for a later keystroke is on its way", async ({ app, page, site, visit }) => {
  const rest = '" "jobs" {}';
  await visit(linkTo(`resource "aws_sqs_${rest}`));
  await expect(app.plan).toContainText("aws_sqs_");
  await app.editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  for (const _ of rest) await page.keyboard.press("ArrowLeft");
  const held = new Map<string, () => void>();
  site.intercept = (path, _, serve) => path.startsWith("schemas/aws/") && Boolean(held.set(path, serve));
  await page.keyboard.press("Control+Space");
  await expect.poll(() => held.has("schemas/aws/names.json")).toBe(true);
  const before = held.size;
  await page.keyboard.type("queue");
  await expect.poll(() => held.size).toBeGreaterThan(before);
  held.get("schemas/aws/names.json")!();
  await expect(page.locator(".suggest-widget .label-name").getByText("aws_sqs_queue_policy")).toBeVisible();
});

test("files can be added, renamed, deleted and dropped", async ({ app, visit }) => {
  await visit(linkTo(`module "words" {\n  source = "./words"\n}\n${output("said", "module.words.word")}`));
  await app.button("Add files").click();
  await app.dialog.getByRole("textbox").fill("../out.tf");
  await app.button("Create").click();
  await expect(app.dialog).toContainText("Write a path from the root module");
  await app.dialog.getByRole("textbox").fill("phrases/main.tf");
  await app.button("Create").click();
  await app.paste(output("word", '"typed"'));
  await app.button("Rename or delete").click();
  await app.button("Rename phrases").click();
  await app.dialog.getByRole("textbox").fill("words");
  await app.button("Rename").click();
  await expect(app.plan).toContainText('said = "typed"');

  await app.drop({ "extra.tf": `\uFEFF${output("extra", '"dropped"').replaceAll("\n", "\r\n")}` });
  await expect(app.plan).toContainText('"dropped"');

  await app.button("Rename or delete").click();
  await app.button("Delete extra.tf").click();
  await expect(app.plan).not.toContainText('"dropped"');
  await app.button("Undo").click();
  await expect(app.plan).toContainText('"dropped"');
});

test("the Schema view tells an attribute's history, and takes the user's own schema", async ({ app, page, visit }) => {
  await visit(linkTo('resource "acme_box" "one" {\n  labels = ["b", "a"]\n}\n'));
  await app.tab("Schema").click();
  await app.tab("List or set?").click();
  await app.picker("From release").selectOption("3.55.0");
  await app.picker("To release").selectOption("4.0.0");
  await page.getByRole("searchbox").fill("client_vpn dns");
  await app.button("aws_ec2_client_vpn_endpoint.dns_servers").click();
  await expect(page.getByRole("row", { name: "dns_servers" })).toContainText(/set of string.*4\.0\.0.* list of string/);

  const attributes = {
    labels: { type: ["set", "string"], optional: true },
    serial: { type: "string", computed: true },
  };
  const schemas = {
    provider_schemas: {
      "registry.terraform.io/hashicorp/acme": { resource_schemas: { acme_box: { block: { attributes } } } },
    },
  };
  await app.tab("Your own schema").click();
  await page
    .getByLabel("Schema file")
    .setInputFiles({ name: "schema.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(schemas)) });
  await expect(app.notices).toContainText("Your schema is loaded");
  const link = await app.share();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.plan).toContainText(/"a",.*"b",.*serial += \(known after apply\)/s);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("one can read, step and edit, and nothing is wider than the screen", async ({ app, page, visit }) => {
    await visit();
    await app.button("Show steps").tap();
    await expect(app.button("Next")).toBeInViewport();
    await app.button("Next").tap();
    await expect(app.stage).toHaveText("2 Becomes a set");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await app.source.getByRole("textbox").fill(output("typed", '"on a phone"'));
    await expect(app.plan).toContainText('typed = "on a phone"');
  });
});
