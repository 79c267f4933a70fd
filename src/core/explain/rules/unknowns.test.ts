import { describe, expect, test } from "vitest";
import { captions, column, edited, explained, keys, told } from "../explain.testing.ts";

describe("unknown-dynamic-block", () => {
  const source = `
variable "pairs" { default = ["subnet-x", "subnet-y", "subnet-z"] }
resource "aws_route53_resolver_endpoint" "out" {
  direction          = "OUTBOUND"
  security_group_ids = ["sg-1"]
  dynamic "ip_address" {
    for_each = var.pairs
    content { subnet_id = ip_address.value }
  }
}`;
  const on = (terraform) => ({ terraform, providers: { aws: "2.70.0" } });

  test("0.12.3 shows validation, the placeholder and 1 < 2", async () => {
    const { first, fixed } = await explained(source, on("0.12.3"));
    expect(first).toMatchObject({
      kind: "unknown-dynamic-block",
      attribute: "ip_address",
      layer: "Terraform",
      shows: "error",
    });
    expect(keys(first)).toEqual(["cause", "for_each", "placeholder", "counted"]);
    expect(captions(first)[0]).toContain("every variable is unknown, even one that has a value. So is var.pairs.");
    expect(column(first, "counted")).toEqual(["1 < 2"]);
    expect((await fixed("Try Terraform 0.12.6")).names).toEqual([]);
  });

  test("a known for_each expands block by block, and is no finding", async () => {
    const { names, session } = await explained(source, on("1.15.5"));
    expect(names).toEqual([]);
    const story = session.story({
      kind: "dynamic-block",
      address: "aws_route53_resolver_endpoint.out",
      attribute: "ip_address",
    });
    expect(keys(story)).toEqual(["for_each", "block0", "block1", "block2", "counted"]);
    expect(captions(story)[2]).toBe(
      'With ip_address.value = "subnet-y", the content gives { subnet_id = "subnet-y" }.',
    );
  });

  test("unknown while planning, it hides the written block too", async () => {
    const { first } = await explained(`
resource "aws_vpc" "main" {}
resource "aws_autoscaling_group" "web" {
  min_size = 1\n max_size = 1\n launch_configuration = "l"
  tag {\n key = "Team"\n value = "web"\n propagate_at_launch = true\n}
  dynamic "tag" {
    for_each = split(":", aws_vpc.main.arn)
    content {\n key = tag.key\n value = tag.value\n propagate_at_launch = true\n}
  }
}`);
    expect(first.summary).toContain("aws_vpc.main.arn is set by the provider during apply");
    expect(told(first)).toContain("That also hides the 1 block written beside it.");
  });
});

test("a module's optional block is no finding in a new resource", async () => {
  const { names } = await explained({
    "main.tf": `resource "aws_sqs_queue" "dead" {}\nmodule "job" {\n source = "./job"\n target = aws_sqs_queue.dead.arn\n}`,
    "job/main.tf": `variable "target" {}
resource "aws_cloudwatch_event_target" "this" {
  rule = "r"
  arn  = "arn:aws:sqs:us-east-1:111122223333:q"
  dynamic "dead_letter_config" {
    for_each = var.target == null ? [] : [var.target]
    content { arn = dead_letter_config.value }
  }
}`,
  });
  expect(names).toEqual([]);
});

describe("unknown-count", () => {
  test("follows the unknown through a module", async () => {
    const { names, first } = await explained({
      "main.tf": `resource "aws_kms_key" "k" {}\nmodule "logs" {\n source = "./logs"\n key = aws_kms_key.k.arn\n}`,
      "logs/main.tf": `variable "key" {}\nresource "aws_cloudwatch_log_group" "this" { count = var.key != "" ? 1 : 0 }`,
    });
    expect(names).toEqual(["unknown-count module.logs.aws_cloudwatch_log_group.this count"]);
    expect(captions(first)[0]).toBe(
      "aws_kms_key.k.arn is unknown while planning. The provider sets it when it creates the resource.",
    );
    expect(captions(first).at(-1)).toContain('"Invalid count argument"');
  });

  test("a set of unknown keys is mended by keying by index", async () => {
    const { fixed } = await explained(`
resource "aws_iam_policy" "p" {\n count = 2\n policy = "{}"\n}
resource "aws_iam_role_policy_attachment" "a" {\n for_each = toset(aws_iam_policy.p[*].arn)\n role = "r"\n policy_arn = each.key\n}`);
    const { session, files } = await fixed("Key the instances by index");
    expect(files["main.tf"]).toContain("policy_arn = each.value");
    expect(session.plan().outcome).toBe("changes");
  });

  test("the length of a counted resource is known", async () => {
    expect(
      (await explained(`resource "aws_vpc" "v" { count = 2 }\nresource "aws_eip" "e" { count = length(aws_vpc.v) }`))
        .names,
    ).toEqual([]);
  });
});

describe("deferred-read", () => {
  const policy = (team) => `
resource "aws_sqs_queue" "q" {\n name = "q"\n tags = { Team = "${team}" }\n}
data "aws_iam_policy_document" "send" {
  statement {\n actions = ["sqs:SendMessage"]\n resources = [aws_sqs_queue.q.arn]\n}
}
resource "aws_iam_policy" "send" { policy = data.aws_iam_policy_document.send.json }`;

  test("on a first plan it is routine", async () => {
    expect((await explained(policy("a"))).names).toEqual([]);
  });

  test("after an unrelated edit it makes an existing policy look changed", async () => {
    const { names, first } = await edited(policy("a"), policy("b"));
    expect(names).toEqual(["deferred-read data.aws_iam_policy_document.send"]);
    expect(first.summary).toContain("it refers to aws_sqs_queue.q, which has changes pending");
    expect(column(first, "effects")).toEqual(["aws_iam_policy.send: policy"]);
  });

  test("one depends_on explains an unknown count and unknown blocks, and removing it mends all three", async () => {
    const { names, fixed } = await explained({
      "main.tf": `resource "aws_sns_topic" "t" {}\nmodule "edge" {\n  source = "./edge"\n  depends_on = [\n    aws_sns_topic.t,\n  ]\n}\n`,
      "edge/main.tf": `
data "aws_subnets" "all" {}
resource "aws_eip" "e" { count = length(data.aws_subnets.all.ids) }
resource "aws_lb" "l" {
  dynamic "subnet_mapping" {\n for_each = data.aws_subnets.all.ids\n content { subnet_id = subnet_mapping.value }\n}
}`,
    });
    expect(names).toEqual([
      "unknown-count module.edge.aws_eip.e count",
      "deferred-read module.edge.data.aws_subnets.all",
      "unknown-dynamic-block module.edge.aws_lb.l subnet_mapping",
    ]);
    const after = await fixed("Remove the depends_on");
    expect(after.files["main.tf"]).toContain(`source = "./edge"\n}`);
    expect(after.names).toEqual([]);
  });
});
