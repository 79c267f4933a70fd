import { expect, test, vi } from "vitest";
import { complete } from "./complete.ts";

vi.mock("../loader.ts", () => import("../../../core/session/simulate.testing.ts"));

const FILES = {
  "variables.tf": 'variable "region" {}\nlocals {\n  tags = {\n    Team = "a"\n  }\n}\n',
  "calls.tf": 'module "net" {\n  source = "./modules/net"\n}\n',
  "modules/net/main.tf":
    'variable "cidr" {}\nvariable "name" {\n  default = ""\n}\noutput "vpc_id" {\n  value = 1\n}\n',
};

async function offered(before, file = "main.tf") {
  const releases = { tool: "terraform", terraform: "1.15.5", providers: {} };
  const { completions } = await complete({ files: FILES, releases }, file, before);
  return completions.map(({ label }) => label);
}

test.each([
  ['variable "x" {\n  ', ["type", "default", "validation"]],
  ['variable "x" {\n  type = ', ["any", "list"]],
  ['variable "x" {\n  type = object({\n    a = ', ["optional"]],
  ['variable "x" {\n  validation {\n    condition = ', ["var", "length"]],
  ['output "x" {\n  ', ["value", "sensitive"]],
  ['module "net" {\n  ', ["cidr", "name", "source"]],
  ['resource "aws_vpc" "x" {\n  ', ["cidr_block", "count", "lifecycle"]],
  ['resource "aws_vpc" "x" {\n  lifecycle {\n    ', ["ignore_changes"]],
  ['resource "aws_security_group" "x" {\n  dynamic "ingress" {\n    ', ["for_each", "content"]],
])("after %j", async (before, labels) => {
  expect(await offered(before)).toEqual(expect.arrayContaining(labels));
});

test("a reference goes on with what is declared", async () => {
  expect(await offered('output "x" {\n  value = module.net.')).toEqual(["vpc_id"]);
  expect(await offered('output "x" {\n  value = module.net["a"].')).toEqual(["vpc_id"]);
  expect(await offered('output "x" {\n  value = local.')).toEqual(["tags"]);
});

test("a tfvars file is offered the root's variables, and nothing for a value", async () => {
  expect(await offered("re", "terraform.tfvars")).toEqual(["region"]);
  expect(await offered("region = fal", "terraform.tfvars")).toEqual([]);
});

test.each(['"office"', "[1]", "10.", "1.5"])("nothing follows %s", async (value) => {
  expect(await offered(`output "x" {\n  value = ${value}`)).toEqual([]);
});
