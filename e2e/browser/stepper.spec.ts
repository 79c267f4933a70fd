import { expect, linkTo, test } from "./fixtures.ts";

const TEAMS = `variable "teams" {
  default = { web = ["ann", "bob"], data = ["cy"] }
}

locals {
  members = flatten([for team, users in var.teams : [for user in users : "\${team}.\${user}"]])
}

resource "terraform_data" "member" {
  for_each = toset(local.members)
  input    = upper(each.key)
}
`;

test("steps from the editor into a local and out again, and a link opens the same step", async ({
  app,
  page,
  visit,
}) => {
  await visit(linkTo(TEAMS));
  await app.editor.getByText("toset").click();
  await app.button("Step through").click();
  await app.button("Step into local.members").click();
  const expression = app.steps.getByRole("group", { name: "The expression" });
  await expect(expression).toContainText("flatten(");
  await app.steps.getByRole("tab", { name: /Round 2\.2/ }).click();
  await expect(app.steps.getByRole("list", { name: "Bindings" })).toContainText('user = "bob"');
  await expect(expression).toContainText('⇒ "web.bob"');
  const link = await app.share();
  await app.button("Step out").click();
  await expect(expression).toContainText("toset(local.members");
  await expect(app.button("Step out")).toBeHidden();

  await page.goto("about:blank");
  await page.goto(link);
  await expect(expression).toContainText('⇒ "web.bob"');
});

test("steps from a line of the plan, in any instance", async ({ app, visit }) => {
  await visit(linkTo(TEAMS));
  await app.plan.getByText('"WEB.ANN"').last().click();
  await app.button("Step through the expression").click();
  await expect(app.picker("Instance")).toHaveValue(/web\.ann/);
  await app.picker("Instance").selectOption({ index: 0 });
  await app.steps.getByRole("tab").last().click();
  await expect(app.steps.getByRole("group", { name: "The expression" })).toContainText('⇒ "DATA.CY"');
});

test("steps from the console, with a function that the configuration does not use", async ({ app, page, visit }) => {
  await visit(linkTo(TEAMS));
  await app.tab("Console").click();
  await page.getByRole("textbox", { name: "Expression" }).fill('cidrsubnet("10.0.0.0/16", 8, length(local.members))');
  await app.button("Evaluate").click();
  await app.button("Step through it").click();
  await app.steps.getByRole("tab").last().click();
  await expect(app.steps.getByRole("group", { name: "The expression" })).toContainText('⇒ "10.0.3.0/24"');
});
