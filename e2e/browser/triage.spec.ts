import { readFile } from "node:fs/promises";
import { unzipSync } from "fflate";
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

test("a report pasted into the editor gives its versions, its finding, a reply and a fix that can be undone", async ({
  app,
  page,
  visit,
}) => {
  await visit();
  await app.paste(REPORT);
  await expect(app.plan).toContainText("aws_ec2_client_vpn_endpoint.depot");
  await expect(app.picker("Terraform")).toHaveValue("1.0.5");
  await expect(app.findings).toContainText("set-reorders");

  await app.button("Copy reply").click();
  await expect(app.notices).toContainText("Reply copied");
  expect(await app.clipboard()).toMatch(/dns_servers.*4\.0\.0.*#v1\./s);

  await app.button("Try aws 4.0.0").click();
  await expect(app.findings).toContainText("No findings");
  await app.button("Undo").click();
  await expect(app.picker("aws")).toHaveValue("3.55.0");
  await page.goBack();
  await expect(app.plan).toContainText("aws_ec2_client_vpn_endpoint.office");
});

test("a report's repairs can be undone, and it can be swept, minimised and downloaded", async ({
  app,
  page,
  visit,
}) => {
  await visit();
  await app.button("Paste a report").click();
  await app.dialog.getByRole("textbox").fill(REPORT);
  await app.button("Read the report").click();
  await app.button("Details").click();
  await app.button("Undo repair").first().click();
  await expect(app.source).not.toContainText("10.9.0.0");
  await app.button("Redo repair").click();
  await expect(app.source).toContainText("10.9.0.0");
  await expect(page.getByText("first known good release is 4.0.0")).toBeVisible();

  await app.button("Minimise").click();
  await expect(app.notices).toContainText(/Cut \d+ lines/);
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Download").click()]);
  const files = Object.values(unzipSync(await readFile(await download.path())));
  const text = files.map((bytes) => Buffer.from(bytes).toString()).join("");
  expect(text).toContain("dns_servers");
  expect(text).toContain("3.55.0");
  expect(text).not.toContain("aws_sns_topic");
});
