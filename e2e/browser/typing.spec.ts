import { LESSONS } from "../../src/lessons/index.ts";
import type { App } from "./app.ts";
import { expect, linkTo, output, test } from "./fixtures.ts";

/** Key by key. Where the line could go on with a completion, it waits for the list before it presses Enter. */
async function typeWithPauses({ page }: App, text: string) {
  for (const line of text.trimEnd().split("\n")) {
    await page.keyboard.type(line);
    if (/[\w"]$/.test(line)) await page.waitForTimeout(150);
    await page.keyboard.press("Enter");
  }
}

const TRAPS = `variable "rules" {
  type = any
  description = "office"
  sensitive = false
}

locals {
  script = <<EOT
{ not: [closed
  EOT
  names = [for rule in var.rules : "\${rule.name}-("]
}

resource "aws_security_group" "web" {
  dynamic "ingress" {
    for_each = var.rules
    iterator = rule
    content {
      self = true
    }
  }
}
`;

// WHYPLAN_EVERY_LESSON=1 types them all, which takes some minutes.
const TYPED = LESSONS.filter(({ id }) => process.env.WHYPLAN_EVERY_LESSON ?? id === "dns-server-order").flatMap(
  ({ id, scenario }) =>
    Object.entries(scenario.files)
      .filter(([path]) => /\.tf(vars)?$/.test(path))
      .map(([path, text]) => [id, path, text] as const),
);

for (const [name, path, text] of [
  ...TYPED,
  ["traps", "main.tf", TRAPS],
  ["values", "terraform.tfvars", "a = true\nb = null\n"],
] as const) {
  test(`what is typed arrives as typed: ${name}, ${path}`, async ({ app, visit }) => {
    await visit(linkTo({ files: { [path]: "" } }));
    await app.editor.click();
    await typeWithPauses(app, text);
    expect(await app.text()).toBe(`${text.trimEnd()}\n`);
  });
}

test("Enter and Tab take a completion only once it is chosen, and new lines are indented", async ({
  app,
  page,
  visit,
}) => {
  await visit(linkTo(""));
  const list = page.locator(".suggest-widget.visible");
  await app.editor.click();
  await page.keyboard.type('output "a" {\nsensitive = fal');
  await page.keyboard.type("se\nval");
  await expect(list).toContainText("value");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("[\nabs");
  await expect(list).toContainText("abspath");
  await page.keyboard.type("\n]\n}");
  expect(await app.text()).toBe('output "a" {\n  sensitive = false\n  value = [\n    abs\n  ]\n}');
});

test("Tab leaves the editor only straight after Escape, and a new file has the cursor", async ({
  app,
  page,
  visit,
}) => {
  await visit(linkTo(output("a", "1")));
  await expect(app.editor).toBeVisible();
  await app.button("Add files").click();
  await app.dialog.getByRole("textbox").fill("notes.txt");
  await page.keyboard.press("Enter");
  const field = app.source.getByRole("textbox");
  await expect(field).toBeFocused();
  for (const key of ["Escape", "a", "Tab", "b"]) await page.keyboard.press(key);
  expect(await app.text()).toBe("a b");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(field).not.toBeFocused();
});
