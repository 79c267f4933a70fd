import { readFileSync } from "node:fs";
import { expect, linkTo, output, test } from "./fixtures.ts";

const QUEUES = 'resource "aws_sqs_queue" "a" {\n  name = "a"\n}\n\nresource "aws_sqs_queue" "b" {\n  name = "b"\n}\n';

test("a tfvars file says whether it is in use, and a workspace can be selected", async ({ app, page, visit }) => {
  const main = `variable "size" {\n  default = "small"\n}\n${output("said", '"${var.size} in ${terraform.workspace}"')}`;
  await visit(linkTo({ files: { "main.tf": main, "prod.tfvars": 'size = "large"\n' } }));
  await expect(app.plan).toContainText("small in default");
  await app.tab("prod.tfvars").click();
  await expect(app.source).toContainText("Not in use");
  await app.button("Use it").click();
  await app.button("Options").click();
  await app.dialog.getByRole("combobox", { name: "Workspace" }).fill("live");
  await page.keyboard.press("Enter");
  await app.button("Close").click();
  await expect(app.plan).toContainText("large in live");
  await expect(page.getByText("-var-file=prod.tfvars (workspace live)")).toBeVisible();
});

test("target, replace, drift and destroy change the plan", async ({ app, page, visit }) => {
  await visit(linkTo(QUEUES));
  async function inOptions(act: () => Promise<unknown>) {
    await app.button("Options").click();
    await act();
    await app.button("Close").click();
  }
  async function add(option: string, address: string) {
    await app.dialog.getByRole("combobox", { name: `Address to ${option}` }).fill(address);
    await page.keyboard.press("Enter");
  }
  await inOptions(() => add("target", "aws_sqs_queue.b"));
  await expect(app.plan).toContainText("1 to add");
  await inOptions(() => app.button("Remove -target=aws_sqs_queue.b").click());
  await expect(app.plan).toContainText("2 to add");
  await app.button("Apply").click();
  await expect(app.plan).toContainText("No changes");

  await inOptions(async () => {
    await add("replace", "aws_sqs_queue.b");
    await app.picker("Attribute").selectOption("delay_seconds");
    await app.button("Change the attribute").click();
    await app.dialog.getByRole("textbox", { name: "delay_seconds" }).fill("30");
  });
  await expect(app.plan).toContainText(/delay_seconds += 30 -> 0.*replaced, as requested/s);
  await app.button("Apply").click();
  await expect(app.plan).toContainText("No changes");

  await inOptions(async () => {
    await app.button("Delete the object").click();
    await app.dialog.getByRole("checkbox", { name: "Destroy" }).check();
  });
  await expect(app.plan).toContainText("0 to add, 0 to change, 1 to destroy");
});

const fixture = (name: string) => readFileSync(`e2e/recordings/lessons/count-shift/${name}`, "utf8");

test("a first visit shows the three ways in, and a pasted plan JSON has lines to click and causes to filter by", async ({
  app,
  page,
  visit,
}) => {
  await visit();
  for (const way of ["Paste a configuration", "Paste a plan or report", "Learn"])
    await expect(app.button(way)).toBeInViewport();
  await app.paste(fixture("expected/1.15.5+aws-6.46.0.plan.json"));
  await expect(page.getByText("A real plan")).toBeVisible();
  await app
    .line(/name.*forces replacement/)
    .first()
    .click();
  await expect(app.caption).toContainText("name");
  await app.findings.getByRole("button", { pressed: false }).first().click();
  await expect(app.plan).not.toContainText("Plan:");
  await expect(app.stage).toContainText("1 ");
  await page.reload();
  await app.button("Show all changes").click();
  await expect(app.plan).toContainText("Plan:");
});

test("a plan's text that is dropped on its configuration is explained beside it", async ({ app, page, visit }) => {
  await visit(linkTo(fixture("main.tf")));
  await expect(app.plan).toContainText("0 to destroy");
  await app.drop({ "plan.txt": fixture("expected/1.15.5+aws-6.46.0.plan.txt") });
  await expect(app.plan).toContainText("must be replaced");
  await expect(app.source).toContainText("aws_sqs_queue");
  await app.button("Simulate instead").click();
  await expect(page.getByText("A real plan")).toBeHidden();
  await expect(app.plan).toContainText("0 to destroy");
});
