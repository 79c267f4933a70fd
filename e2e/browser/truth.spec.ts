import { expect, linkTo, output, test, VPN } from "./fixtures.ts";

const FAILS_AT_APPLY = `resource "terraform_data" "first" {}

resource "terraform_data" "second" {
  lifecycle {
    precondition {
      condition     = terraform_data.first.id == ""
      error_message = "Never holds."
    }
  }
}
`;

test("a failed apply is called one, and the focus stays in the output", async ({ app, page, visit }) => {
  await visit(linkTo(FAILS_AT_APPLY));
  await expect(app.plan).toContainText("2 to add");
  await app.tab("Apply").click();
  await expect(app.region("Result of apply")).toContainText("Never holds.");
  await app.button("Apply").press("Enter");
  await expect(app.notices).toContainText("The apply failed: Resource precondition failed");
  await expect(app.plan).toBeVisible();
  await expect(page.locator(".output:focus-within")).toBeVisible();
});

test("while the text is broken, the console answers for the last good one and says so", async ({
  app,
  page,
  visit,
}) => {
  await visit(linkTo('variable "size" {\n  default = 41\n}\n'));
  await expect(app.plan).toContainText("No changes");
  await app.append('output "half" {\n  value =');
  await app.tab("Console").click();
  await page.getByRole("textbox", { name: "Expression" }).fill("var.size + 1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText(/last text that could be read.*42/s);
  await app.append(" var.missing\n}\n");
  await expect(page.getByRole("log")).toContainText("The configuration has an error");
});

test("a stand-in that is invalid or unused is shown as such", async ({ app, page, visit }) => {
  const files = { "main.tf": `variable "size" {\n  type = number\n}\n${output("size", "var.size")}` };
  await visit(linkTo({ files, standIns: { "var.size": '"large"', "var.gone": "1" } }));
  await app.tab(/assumption/).click();
  await expect(page.getByRole("listitem").filter({ hasText: "var.gone" })).toContainText("not in use");
  await expect(page.getByRole("textbox", { name: "var.size" })).toHaveAttribute("aria-invalid", "true");
});

test("a paste ends the story and the plan of the text that it replaces", async ({ app, visit }) => {
  await visit();
  await app.line("client_cidr_block").click();
  await expect(app.caption).toContainText("10.64.0.0/22");
  await app.paste(VPN);
  await expect(app.stage).toHaveText("1 Written");
  await expect(app.caption).toContainText("8.8.8.8");
  await app.paste('variable "something_else_entirely" {\n  default = [\n}\n');
  await expect(app.plan).toContainText("Error");
  await expect(app.steps).not.toContainText("8.8.8.8");
});

test("an error leads to its place", async ({ app, page, visit }) => {
  await visit(linkTo({ files: { "main.tf": "", "other.tf": output("a", "var.missing") } }));
  await expect(app.editor).toBeVisible();
  await app.plan.getByRole("button", { name: /other.tf line 2/ }).click();
  await expect(app.source.getByRole("textbox")).toBeFocused();
  await page.keyboard.type("!");
  expect(await app.text()).toBe(output("a", "!var.missing"));
});

test("a link and a reload open on the tab, line and step that were on show", async ({ app, page, visit }) => {
  await visit("#lesson=edited-rule");
  const chosen = page.locator(".line.current");
  for (const [tab, line] of [
    ["Plan", /\+ from_port += 443/],
    ["Apply", /Modifications complete/],
  ] as const) {
    await app.tab(tab).click();
    await app.line(line).first().click();
    await expect(chosen).toHaveText(line);
    await app.button(tab === "Plan" ? "Back" : "Next").click({ force: true });
    const caption = (await app.caption.textContent())!;
    const link = await app.share();
    for (const open of [() => page.reload(), () => page.goto("about:blank").then(() => page.goto(link))]) {
      await open();
      await expect(app.tab(tab).first()).toHaveAttribute("aria-selected", "true");
      await expect(chosen).toHaveText(line);
      await expect(app.caption).toHaveText(caption);
    }
  }
});

for (const width of [1280, 390]) {
  test(`at ${width} pixels, a plan's values and what forces replacement need no scrolling sideways`, async ({
    app,
    page,
    visit,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await visit("#lesson=count-shift");
    await expect(app.plan).toContainText("# forces replacement");
    const beyond = await app.plan.evaluate(
      (region) =>
        [...region.querySelectorAll("span")].filter(
          (span) => span.getBoundingClientRect().right > region.getBoundingClientRect().right + 1,
        ).length,
    );
    expect(beyond).toBe(0);
  });
}
