import { expect, test } from "vitest";
import { applied } from "../providers.testing.ts";

test("a subnet can be cut from a VPC's generated IPv6 block", async () => {
  const { state, next } = await applied(`
    resource "aws_vpc" "a" {
      cidr_block                       = "10.0.0.0/16"
      assign_generated_ipv6_cidr_block = true
    }
    resource "aws_subnet" "a" {
      vpc_id          = aws_vpc.a.id
      cidr_block      = "10.0.1.0/24"
      ipv6_cidr_block = cidrsubnet(aws_vpc.a.ipv6_cidr_block, 8, 1)
    }`);
  expect(state).toMatch(/"2001:db8:\d+:101::\/64"/);
  expect(next).toContain("No changes.");
});

test("a cluster's certificate can be decoded", async () => {
  const { state } = await applied(`
    resource "aws_eks_cluster" "a" {
      name     = "shop"
      role_arn = "arn:aws:iam::123456789012:role/cluster"
      vpc_config { subnet_ids = ["subnet-1", "subnet-2"] }
    }
    output "result" { value = base64decode(aws_eks_cluster.a.certificate_authority[0].data) }`);
  expect(JSON.parse(state).outputs.result.value).toMatch(/^certificate-/);
});
