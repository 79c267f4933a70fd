import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PULUMI } from "../../scripts/bench/embed-written.ts";
import { LESSONS } from "../../src/lessons/index.ts";
import { markExample } from "../../src/markdown/mark.ts";
import { expect, linkTo, output, test, VPN } from "./fixtures.ts";
import { gzipped } from "./site.ts";

const KB = 1000;

const WAYS_IN = { "a first visit": "", "a link": linkTo(VPN), "a lesson": "#lesson=dns-server-order" };

for (const [way, address] of Object.entries(WAYS_IN)) {
  test(`the first plan of ${way} needs under 300 KB of script and 100 KB of schema`, async ({
    app,
    page,
    site,
    visit,
  }) => {
    // Each request waits for a look at the page, so that those made after the plan appeared can be told apart.
    const before: string[] = [];
    site.intercept = (path, _, serve) => {
      if (!/\.js(on)?$/.test(path)) return false;
      void page
        .evaluate(() => document.querySelector(".printout .line") !== null)
        .then(
          (planned) => planned || before.push(path),
          () => {},
        )
        .finally(serve);
      return true;
    };
    await visit(address);
    await expect(app.plan).toContainText("1 to add");
    expect(before.join()).toMatch(/simulator.*schemas\/aws/);
    expect(gzipped(before)).toBeLessThan(300 * KB);
    expect(gzipped(before, /^schemas\//)).toBeLessThan(100 * KB);
  });
}

const example = (options: string, text: string) => `#${markExample(`hcl whyplan ${options}`, text).fragment}`;

const lessonLink = (id: string) => linkTo(LESSONS.find((lesson) => lesson.id === id)!.scenario);
const recorded = (path: string) => readFileSync(join("e2e/recordings", path), "utf8");

// The heaviest of each sort that an author would show. `npm run bench -- embeds` measures many more.
const EMBEDS = {
  "a first plan": linkTo(VPN),
  "a state": lessonLink("count-shift"),
  "a failing apply": lessonLink("inconsistent-final-plan"),
  "Terraform 0.11": lessonLink("list-of-maps"),
  Pulumi: linkTo(PULUMI.typescript),
  "plan text": linkTo({
    files: {},
    plan: recorded("threads/acm-san-reordered-list/expected/0.12.31+aws-2.70.0.plan.txt"),
  }),
  "an expression that needs a library": example("show=output.a", output("a", 'yamldecode("a: 1")')),
  "an error": example('error="Invalid index"', output("a", '["x"][1]')),
  "an earlier version": example(
    "",
    'resource "aws_sqs_queue" "a" { name = "new" }\n# before: main.tf\nresource "aws_sqs_queue" "a" { name = "old" }',
  ),
};

test("an embed of a lesson steps without the simulator", async ({ app, site, visit }) => {
  await visit("?embed#lesson=pulumi-certificate-names");
  await expect(app.plan).toContainText("aws:acm:Certificate");
  await app.button("Next").click();
  await expect(app.stage).toContainText("2");
  expect(gzipped(site.requested)).toBeLessThan(50 * KB);
});

for (const [what, address] of Object.entries(EMBEDS)) {
  test(`an embed of ${what} shows its first step within 300 KB of script`, async ({ app, site, visit }) => {
    const before: string[] = [];
    site.intercept = (path, _, serve) => {
      if (!path.endsWith(".js")) return false;
      void app.caption
        .allTextContents()
        .then(
          (captions) => captions.join("") || before.push(path),
          () => before.push(path),
        )
        .finally(serve);
      return true;
    };
    await visit(`?embed&theme=dark${address}`);
    await expect(app.caption).not.toBeEmpty();
    await expect(app.page.locator("html")).toHaveAttribute("data-theme", "dark");
    expect(before.join()).toContain("simulator");
    expect(gzipped(before)).toBeLessThan(300 * KB);
  });
}
