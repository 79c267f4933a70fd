import { joinLines, run } from "../../src/core/internal.ts";
import { loader } from "../../src/core/session/simulate.testing.ts";
import { appOn } from "./app.ts";
import { expect, linkTo, output, test, VPN } from "./fixtures.ts";

test("paste, step, share, and see the same plan and step in a fresh context", async ({
  app,
  visit,
  browser,
  watch,
}) => {
  await visit();
  await app.paste(VPN);
  const { lines } = await run({ files: { "main.tf": VPN } }, loader);
  await expect.poll(() => app.plan.textContent()).toBe(joinLines(lines));
  expect((await app.plan.innerText()).trim()).toBe(joinLines(lines).trim());
  await expect(app.picker("aws")).toHaveValue("3.55.0");
  await expect(app.caption).toContainText('"8.8.8.8"');

  await app.button("Next").click();
  await app.button("Next").click();
  await expect(app.stage).toHaveText("3 Printed");
  const link = await app.share();

  const fresh = await browser.newContext();
  watch(fresh);
  const other = appOn(await fresh.newPage());
  await other.page.goto(link);
  await expect(other.stage).toHaveText("3 Printed");
  await expect(other.caption).toHaveText((await app.caption.textContent())!);
  expect(await other.plan.textContent()).toBe(joinLines(lines));
  await fresh.close();
});

test("each name of the interface finds one thing, even as a part of a name", async ({ app, page, visit }) => {
  await visit();
  await expect(app.button("Try aws 4.0.0")).toBeVisible();
  const names = {
    region: ["Configuration", "Plan", "Findings", "Steps"],
    button: ["Back", "Play", "Next", "Share"],
    combobox: ["Terraform", "aws"],
  };
  for (const role of ["region", "button", "combobox"] as const) {
    for (const name of names[role]) await expect(page.getByRole(role, { name })).toHaveCount(1);
  }
});

test("the steps follow the buttons, the arrow keys and the scrubber, and their items move", async ({
  app,
  page,
  visit,
}) => {
  await page.addInitScript(() => {
    const animate = Object.getOwnPropertyDescriptor(Element.prototype, "animate")!.value as Element["animate"];
    Element.prototype.animate = function (this: Element, ...parameters) {
      if (JSON.stringify(parameters[0]).includes("translate")) document.body.dataset.moved += this.textContent;
      return animate.apply(this, parameters);
    };
  });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit();
  await expect(app.stage).toHaveText("1 Written");
  await page.keyboard.press("ArrowRight");
  await expect(app.stage).toHaveText("2 Becomes a set");
  await expect(page.locator("body")).not.toHaveAttribute("data-moved");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.getByRole("slider", { name: "Step" }).fill("5");
  await expect(app.column(/Sent/)).toContainText(["9.9.9.9", "1.0.0.1", "10.0.0.2"]);
  await expect(page.locator("body")).toHaveAttribute("data-moved", /9\.9\.9\.9/);
  await app.button("Back").click();
  await app.button("Back").click();
  await app.button("Play").click();
  await expect(app.stage).toHaveText("5 Sent");
  await expect(app.button("Play")).toBeVisible();
});

test("an element has one colour everywhere, and lights up everywhere", async ({ app, visit }) => {
  await visit();
  await expect(app.editor).toBeVisible();
  await app.plan.getByText('"9.9.9.9"').hover();
  const lit = [app.plan.locator(".lit"), app.source.locator(".lit"), app.steps.locator(".box.lit")];
  await expect(lit[2]!).toHaveText('"9.9.9.9"');
  const colours = await Promise.all(
    lit.map((part) => part.evaluate((element) => getComputedStyle(element).backgroundColor)),
  );
  expect(new Set(colours).size).toBe(1);
});

test("half-typed text gets an error at its place, and the last good plan stays as stale", async ({
  app,
  page,
  visit,
}) => {
  await visit(linkTo(output("greeting", '"hello"')));
  await app.append('output "half" {\n  value =');
  await expect(page.getByText("last good plan, which is stale")).toBeVisible();
  await expect(app.plan).toContainText('greeting = "hello"');
  await expect(app.source.locator(".squiggly-error").first()).toBeVisible();
  await page.keyboard.insertText(" 1 + 1\n}\n");
  await expect(app.plan).toContainText(/half += 2/);
  await expect(page.getByText("which is stale")).toBeHidden();
});

test("only a release that the user picked outlasts a pasted configuration", async ({ app, visit }) => {
  await visit(linkTo({ files: { "main.tf": 'resource "aws_vpc" "main" {}\n' }, providers: { aws: "4.0.0" } }));
  await app.paste(VPN);
  await expect(app.picker("aws")).toHaveValue("3.55.0");

  await app.picker("aws").selectOption("Other…");
  await app.dialog.getByRole("textbox").fill("v4.1");
  await app.button("Use it").click();
  await app.paste(VPN.replace("branch", "annex").replace("~> 3.55", ">= 3.0"));
  await expect(app.plan).toContainText("annex");
  await expect(app.picker("aws")).toHaveValue("4.1.0");
  await app.tab(/assumption/).click();
  await expect(app.page.getByText("aws 4.1.0 is not harvested")).toBeVisible();
});

test("a sound configuration has no finding, and its sets can be stepped through on request", async ({ app, visit }) => {
  await visit(
    linkTo(
      'resource "aws_instance" "web" {\n  ami = "ami-1"\n  instance_type = "t3.micro"\n  vpc_security_group_ids = ["sg-2", "sg-1"]\n}\n',
    ),
  );
  await expect(app.findings).toContainText("destroys nothing");
  await app.steps.getByRole("button", { name: /vpc_security_group_ids/ }).click();
  await expect(app.column("You wrote")).toHaveText(['"sg-2"', '"sg-1"']);
});

test("a story that each round of a dynamic block tells is offered once", async ({ app, visit }) => {
  await visit(
    linkTo(`resource "aws_security_group" "web" {
  dynamic "ingress" {
    for_each = [22, 443, 80]
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}
`),
  );
  const offer = app.button(/^How cidr_blocks becomes/);
  await expect(offer).toHaveCount(1);
  await offer.click();
  await expect(app.steps.getByRole("option", { name: /^How cidr_blocks becomes/ })).toHaveCount(3);
});
