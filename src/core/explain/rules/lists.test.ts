import { describe, expect, test } from "vitest";
import { joinLines } from "../../render/index.ts";
import { captions, column, edited, explained, keys, told } from "../explain.testing.ts";

const OLD = { terraform: "0.11.14", providers: { aws: "2.70.0" } };

describe("list-order-diff", () => {
  const dhcp = (servers) => `resource "aws_vpc_dhcp_options" "lan" { domain_name_servers = ${servers} }`;

  test("against the state, with the state's order as the fix", async () => {
    const { first, fixed } = await edited(
      dhcp(`["1.1.1.1", "8.8.8.8", "9.9.9.9"]`),
      dhcp(`["9.9.9.9", "1.1.1.1", "8.8.8.8"]`),
    );
    expect(first.title).toBe("Only the order of domain_name_servers differs, and that replaces the resource");
    expect(captions(first)[2]).toContain('At index 0, "1.1.1.1" is not "9.9.9.9"');
    expect((await fixed("Write them in the state's order")).session.plan().outcome).toBe("no-changes");
  });

  test("a new element is another matter", async () => {
    expect((await edited(dhcp(`["1.1.1.1", "8.8.8.8"]`), dhcp(`["8.8.8.8", "9.9.9.9"]`))).names).toEqual([
      "edited aws_vpc_dhcp_options.lan domain_name_servers",
    ]);
  });

  test("an API that reorders shows in the next plan, and is not also called a loss", async () => {
    const source = `resource "aws_acm_certificate" "shop" {
  domain_name               = "shop.test"
  validation_method         = "DNS"
  subject_alternative_names = ["a.shop.test", "b.shop.test"]
}`;
    const { first, names } = await explained(source, { terraform: "0.12.31", providers: { aws: "2.70.0" } });
    expect(names).toEqual(["list-order-diff aws_acm_certificate.shop subject_alternative_names"]);
    expect(first).toMatchObject({ layer: "cloud API", shows: "apply" });
    expect(first.summary).toContain("It is a list in aws 2.70.0, and a set from 3.0.0.");
  });

  test("in a Pulumi program, with Terraform's names", async () => {
    const program = `import pulumi_aws as aws
aws.acm.Certificate("docs", domain_name="docs.test", validation_method="DNS", subject_alternative_names=["x.docs.test", "y.docs.test"])`;
    const { names, fixed } = await explained({ "__main__.py": program }, { providers: { "pulumi-aws": "2.11.0" } });
    expect(names).toEqual(["list-order-diff aws_acm_certificate.docs subject_alternative_names"]);
    expect((await fixed("Try pulumi-aws 3.0.0")).names).toEqual([]);
  });
});

describe("index-shift", () => {
  const users = (names) => `
variable "users" { default = ${names} }
resource "aws_iam_user" "team" {
  count = length(var.users)
  name  = element(var.users, count.index)
}
output "names" { value = aws_iam_user.team[*].name }`;

  test("after a removal, the fix keeps the others and destroys only that one", async () => {
    const { first, fixed } = await edited(users(`["ann", "bob", "cy"]`), users(`["ann", "cy"]`));
    expect(first).toMatchObject({ kind: "index-shift", address: "aws_iam_user.team[1]", attribute: "name" });
    expect(captions(first)[1]).toBe('"bob" is taken out, so "cy" moves from [2] to [1].');
    const { session, files } = await fixed("Use for_each, with moved blocks");
    expect(files["main.tf"]).toContain('from = aws_iam_user.team[2]\n  to   = aws_iam_user.team["cy"]');
    expect(joinLines(session.plan().lines)).toContain("Plan: 0 to add, 0 to change, 1 to destroy.");
  });

  test("after an insertion into a list of objects", async () => {
    const queues = (names) => `
locals { queues = [${names.map((name) => `{ name = "${name}", delay = 5 }`)}] }
resource "aws_sqs_queue" "q" {
  count         = length(local.queues)
  name          = local.queues[count.index].name
  delay_seconds = local.queues[count.index].delay
}`;
    const { first, fixed } = await edited(queues(["b", "c"]), queues(["a", "b", "c"]));
    expect(captions(first)[1]).toBe('"a" is put in, so "b" moves from [0] to [1].');
    const { session } = await fixed("Use for_each, with moved blocks");
    expect(joinLines(session.plan().lines)).toContain("Plan: 1 to add, 0 to change, 0 to destroy.");
  });

  test.each([
    ["removing the last", `["ann", "bob"]`],
    ["adding at the end", `["ann", "bob", "cy", "di"]`],
    ["renaming one", `["ann", "rob", "cy"]`],
  ])("%s moves nothing", async (_, names) => {
    expect((await edited(users(`["ann", "bob", "cy"]`), users(names))).findings.map(({ kind }) => kind)).not.toContain(
      "index-shift",
    );
  });

  test("in a list of blocks", async () => {
    const service = (fields) => `resource "aws_ecs_service" "api" {
  name = "api"
  ${fields.map((field) => `ordered_placement_strategy {\n type = "spread"\n field = "${field}"\n}`).join("\n")}
}`;
    const { names, first } = await edited(service(["zone", "rack", "row"]), service(["rack", "row"]));
    expect(names).toEqual(["index-shift aws_ecs_service.api ordered_placement_strategy"]);
    expect(first.title).toBe("2 blocks of ordered_placement_strategy only move to another index");
  });
});

describe("list-wrapped", () => {
  test("shows the list in a list, and where conversion fails", async () => {
    const { first, fixed } = await explained(`
variable "ranges" { default = ["10.0.0.0/8", "172.16.0.0/12"] }
resource "aws_security_group" "lan" {
  ingress {\n protocol = "tcp"\n from_port = 22\n to_port = 22\n cidr_blocks = [tolist(var.ranges)]\n}
}`);
    expect(first).toMatchObject({
      kind: "list-wrapped",
      address: "aws_security_group.lan",
      attribute: "ingress[0].cidr_blocks",
    });
    expect(keys(first)).toEqual(["inner", "wrapped", "refused"]);
    expect(told(first)).toContain("cidr_blocks needs each element to be a string, but element 0 is a list.");
    expect((await fixed("Drop the brackets")).session.plan().outcome).toBe("changes");
  });

  test("through a local into a module's variable, beside another element", async () => {
    const { names, fixed } = await explained({
      "main.tf": `
resource "aws_subnet" "app" {\n count = 2\n vpc_id = "vpc-1"\n}
locals { subnets = ["subnet-0", aws_subnet.app[*].id] }
module "db" {\n source = "./db"\n subnets = local.subnets\n}`,
      "db/main.tf": `variable "subnets" { type = list(string) }\nresource "aws_db_subnet_group" "this" { subnet_ids = var.subnets }`,
    });
    expect(names).toEqual(["list-wrapped module.db.aws_db_subnet_group.this subnet_ids"]);
    expect((await fixed("Flatten it with flatten()")).session.plan().outcome).toBe("changes");
  });

  test("up to 0.11 it flattens, which has steps but is no finding", async () => {
    const source = `variable "ids" { default = ["b", "c"] }\nresource "aws_db_subnet_group" "db" { subnet_ids = ["a", "\${var.ids}"] }`;
    const { names, session } = await explained(source, OLD);
    expect(names).toEqual([]);
    const story = session.story({ kind: "flattening", address: "aws_db_subnet_group.db", attribute: "subnet_ids" });
    expect(told(story)).toContain('Flattened: list ["a", "b", "c"]');
  });

  test("nesting that is flattened again is no finding", async () => {
    expect(
      (await explained(`resource "aws_db_subnet_group" "db" { subnet_ids = flatten([["a"], ["b"]]) }`)).names,
    ).toEqual([]);
  });
});

describe("list-lost-type", () => {
  const files = {
    "main.tf": `
resource "aws_security_group" "cache" {}
module "cache" {\n source = "./cache"\n groups = ["sg-1", "\${aws_security_group.cache.id}"]\n}`,
    "cache/main.tf": `
variable "groups" { type = "list" }
resource "aws_elasticache_cluster" "this" {\n cluster_id = "c"\n security_group_ids = "\${var.groups}"\n}`,
  };

  test("shows the list becoming a string, and brackets get it through", async () => {
    const { names, first, fixed } = await explained(files, OLD);
    expect(names).toEqual(["list-lost-type module.cache.aws_elasticache_cluster.this security_group_ids"]);
    expect(captions(first)[0]).toContain("The list holds aws_security_group.cache.id");
    expect(captions(first)[2]).toContain('"security_group_ids: should be a list"');
    const bracketed = await fixed("Put brackets around it");
    expect(bracketed.names).toEqual([]);
    expect(bracketed.session.plan().outcome).toBe("changes");
  });
});

describe("joined-element", () => {
  const balancer = (subnets) => `
variable "csv" { default = "subnet-1a,subnet-2b" }
variable "ids" { default = ["subnet-1a", "subnet-2b"] }
resource "aws_lb" "front" { subnets = ${subnets} }`;

  test.each([
    ["[var.csv]", "Split it with split()", 'split(",", var.csv)'],
    ['["subnet-1a,subnet-2b"]', "Write them as separate elements", '["subnet-1a", "subnet-2b"] }'],
    ['[join(",", var.ids)]', "Pass the list without join()", "subnets = var.ids"],
  ])("%s", async (subnets, title, result) => {
    const { first, fixed } = await explained(balancer(subnets));
    expect(first.title).toBe("subnets gets one comma-joined element, not 2");
    const { names, files } = await fixed(title);
    expect(names).toEqual([]);
    expect(files["main.tf"]).toContain(result);
  });

  test("an API that splits it makes every plan differ", async () => {
    const { first, names, fixed } = await explained(
      `variable "zones" { default = ["subnet-x1,subnet-y2"] }
resource "aws_autoscaling_group" "batch" {\n min_size = 0\n max_size = 1\n launch_configuration = "l"\n vpc_zone_identifier = ["\${var.zones}"]\n}`,
      OLD,
    );
    expect(names).toEqual(["joined-element aws_autoscaling_group.batch vpc_zone_identifier"]);
    expect(column(first, "saved")).toEqual(['"subnet-x1"', '"subnet-y2"']);
    const { files, session } = await fixed("Split it with split()");
    expect(files["main.tf"]).toContain('["${split(",", join(",", var.zones))}"]');
    expect(session.nextPlan().outcome).toBe("no-changes");
  });

  test("a comma in ordinary text is no finding", async () => {
    const source = `resource "aws_route53_record" "txt" {
  zone_id = "Z1"\n name = "a.test"\n type = "TXT"\n ttl = 60
  records = ["v=DMARC1; rua=mailto:a@a.test,mailto:b@a.test", "hello, world"]
}`;
    expect((await explained(source)).names).toEqual([]);
  });
});
