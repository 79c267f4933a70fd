import { describe, expect, test } from "vitest";
import { applied, aws, edited, planned } from "../providers.testing.ts";

describe("tags of an Elastic IP", () => {
  const address = (more = "") => `resource "aws_eip" "a" {\n tags = { Name = "edge" }\n ${more}\n}`;

  test.each([
    ["3.35.0", ""],
    ["3.36.0", "vpc = true"],
    ["3.37.0", ""],
  ])("are kept on %s with %j", async (release, more) => {
    const { saved, next } = await applied(address(more), aws(release));
    expect(saved.tags).toEqual({ Name: "edge" });
    expect(next).toContain("No changes.");
  });

  test("are lost on 3.36.0, and the next apply adds them", async () => {
    const { saved, text, next, state } = await applied(address(), aws("3.36.0"));
    expect(saved.tags).toEqual({});
    expect(text).toContain('element "Name" has vanished');
    expect(next).toContain('+ "Name" = "edge"');
    expect((await applied(address(), aws("3.36.0", { state }))).next).toContain("No changes.");
  });

  test.each(["3.35.0", "3.36.0"])("leave a tainted address in EC2-Classic on %s", async (release) => {
    const { text, instance } = await applied(address(), aws(release, { cloud: { ec2Classic: true } }));
    expect(text).toContain("tags can not be set for an EIP in EC2 Classic");
    expect(instance.status).toBe("tainted");
  });

  test("are refused before anything is allocated in EC2-Classic on 3.37.0", async () => {
    const { text, instance } = await applied(address(), aws("3.37.0", { cloud: { ec2Classic: true } }));
    expect(text).toContain("tags cannot be set for a standard-domain EIP - must be a VPC-domain EIP");
    expect(instance).toBeUndefined();
  });
});

describe("names of a certificate", () => {
  const certificate = (...names) => `resource "aws_acm_certificate" "a" {
    domain_name = "my.zone"
    subject_alternative_names = ${JSON.stringify(names)}
    validation_method = "DNS"
  }`;
  const others = ["one.my.zone", "two.my.zone", "three.my.zone"];

  test.each([
    ["2.70.0", others, "must be replaced"],
    ["3.0.0", others, "No changes."],
    ["3.55.0", ["my.zone", ...others], "must be replaced"],
    ["4.12.0", ["my.zone", ...others], "No changes."],
    ["6.46.0", others, "No changes."],
  ])("on %s, %j gives %j", async (release, names, outcome) => {
    expect((await applied(certificate(...names), aws(release))).next).toContain(outcome);
  });

  test("stay as they are if the API happens to keep their order", async () => {
    const { next } = await applied(certificate(...others), aws("2.70.0", { cloud: { apiOrder: "sent" } }));
    expect(next).toContain("No changes.");
  });
});

test("the Auto Scaling API splits a joined subnet, and every plan joins it again", async () => {
  const group = `resource "aws_autoscaling_group" "a" {
    min_size = 1
    max_size = 1
    launch_configuration = "web"
    vpc_zone_identifier = ["subnet-1,subnet-2"]
  }`;
  const { saved, next } = await applied(group, aws("3.55.0"));
  expect(saved.vpc_zone_identifier).toEqual(["subnet-1", "subnet-2"]);
  expect(next).toContain('+ "subnet-1,subnet-2"');
});

test.each([
  ["1.15.5", "3.55.0"],
  ["0.11.14", "2.70.0"],
])("on %s with aws %s, an autoscaling group settles after a tag is emptied", async (terraform, release) => {
  const group = (value) => `resource "aws_autoscaling_group" "a" {
    min_size = 1
    max_size = 1
    launch_configuration = "web"
    tags = [{ key = "Spot", value = "${value}", propagate_at_launch = true }]
  }`;
  const apply = async (value, state) =>
    (await planned(group(value), aws(release, { terraform, state }))).session.apply();
  const { next } = await apply("", (await apply("yes")).state);
  expect(next.outcome).toBe("no-changes");
});

test("before 5.0.0, a tag that repeats a default tag is planned again and again", async () => {
  const user = `provider "aws" {
    default_tags { tags = { Stage = "test", Unit = "shop" } }
  }
  resource "aws_iam_user" "a" {
    name = "robot"
    tags = { Stage = "test" }
  }`;
  expect((await applied(user, aws("3.55.0"))).next).toContain('+ "Stage" = "test"');
  expect((await applied(user, aws("6.46.0"))).next).toContain("No changes.");
});

describe("made-up values", () => {
  const network = `resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }`;

  test("have the forms that AWS gives them, and are the same every time", async () => {
    const { saved } = await applied(network);
    expect(saved.id).toMatch(/^vpc-[0-9a-f]{17}$/);
    expect(saved.arn).toBe(`arn:aws:ec2:us-east-1:123456789012:vpc/${saved.id}`);
    expect((await applied(network)).saved).toEqual(saved);
  });

  test("follow the name where the API does", async () => {
    const { saved } = await applied(`resource "aws_iam_user" "a" { name = "robot" }`);
    expect(saved).toMatchObject({ id: "robot", arn: "arn:aws:iam::123456789012:user/robot" });
  });

  test("obey the arguments of random_string", async () => {
    const { saved } = await applied(
      `resource "random_string" "a" {\n length = 12\n special = false\n upper = false\n}`,
    );
    expect(saved.result).toMatch(/^[a-z\d]{12}$/);
  });

  test("let a changed keeper replace a random_id", async () => {
    const id = (image) => `resource "random_id" "a" {\n byte_length = 4\n keepers = { image = "${image}" }\n}`;
    expect((await edited(id("a"), id("b"))).change.actions).toEqual(["delete", "create"]);
  });
});

test("a data source that needs no cloud gives its real result", async () => {
  const { output } = await planned(`provider "aws" { region = "cn-north-1" }
    data "aws_partition" "a" {}
    data "aws_arn" "a" { arn = "arn:aws:rds:eu-west-1:123456789012:db:shop" }
    output "result" { value = [data.aws_partition.a.dns_suffix, data.aws_arn.a.resource] }`);
  expect(output).toEqual(["amazonaws.com.cn", "db:shop"]);
});
