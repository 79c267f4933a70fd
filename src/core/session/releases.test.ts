import { expect, test } from "vitest";
import { sessionFor } from "./simulate.testing.ts";

const pinned = (version) => `terraform {\n  required_providers {\n    aws = { version = "${version}" }\n  }\n}\n`;
const LOCK = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "3.60.0"\n}\n';

test.each([
  ["the newest", 'provider "aws" {}', {}, "6.46.0"],
  ["the newest probed release that a constraint allows", pinned("~> 3.55"), {}, "3.55.0"],
  ["an exact pin that is not harvested", pinned("3.36.0"), {}, "3.36.0"],
  ["the lock file", { "main.tf": pinned("~> 3.55"), ".terraform.lock.hcl": LOCK }, {}, "3.60.0"],
  ["the pick", pinned("~> 3.55"), { providers: { aws: "4.0.0" } }, "4.0.0"],
  ["one that Terraform 0.11 can run", 'provider "aws" {}', { terraform: "0.11.14" }, "2.70.0"],
])("aws is %s", async (_, files, rest, release) => {
  expect((await sessionFor(files, rest)).releases().providers.aws).toBe(release);
});

test("a pick against a constraint says so", async () => {
  const { assumptions } = (await sessionFor(pinned("~> 3.55"), { providers: { aws: "4.0.0" } })).plan();
  expect(assumptions[0].text).toContain("would refuse 4.0.0");
});

test("Terraform follows required_version", async () => {
  expect((await sessionFor('terraform { required_version = "~> 0.12.0" }')).releases().terraform).toBe("0.12.31");
});
