import { expect, linkTo, output, test } from "./fixtures.ts";

const NETWORK = `resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "app" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}
`;

test("apply, edit, and ask the second plan why", async ({ app, page, visit }) => {
  await visit(linkTo(NETWORK));
  await app.plan.locator(".line", { hasText: /vpc_id += \(known after apply\)/ }).click();
  await expect(app.steps).toContainText("aws_vpc.main");

  await app.tab("JSON").click();
  await expect(app.region("JSON form")).toContainText('"format_version": "1.2"');
  await app.tab("Next plan").click();
  await expect(app.region("Plan after apply")).toContainText("No changes.");
  await app.tab("Apply").click();
  await app.button("Apply").click();
  await expect(app.plan).toContainText("No changes.");

  await app.paste(NETWORK.replace("10.0.1.0", "10.0.2.0"));
  await app.plan.getByText("# forces replacement").click();
  await expect(app.steps).toContainText("10.0.2.0/24");

  const link = await app.share();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.stage).toContainText("Forces replacement");

  await app.tab("State").click();
  await expect(app.editor).toContainText('"serial"');
  await app.button("Clear state").click();
  await expect(app.plan).toContainText("2 to add");
});

test("a variable with no value gets a stand-in that can be edited, and the console sees it", async ({
  app,
  page,
  visit,
}) => {
  await visit(linkTo(`variable "team" {\n  type = string\n}\n${NETWORK}${output("shout", "upper(var.team)")}`));
  await app.tab(/assumption/).click();
  await page.getByRole("textbox", { name: "var.team" }).fill('"platform"');
  await app.tab("Plan").click();
  await expect(app.plan).toContainText('shout = "PLATFORM"');

  await app.tab("Console").click();
  await page.getByRole("textbox", { name: "Expression" }).fill("[var.team, aws_vpc.main.id]");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText(/"platform",\s+\(known after apply\)/);
  await expect(page.getByRole("log")).toContainText("type: tuple");
  await page.getByRole("textbox", { name: "Expression" }).fill('yamldecode("[7, 8]")[1] * 11');
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText("88");
});
