import type { Scenario } from "../../src/core/light.ts";
import type { App } from "./app.ts";
import { expect, linkTo, test } from "./fixtures.ts";

interface Course {
  /** A lesson's id, or a scenario with other names and values. */
  readonly from: string | Scenario;
  readonly symptom: RegExp;
  /** What the last step says. */
  readonly cause: RegExp;
  readonly fix: string;
  readonly cure: RegExp;
}

interface Thread {
  readonly title: string;
  readonly kind: string;
  readonly showsIn: "Plan" | "Next plan";
  readonly courses: readonly [Course, Course];
}

const main = (text: string) => ({ files: { "main.tf": text } });
const SETTLED = /No changes|unchanged\s*$/;

const THREADS: readonly Thread[] = [
  {
    title: "DNS servers in hash order",
    kind: "set-reorders",
    showsIn: "Plan",
    courses: [
      {
        from: "dns-server-order",
        symptom: /"1.0.0.1",\s+\+ "10.0.0.2"/,
        cause: /AWS gets "9.9.9.9" first/,
        fix: "Try aws 4.0.0",
        cure: /"10.0.0.2",\s+\+ "9.9.9.9"/,
      },
      {
        from: {
          ...main(`resource "aws_ec2_client_vpn_endpoint" "lab" {
            client_cidr_block      = "10.8.0.0/22"
            server_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/lab"
            dns_servers            = ["192.168.0.53", "172.16.0.53"]
            authentication_options { type = "certificate-authentication" }
            connection_log_options { enabled = false }
          }`),
          providers: { aws: "3.37.0" },
        },
        symptom: /"172.16.0.53",\s+\+ "192.168.0.53"/,
        cause: /AWS gets/,
        fix: "Try aws 4.0.0",
        cure: /"192.168.0.53",\s+\+ "172.16.0.53"/,
      },
    ],
  },
  {
    title: "too few dynamic blocks",
    kind: "unknown-dynamic-block",
    showsIn: "Plan",
    courses: [
      {
        from: "dynamic-min-items",
        symptom: /Insufficient ip_address blocks\s+on +line 0/,
        cause: /1 < 2/,
        fix: "Try Terraform 0.12.6",
        cure: /1 to add/,
      },
      {
        from: {
          ...main(`variable "zones" { default = ["subnet-x", "subnet-y", "subnet-z"] }
          resource "aws_route53_resolver_endpoint" "egress" {
            direction          = "OUTBOUND"
            security_group_ids = ["sg-9"]
            dynamic "ip_address" {
              for_each = var.zones
              iterator = zone
              content { subnet_id = zone.value }
            }
          }`),
          terraform: "0.12.4",
          providers: { aws: "2.70.0" },
        },
        symptom: /Insufficient ip_address blocks/,
        cause: /1 < 2/,
        fix: "Try Terraform 0.12.6",
        cure: /subnet-z/,
      },
    ],
  },
  {
    title: "should be a list",
    kind: "list-lost-type",
    showsIn: "Plan",
    courses: [
      {
        from: "should-be-a-list",
        symptom: /subnets: should be a list/,
        cause: /should be a list/,
        fix: "Put brackets around it",
        cure: /2 to add/,
      },
      {
        from: {
          files: {
            "main.tf":
              'resource "aws_security_group" "ssh" {}\nmodule "host" {\n  source = "./host"\n  groups = ["${aws_security_group.ssh.id}"]\n}\n',
            "host/main.tf":
              'variable "groups" {\n  type = "list"\n}\nresource "aws_instance" "bastion" {\n  ami = "ami-1"\n  instance_type = "t2.nano"\n  vpc_security_group_ids = "${var.groups}"\n}\n',
          },
          terraform: "0.11.14",
          providers: { aws: "2.70.0" },
        },
        symptom: /vpc_security_group_ids: should be a list/,
        cause: /should be a list/,
        fix: "Put brackets around it",
        cure: /2 to add/,
      },
    ],
  },
  {
    title: "tags lost on apply",
    kind: "lost-on-apply",
    showsIn: "Next plan",
    courses: [
      { from: "eip-tags", symptom: /\+ "Name" = "mail-relay"/, cause: /tags/, fix: "Try aws 3.37.0", cure: SETTLED },
      {
        from: { ...main('resource "aws_eip" "nat" {\n  tags = { Zone = "b" }\n}\n'), providers: { aws: "3.36.0" } },
        symptom: /\+ "Zone" = "b"/,
        cause: /tags/,
        fix: "Set vpc = true",
        cure: SETTLED,
      },
    ],
  },
  {
    title: "certificate names reordered",
    kind: "list-order-diff",
    showsIn: "Next plan",
    courses: [
      {
        from: "pulumi-certificate-names",
        symptom: /replace.*subjectAlternativeNames/,
        cause: /replace/,
        fix: "Try pulumi-aws 3.0.0",
        cure: SETTLED,
      },
      {
        from: {
          ...main(`resource "aws_acm_certificate" "shop" {
            domain_name               = "shop.test"
            validation_method         = "EMAIL"
            subject_alternative_names = ["pay.shop.test", "img.shop.test"]
          }`),
          terraform: "0.12.31",
          providers: { aws: "2.70.0" },
        },
        symptom: /must be replaced/,
        cause: /replace/,
        fix: "Try aws 3.0.0",
        cure: SETTLED,
      },
    ],
  },
];

async function expectOutput(app: App, tab: Thread["showsIn"], text: RegExp) {
  await app.tab(tab).click();
  await expect(tab === "Plan" ? app.plan : app.region("Plan after apply")).toContainText(text);
  await app.tab("Plan").click();
}

// With a touch screen there is no Monaco to wait for, and nothing is typed here.
test.use({ hasTouch: true });

for (const { title, kind, showsIn, courses } of THREADS) {
  for (const { from, symptom, cause, fix, cure } of courses) {
    const isLesson = typeof from === "string";
    test(`${title}: from symptom to fix, ${isLesson ? "in its lesson" : "with other names and values"}`, async ({
      app,
      visit,
    }) => {
      await visit(isLesson ? `#lesson=${from}` : linkTo(from));
      await expectOutput(app, showsIn, symptom);
      if (isLesson) await app.region("Lesson").getByRole("listitem").first().getByRole("button").click();
      await expect(app.findings).toContainText(kind);
      await app.steps.getByRole("tab").last().click();
      await expect(app.caption).toContainText(cause);
      await app.button(isLesson ? `Fix it: ${fix}` : fix).click();
      await expect(app.findings).not.toContainText(kind);
      await expectOutput(app, showsIn, cure);
    });
  }
}

test("the gallery finds a lesson by the text of an error", async ({ app, page, visit }) => {
  await visit();
  await app.button("Lessons").click();
  await page.getByRole("searchbox").fill("Error: Insufficient ip_address blocks");
  await app.dialog.getByRole("link", { name: "too few blocks" }).click();
  await expect(page).toHaveURL(/#lesson=dynamic-min-items$/);
  await expect(app.picker("Terraform")).toHaveValue("0.12.0");
});

test("Compare versions marks the lines that differ, names the cause, and goes to a release", async ({
  app,
  page,
  visit,
}) => {
  await visit();
  await app.button("Compare versions").click();
  await expect(app.picker("Right release")).toHaveValue("4.0.0");
  await expect(app.region("On the left").locator(".differs").first()).toContainText('"1.0.0.1"');
  await expect(app.dialog).toContainText(/dns_servers.*set of string.*list of string.*Evidence/s);
  await page.getByRole("group", { name: "Releases of aws" }).getByRole("button", { name: "6.46.0" }).click();
  await page.keyboard.press("Escape");
  await expect(app.picker("aws")).toHaveValue("6.46.0");
  await expect(app.findings).not.toContainText("set-reorders");
});
