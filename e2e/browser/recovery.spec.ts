import { expect, linkTo, output, test } from "./fixtures.ts";

test("a dead worker is replaced", async ({ app, page, visit }) => {
  await visit(linkTo(output("before", "1")));
  await expect(app.plan).toContainText("before = 1");
  const [worker] = page.workers();
  await Promise.all([worker!.waitForEvent("close"), worker!.evaluate(() => void setTimeout(() => self.close()))]);
  await app.append(output("later", "2"));
  await expect(app.plan).toContainText(/later += 2/);
});

test("a schema that cannot be fetched is explained, and can be tried again", async ({ app, page, site, visit }) => {
  site.intercept = (path, response) => path.startsWith("schemas/aws") && Boolean(response.writeHead(503).end());
  await visit();
  await expect(page.getByText(/could not be fetched \(status 503\)/)).toBeVisible();
  await expect(app.source).toContainText("dns_servers");
  site.intercept = undefined;
  await app.button("Try again").click();
  await expect(app.plan).toContainText("1 to add");
});

test("a tab that is chosen while a link still loads stays chosen", async ({ app, site, visit }) => {
  const held = new Promise<() => void>((resolve) => {
    site.intercept = (path, _, serve) => {
      if (path.includes("decode")) resolve(serve);
      return path.includes("decode");
    };
  });
  await visit(linkTo(output("late", "1")));
  const serve = await held;
  await app.tab("Next plan").click();
  site.intercept = undefined;
  serve();
  await expect(app.source).toContainText("late");
  await expect(app.tab("Next plan")).toHaveAttribute("aria-selected", "true");
});

test("without Monaco, the source can still be edited", async ({ app, site, visit }) => {
  site.intercept = (path, response) => path.includes("Monaco") && Boolean(response.writeHead(503).end());
  await visit();
  await expect(app.notices).toContainText("could not be loaded");
  await app.source.getByRole("textbox").fill(output("plain", "true"));
  await expect(app.plan).toContainText("plain = true");
});

test("after a new deployment, an open tab reloads itself with its text", async ({ app, page, site, visit }) => {
  await visit();
  await app.paste(output("kept", '"through a deployment"'));
  site.intercept = (path, response) => {
    if (path !== "") return Boolean(response.writeHead(404).end());
    site.intercept = undefined;
    return Boolean(response.end('<script type="module" src="./assets/newer.js"></script>'));
  };
  await Promise.all([page.waitForEvent("load"), app.button("Drafts").click()]);
  await expect(app.plan).toContainText("through a deployment");
});

test("schemas of another deployment are not mixed with those of this one", async ({ app, page, site, visit }) => {
  await visit();
  await expect(app.editor).toBeVisible();
  site.intercept = (path, response) => path === "stamp.txt" && Boolean(response.end("another"));
  await app.append('resource "aws_sns_topic" "news" {}\n');
  await expect(page.getByText("a newer whyplan has been published")).toBeVisible();
});

test("with the clipboard denied, Share shows the link to copy by hand", async ({ app, page, site, visit }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("denied", "NotAllowedError"));
  });
  await visit();
  await app.button("Share").click();
  await expect(app.dialog.getByRole("textbox", { name: "Link" })).toHaveValue(new RegExp(`^${site.url}#v1`));
});

test("input past a limit is refused by name, and stays editable", async ({ app, visit }) => {
  await visit(linkTo('resource "terraform_data" "many" {\n  count = 1e9\n}\n'));
  await expect(app.plan).toContainText(/limit of [\d,]+\s+resource/);
  await app.paste('resource "terraform_data" "many" {\n  count = 2\n}\n');
  await expect(app.plan).toContainText("2 to add");
});
