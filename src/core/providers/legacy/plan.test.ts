import { describe, expect, test } from "vitest";
import { aws, edited, planned } from "../providers.testing.ts";

describe("a create", () => {
  test("has defaults, the provider's region, and unknowns for what is computed", async () => {
    const { change } = await planned(`provider "aws" { region = "eu-west-1" }\nresource "aws_security_group" "a" {}`);
    expect(change.after).toMatchObject({ description: "Managed by Terraform", region: "eu-west-1" });
    expect(change.after_unknown).toMatchObject({ id: true, ingress: true, tags_all: true });
  });

  test("turns what is unset in a set's block into empty text and lists", async () => {
    const { change } = await planned(`resource "aws_security_group" "a" {
      ingress {
        from_port = 22
        to_port = 22
        protocol = "6"
      }
    }`);
    expect(change.after.ingress).toMatchObject([{ protocol: "tcp", description: "", cidr_blocks: [], self: false }]);
  });

  test("loses a whole list to one unknown element", async () => {
    const { change } = await planned(`resource "aws_eip" "a" {}
      resource "aws_vpc_dhcp_options" "b" { ntp_servers = ["10.0.0.1", aws_eip.a.public_ip] }`);
    expect(change.after_unknown.ntp_servers).toBe(true);
  });

  test("keeps an empty list, but not an empty map", async () => {
    const { change } = await planned(
      `resource "aws_vpc_dhcp_options" "a" {\n domain_name = "a"\n ntp_servers = []\n tags = {}\n}`,
    );
    expect(change.after).toMatchObject({ ntp_servers: [], tags: null });
  });
});

describe("an update", () => {
  const policy = (action) => `resource "aws_iam_policy" "a" {
    policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ${action}, Resource = "*" }] })
  }`;

  test.each([
    ['"s3:Get*"', '["s3:Get*"]', "no-op"],
    ['["s3:Get*", "s3:List*"]', '["s3:List*", "s3:Get*"]', "no-op"],
    ['"s3:Get*"', '"s3:Put*"', "update"],
  ])("of a policy from %s to %s is a %s", async (before, after, action) => {
    expect((await edited(policy(before), policy(after))).change.actions).toEqual([action]);
  });

  test("names the argument that forces replacement", async () => {
    const group = (text) => `resource "aws_security_group" "a" { description = "${text}" }`;
    expect((await edited(group("a"), group("b"))).change.replace_paths).toEqual([["description"]]);
  });

  test("keeps a computed argument that is removed", async () => {
    const { change } = await edited(
      `resource "aws_security_group" "a" { name = "web" }`,
      `resource "aws_security_group" "a" {}`,
    );
    expect(change.actions).toEqual(["no-op"]);
  });

  test("does not see a change to a field that the set's hash ignores", async () => {
    const endpoint = (ip) => `resource "aws_route53_resolver_endpoint" "a" {
      direction = "INBOUND"
      security_group_ids = ["sg-1"]
      ip_address { subnet_id = "subnet-1" }
      ip_address {
        subnet_id = "subnet-2"
        ip = "${ip}"
      }
    }`;
    expect((await edited(endpoint("10.0.0.4"), endpoint("10.0.0.5"), aws("3.55.0"))).change.actions).toEqual(["no-op"]);
  });

  test("says so when it rests on a rule that is not modelled", async () => {
    const volume = (iops) =>
      `resource "aws_db_instance" "a" {\n instance_class = "db.t3.micro"\n max_allocated_storage = ${iops}\n}`;
    const { assumptions } = await edited(volume(100), volume(200));
    expect(assumptions.join()).toContain("aws ignores some changes to max_allocated_storage of aws_db_instance");
  });
});
