import { expect, linkTo, output, test } from "./fixtures.ts";

function queues(count: number): string {
  return `resource "aws_sqs_queue" "jobs" {\n  count = ${count}\n  name  = "jobs-\${count.index}"\n}\n`;
}

test("a plan of a thousand resources is drawn only where it is seen", async ({ app, visit }) => {
  await visit(linkTo(queues(1000)));
  await expect(app.plan).toContainText("aws_sqs_queue.jobs[0]");
  expect(await app.plan.locator(".line").count()).toBeLessThanOrEqual(300);
  await app.plan.evaluate((region) => region.scrollTo(0, region.scrollHeight));
  await expect(app.plan.getByText("1000 to add")).toBeInViewport();
});

test.describe("without Monaco", () => {
  test.use({ hasTouch: true });

  test("a tap far down in a long text puts the caret there", async ({ app, page, visit }) => {
    const lines = Array.from({ length: 1500 }, (_, index) => `# This is a comment on line ${index + 1}.\n`);
    await visit(linkTo(lines.join("")));
    const scroller = app.source.locator(".source-text");
    await scroller.evaluate((element) => element.scrollTo(0, 1000 * 20));
    const { x, y } = (await scroller.boundingBox())!;
    await page.touchscreen.tap(x + 500, y + 18);
    await page.keyboard.type("!");
    await expect(app.source.getByRole("textbox")).toHaveValue(/line 1001\.!/);
    expect(await scroller.evaluate((element) => element.scrollTop)).toBe(1000 * 20);
  });
});

test("a large plan follows the typing while it is being explained, and the steps catch up", async ({
  app,
  page,
  site,
  visit,
}) => {
  await visit(linkTo(queues(60)));
  await expect(app.findings).toContainText("destroys nothing");
  await expect(app.editor).toBeVisible();
  // The worker that explains is kept busy until the test lets it go.
  const asked = new Promise<() => void>((resolve) => {
    site.intercept = (path, response) => {
      if (path.endsWith("busy")) resolve(() => response.end());
      return path.endsWith("busy");
    };
  });
  const busy = page.workers()[1]!.evaluate(() => {
    const request = new XMLHttpRequest();
    request.open("GET", "busy", false);
    request.send();
  });
  const release = await asked;

  await app.append(output("first", "1"));
  await expect(app.plan).toContainText("first = 1");
  await app.append(output("second", 'toset(["b", "a"])'));
  await expect(app.plan).toContainText("second");
  release();
  await busy;
  await app.plan.locator(".line", { hasText: '"b"' }).click();
  await expect(app.steps).toContainText("output.second");
});
