import { describe, expect, test } from "vitest";
import { edited, explained, told } from "../explain.testing.ts";

const causesOf = async (before, after, rest = {}) => (await edited(before, after, rest)).session.explain().causes;
const titles = (causes) => causes.map(({ kind, title }) => `${kind}: ${title}`);
const data = (name, body) => `resource "terraform_data" "${name}" {\n${body}\n}\n`;

describe("a simulated edit", () => {
  test("is traced through locals and a module to the variable", async () => {
    const files = (env) => ({
      "main.tf": `variable "env" { default = "${env}" }\nvariable "team" { default = "shop" }\nlocals { name = "\${var.team}-\${var.env}" }\nmodule "m" {\n source = "./m"\n name = local.name\n}\n${data("after", "triggers_replace = module.m.id")}`,
      "m/main.tf": `variable "name" {}\n${data("this", "triggers_replace = var.name")}output "id" { value = terraform_data.this.id }`,
    });
    const [cause, ...others] = await causesOf(files("dev"), files("prod"));
    expect([cause.title, others]).toEqual(['var.env goes from "dev" to "prod"', []]);
    expect(cause.chain.nodes.map(({ label }) => label)).toEqual([
      "var.env",
      "local.name",
      "the argument name of module.m",
      "module.m.terraform_data.this",
      "terraform_data.after",
    ]);
  });

  test("a change with two causes is in both, and a tag does not take the blame for a replacement", async () => {
    const source = (tag, delay) =>
      `resource "aws_sqs_queue" "q" {\n name = "q"\n delay_seconds = ${delay}\n tags = { Team = "${tag}" }\n}\n${data("d", "triggers_replace = aws_sqs_queue.q.delay_seconds")}`;
    const causes = await causesOf(source("a", 10), source("b", 20));
    expect(causes.map(({ attribute, changes, tagNoise }) => [attribute, changes, tagNoise])).toEqual([
      ["delay_seconds", ["aws_sqs_queue.q", "terraform_data.d"], false],
      ["tags.Team", ["aws_sqs_queue.q"], true],
    ]);
  });

  test("a new action in a policy is shown by structure", async () => {
    const policy = (action) =>
      `resource "aws_iam_policy" "p" {\n name = "p"\n policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ${action}, Resource = "*" }] })\n}`;
    const { session, findings } = await edited(policy('"s3:GetObject"'), policy('["s3:GetObject", "s3:PutObject"]'));
    expect(findings).toEqual([]);
    expect(session.whySubject("aws_iam_policy.p.policy").steps.at(-1).caption).toBe(
      'Statement[0].Action in policy gains "s3:PutObject".',
    );
  });

  test("two long strings are shown where they differ", async () => {
    const source = (word) => data("d", `input = "${"x-".repeat(60)}${word}${"-y".repeat(60)}"`);
    expect((await causesOf(source("one"), source("two")))[0].summary).toMatch(
      /from "…[x-]+one[y-]+…" to "…[x-]+two[y-]+…"/,
    );
  });

  test("arguments that are taken out are all named, whether they become null or a zero", async () => {
    const queue = (rest) => `resource "aws_sqs_queue" "q" {\nname = "q"\n${rest}\n}`;
    const [{ summary }] = await causesOf(queue('delay_seconds = 5\nkms_master_key_id = "k"'), queue(""));
    expect(summary).toMatch(/^delay_seconds .* goes from 5 to 0\..* also differs in kms_master_key_id/);
  });

  test("a first plan has one cause and no finding", async () => {
    const { session, findings } = await explained(data("a", "") + data("b", ""));
    expect([titles(session.explain().causes), findings]).toEqual([
      ["added: 2 resources are created for the first time"],
      [],
    ]);
  });

  test("a sensitive value is in no word of its cause", async () => {
    const source = (secret) =>
      `variable "s" {\n default = "${secret}"\n sensitive = true\n}\n${data("d", 'triggers_replace = "key-${var.s}"')}`;
    const causes = await causesOf(source("first-secret"), source("other-secret"));
    expect(causes[0].summary).toContain("var.s");
    expect(JSON.stringify(causes)).not.toContain("-secret");
  });
});

describe("renamed", () => {
  const queue = (label, rest) => `resource "aws_sqs_queue" "${label}" {\n${rest}\n}\n`;
  const inModule = (call) => ({
    "main.tf": `module "${call}" { source = "./m" }`,
    "m/main.tf": queue("a", 'name = "a"') + data("b", "triggers_replace = aws_sqs_queue.a.id"),
  });

  test.each([
    ["a module call", inModule("old"), inModule("new"), ["module.old", "module.new"]],
    [
      "into a module",
      queue("a", 'name = "a"') + data("b", "triggers_replace = aws_sqs_queue.a.id"),
      inModule("m"),
      ["aws_sqs_queue.a", "module.m.aws_sqs_queue.a", "terraform_data.b", "module.m.terraform_data.b"],
    ],
    [
      "count to for_each",
      queue("q", 'count = 2\nname = ["z", "a"][count.index]'),
      queue("q", 'for_each = toset(["z", "a"])\nname = each.key'),
      ["aws_sqs_queue.q[0]", 'aws_sqs_queue.q["z"]', "aws_sqs_queue.q[1]", 'aws_sqs_queue.q["a"]'],
    ],
    [
      "with an edit that is made in place",
      queue("a", 'name = "a"'),
      queue("b", 'name = "a"\ndelay_seconds = 5'),
      ["aws_sqs_queue.a", "aws_sqs_queue.b"],
    ],
  ])("%s", async (_, before, after, addresses) => {
    const { first, names, fixed } = await edited(before, after);
    expect([names.length, first.kind, first.snippet.match(/(?<== ).*/g)]).toEqual([1, "renamed", addresses]);
    expect((await fixed(first.fixes[0].title)).session.explain().checked.destroys).toEqual([]);
  });

  test("not where the new name replaces it anyway", async () => {
    const source = (key) => queue("q", `for_each = toset(["${key}"])\nname = each.key`);
    const { names, first } = await edited(source("emails"), source("mail"));
    expect(names).toEqual(['removed aws_sqs_queue.q["emails"]']);
    expect(first.summary).toContain(
      'A moved block would not keep aws_sqs_queue.q["emails"], since its name goes from "emails" to "mail"',
    );
  });
});

test("the placeholder for unknown blocks is not said to be sent", async () => {
  const source = `resource "aws_eip" "ip" {}
    resource "aws_security_group" "g" {
      dynamic "ingress" {
        for_each = split(".", aws_eip.ip.public_ip)
        content {
          from_port = ingress.value
          to_port   = ingress.value
          protocol  = "tcp"
        }
      }
    }`;
  const { session } = await explained(source, { terraform: "0.12.31", providers: { aws: "2.70.0" } });
  const stories = session.explain().stories.map((name) => told(session.story(name)));
  expect(stories.join()).toContain("placeholder");
  expect(stories.join()).not.toContain("Sent to");
});
