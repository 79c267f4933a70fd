import { describe, expect, test } from "vitest";
import { lineText } from "../../render/index.ts";
import { captions, edited, explained, keys, told } from "../explain.testing.ts";

describe("why, for a line of the plan", () => {
  const source = (cidr) => `
resource "aws_vpc" "main" { cidr_block = "${cidr}" }
locals { label = "in \${aws_vpc.main.id}" }
resource "aws_security_group" "web" {\n name = "web"\n tags = { Where = local.label }\n}`;
  const why = ({ session }, pattern) => session.why(session.plan().lines.find((line) => pattern.test(lineText(line))));

  test("an unknown shows the chain back to its cause", async () => {
    const story = why(await explained(source("10.0.0.0/16")), / tags +=/);
    expect(captions(story)).toEqual([
      "aws_vpc.main.id is unknown while planning. The provider sets it when it creates the resource.",
      'The expression "in ${aws_vpc.main.id}" needs that value, so its result is unknown too.',
      "The unknown is passed on through local.label.",
      "tags is known only after apply, because aws_vpc.main.id is set by the provider during apply.",
    ]);
  });

  test("a replacement shows the edit and the rule", async () => {
    const story = why(await edited(source("10.0.0.0/16"), source("10.1.0.0/16")), /forces replacement/);
    expect(story.title).toBe("Why cidr_block forces replacement");
    expect(told(story)).toContain('The state has "10.0.0.0/16".');
    expect(told(story)).toContain('"10.1.0.0/16" is written in main.tf, line 2.');
    expect(told(story)).toContain("aws 6.46.0 cannot change cidr_block of an existing aws_vpc");
  });

  test.each([
    [/description/, 'You did not set description, so it takes its default, "Managed by Terraform".'],
    [/region/, '"us-east-1" is filled in by the provider while it plans.'],
    [/ arn /, "arn is set by the provider, not by you."],
    [/# aws_vpc.main will be/, "It is in the configuration but not in the state, so it is created."],
  ])("%s", async (pattern, caption) => {
    expect(told(why(await explained(source("10.0.0.0/16")), pattern))).toContain(caption);
  });

  test("the summary has no story", async () => {
    expect(why(await explained(source("10.0.0.0/16")), /^Plan:/)).toBeUndefined();
  });
});

test("a conversion has a label and steps", async () => {
  const { session } = await explained(`resource "aws_sqs_queue" "q" { tags = { Tier = 1 } }`);
  expect(session.explain().conversions.map(({ label }) => label)).toEqual(["object → map(string)"]);
  const story = session.story({ kind: "conversion", address: "aws_sqs_queue.q", attribute: "tags" });
  expect(captions(story)[1]).toBe('tags takes a map(string), so Terraform converts it. On the way, 1 becomes "1".');
});

test("apply runs planned, sent, returned and saved", async () => {
  const { session } = await explained(`resource "aws_sqs_queue" "q" { name = "jobs" }`);
  const [story] = session.apply().stories;
  expect(keys(story)).toEqual(["planned", "sent", "returned", "saved"]);
  expect(told(story)).toContain('Sent to AWS: name = "jobs"');
});

test("a sensitive value appears in no finding, story or why", async () => {
  const source = (extra) => `
variable "secrets" {\n sensitive = true\n type = set(string)\n default = ["hunter2-b", "hunter2-a", "hunter2-b"${extra}]\n}
variable "pin" {\n sensitive = true\n default = { name = "hunter2-c", code = 424242 }\n}
variable "csv" {\n sensitive = true\n default = "hunter2-d,hunter2-e"\n}
resource "aws_db_subnet_group" "set" { subnet_ids = var.secrets }
resource "aws_db_subnet_group" "joined" { subnet_ids = [var.csv] }
resource "aws_vpc_dhcp_options" "list" { domain_name_servers = tolist(var.secrets) }
resource "terraform_data" "unified" { input = jsonencode(true ? var.pin : {}) }
resource "aws_ssm_parameter" "schema" {\n name = "p"\n type = "SecureString"\n value = "hunter2-\${aws_vpc_dhcp_options.list.id}"\n}
resource "aws_sqs_queue" "counted" {\n count = length(local.names)\n name = "q"\n tags = { Key = sensitive(local.names[count.index]) }\n}
locals { names = slice(split(" ", "hunter2-f hunter2-g hunter2-h"), ${extra ? 1 : 0}, 3) }`;
  for (const { session, findings } of [
    await explained(source("")),
    await edited(source(""), source(', "hunter2-z"')),
  ]) {
    const stories = [
      ...findings,
      ...session.explain().stories.map((heading) => session.story(heading)),
      ...session.apply().stories,
      ...session.plan().lines.map((line) => session.why(line)),
    ];
    expect(findings.length).toBeGreaterThan(2);
    expect(
      JSON.stringify(stories.map((story) => ({ ...story, fixes: [] }))).match(/.{0,200}(hunter2|424242).{0,40}/)?.[0],
    ).toBeUndefined();
  }
});
