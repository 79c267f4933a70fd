import { readFile } from "node:fs/promises";
import { unzipSync } from "fflate";
import { decodeLink } from "../../src/core/light.ts";
import type { App } from "./app.ts";
import { expect, test } from "./fixtures.ts";

const REPORT = `### Versions

Terraform v1.0.5
+ provider registry.terraform.io/hashicorp/aws v3.55.0

Our resolvers come out in the wrong order. Why?

\`\`\`hcl
resource "aws_sns_topic" "unrelated" {
  name = "alerts"
}

resource "aws_ec2_client_vpn_endpoint" "depot" {
  client_cidr_block      = “10.9.0.0/22”
  server_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/depot"
  dns_servers            = ["8.8.8.8", "1.1.1.1"]

  authentication_options {
    type = "certificate-authentication"
  }

  connection_log_options {
    enabled = false
  }
}
\`\`\`
`;

const PLAN_ONLY = `Every plan wants to change this again.

\`\`\`
  # acme_site.shop will be updated in-place
  ~ resource "acme_site" "shop" {
        id  = "41"
      ~ url = "https://shop.test/" -> "https://shop.test"
    }
\`\`\`
`;

async function read(app: App, report: string) {
  await app.button("Paste a plan or report").click();
  await app.dialog.getByRole("textbox").fill(report);
  await app.button("Read the report").click();
  await app.button("Details").click();
}

async function copiedReply(app: App) {
  await app.button("Copy reply").click();
  await expect(app.notices).toContainText("Reply copied");
  return app.clipboard();
}

test("a report pasted into the editor gives its versions, its finding, and a reply that trying the fix does not spoil", async ({
  app,
  page,
  visit,
}) => {
  await visit();
  await app.paste(REPORT);
  await expect(app.plan).toContainText("aws_ec2_client_vpn_endpoint.depot");
  await expect(app.picker("Terraform")).toHaveValue("1.0.5");
  await expect(app.findings).toContainText("set-reorders");

  await app.button("Try aws 4.0.0").click();
  await expect(app.findings).not.toContainText("set-reorders");
  await expect(page.locator(".report-bar")).toContainText("Your changes remove what was reported");
  expect(await copiedReply(app)).toMatch(/dns_servers.*4\.0\.0.*aws 3\.55\.0.*#v1\./s);
});

test("undoing a repair gives back what was pasted, and keeps the user's edits", async ({ app, visit }) => {
  await visit();
  await read(app, REPORT);
  await app.append("\n# my own note\n");
  await app.button("Undo repair").first().click();
  await expect(app.source).toContainText("“10.9.0.0/22”");
  expect(await app.text()).toContain("# my own note");
  await app.button("Redo repair").click();
  await expect(app.source).toContainText('"10.9.0.0/22"');
  expect(await app.text()).toContain("# my own note");
});

test("a report can be swept, minimised from another tab, and downloaded", async ({ app, page, visit }) => {
  await visit();
  await read(app, REPORT);
  await expect(page.getByText("first known good release is 4.0.0")).toBeVisible();

  await app.button("Minimise").click();
  await app.tab("Plan").click();
  await expect(app.notices).toContainText(/Cut \d+ lines/);
  await app.tab("Triage").click();
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Download").click()]);
  const files = Object.values(unzipSync(await readFile(await download.path())));
  const text = files.map((bytes) => Buffer.from(bytes).toString()).join("");
  expect(text).toContain("dns_servers");
  expect(text).toContain("3.55.0");
  expect(text).not.toContain("aws_sns_topic");
});

test("minimising can replace names and ids, and keeps the finding", async ({ app, page, visit }) => {
  await visit();
  await read(app, REPORT);
  await page.getByLabel("Replace names, ids and secrets").check();
  await app.button("Minimise").click();
  await expect(app.notices).toContainText(/Cut \d+ lines/);
  await expect(app.steps).toContainText("The order of dns_servers is lost");
  const link = new URL(await app.share()).hash;
  expect(JSON.stringify(decodeLink(link).link.scenario)).not.toMatch(/depot|111122223333/);
});

test("a few lines of a plan, for a provider without a schema, get a cause and a checked fix", async ({
  app,
  visit,
}) => {
  await visit();
  await read(app, PLAN_ONLY);
  await expect(app.steps).toContainText("differs only in a trailing slash");
  expect(await copiedReply(app)).toMatch(/url.*responsible: provider.*checked by simulation/s);
});

test("an error without code has nothing to download or to compare", async ({ app, page, visit }) => {
  await visit();
  await read(app, "Error: Cycle: acme_site.shop, acme_zone.main\n");
  await expect(app.steps).toContainText("wait for each other");
  await expect(page.getByText("no configuration to minimise or download")).toBeVisible();
  await app.button("Compare versions").click();
  await expect(app.dialog).toContainText("only on a configuration");
});
