import { describe, expect, test } from "vitest";
import { LimitExceeded, textAt } from "../base/index.ts";
import { Release } from "../releases/index.ts";
import { parseExpression } from "../syntax/index.ts";
import { formatType } from "../values/index.ts";
import { loadConfiguration, lockedVersions, parseReference, parseTarget, requirementsOf } from "./index.ts";

function load(texts, release) {
  const files = new Map(Object.entries(texts));
  const configuration = loadConfiguration(files, new Release(release));
  return { ...configuration, module: configuration.root.module, text: ({ range }) => textAt(files, range) };
}

test("a resource's own arguments are taken out of its body", () => {
  const { module, diagnostics } = load({
    "main.tf": `resource "aws_x" "a" {
      count = 2
      provider = aws.west
      name = "a"
      lifecycle { ignore_changes = [tags["a"], rule[0].port] }
    }`,
  });
  const { body, provider, lifecycle } = module.resources.get("aws_x.a");
  expect([diagnostics, body.attributes.map(({ name }) => name), body.blocks]).toEqual([[], ["name"], []]);
  expect(provider).toMatchObject({ name: "aws", alias: "west" });
  expect(lifecycle.ignoreChanges.map(({ path }) => path)).toEqual([
    ["tags", "a"],
    ["rule", 0, "port"],
  ]);
});

test("a type constraint keeps the defaults of its optional attributes", () => {
  const { module, text } = load({
    "main.tf": 'variable "a" { type = list(object({ b = optional(number, 1), c = bool })) }',
  });
  const { type, typeDefaults } = module.variables.get("a");
  expect([...type.element.optional]).toEqual(["b"]);
  expect(text(typeDefaults.children.get("").values.get("b"))).toBe("1");
});

test("JSON writes types and references as strings, and a default as plain text", () => {
  const { module, diagnostics } = load({
    "main.tf.json": JSON.stringify({
      variable: { a: { type: "string", default: "${b}" } },
      resource: { aws_x: { a: { depends_on: ["aws_x.b"], lifecycle: { ignore_changes: "all" } } } },
    }),
  });
  const [variable, resource] = [module.variables.get("a"), module.resources.get("aws_x.a")];
  expect([diagnostics, formatType(variable.type), variable.default.value]).toEqual([[], "string", "${b}"]);
  expect([parseReference(resource.dependsOn[0]).address, resource.lifecycle.ignoreChanges]).toEqual(["aws_x.b", "all"]);
});

test("an override replaces arguments and blocks, but merges a lifecycle", () => {
  const { module, text } = load({
    "a_override.tf": 'resource "aws_x" "a" {\n b = 3\n rule { port = 3 }\n lifecycle { prevent_destroy = true }\n}',
    "main.tf":
      'resource "aws_x" "a" {\n a = 1\n b = 2\n rule { port = 1 }\n rule { port = 2 }\n lifecycle { create_before_destroy = true }\n}',
  });
  const { body, lifecycle } = module.resources.get("aws_x.a");
  expect([...body.attributes, ...body.blocks].map(text)).toEqual(["a = 1", "b = 3", "rule { port = 3 }"]);
  expect(lifecycle).toMatchObject({ preventDestroy: true, createBeforeDestroy: true });
});

test("automatic tfvars files win over terraform.tfvars, and later names over earlier ones", () => {
  const { variableValues, text } = load({
    "b.auto.tfvars": "a = 3",
    "a.auto.tfvars": "a = 2\nb = 2",
    "terraform.tfvars": "a = 1\nb = 1\nc = 1",
    "other.tfvars": "c = 4",
  });
  expect([...variableValues.values()].map(text)).toEqual(["a = 3", "b = 2", "c = 1"]);
});

test("only OpenTofu reads a .tofu file, in place of its .tf twin", () => {
  const files = { "main.tf": "locals { a = 1 }", "main.tofu": "locals { b = 1 }" };
  expect(["1.15.5", "tofu-1.11.5"].map((release) => [...load(files, release).module.locals.keys()])).toEqual([
    ["a"],
    ["b"],
  ]);
});

describe("a module from a registry", () => {
  const call = 'module "net" { source = "terraform-aws-modules/vpc/aws" }';

  const withCidr = 'module "net" {\n source = "terraform-aws-modules/vpc/aws"\n version = "~> 5.0"\n cidr = "x"\n}';
  const folderOf = (files) => load(files).root.children.get("net")?.module.folder;
  const manifest = (record) => ({
    ".terraform/modules/modules.json": JSON.stringify({ Modules: [{ Key: "net", Dir: "cache/vpc", ...record }] }),
    "cache/vpc/main.tf": 'variable "cidr" {}',
  });

  test.each([".terraform/modules/net", "terraform-aws-vpc"])("is supplied by the folder %s", (folder) => {
    expect(folderOf({ "main.tf": call, [`${folder}/main.tf`]: "" })).toBe(folder);
  });

  test.each(["modules/net", "net", "modules/vpc"])("is read from %s only if that takes its arguments", (folder) => {
    const fitting = { "main.tf": withCidr, [`${folder}/main.tf`]: 'variable "cidr" {}' };
    expect(folderOf(fitting)).toBe(folder);
    expect(load(fitting).assumptions.map(({ id }) => id)).toEqual(["copy:module.net"]);
    expect(folderOf({ "main.tf": withCidr, [`${folder}/main.tf`]: 'variable "other" {}' })).toBeUndefined();
    expect(folderOf({ "main.tf": call, [`${folder}/main.tf`]: "" })).toBeUndefined();
  });

  test("is where modules.json says, unless that is another package or release", () => {
    const installed = { Source: "registry.terraform.io/terraform-aws-modules/vpc/aws", Version: "5.1.0" };
    const found = (record) => folderOf({ "main.tf": withCidr, ...manifest({ ...installed, ...record }) });
    expect([found({}), found({ Version: "4.0.0" }), found({ Source: "a/b/c" })]).toEqual([
      "cache/vpc",
      undefined,
      undefined,
    ]);
  });

  test.each([
    ["github.com/acme/vpc?ref=v1", "git::https://github.com/acme/vpc.git?ref=v1"],
    ["git@github.com:acme/vpc.git//sub", "git::ssh://git@github.com/acme/vpc.git//sub"],
  ])("is found under the spelled-out form of %s", (source, Source) => {
    expect(folderOf({ "main.tf": `module "net" { source = "${source}" }`, ...manifest({ Source }) })).toBe("cache/vpc");
  });

  test("has no child when it is not supplied", () => {
    const { root, diagnostics } = load({ "main.tf": call });
    expect([root.children.size, diagnostics]).toEqual([0, []]);
  });

  test("is not taken to be the local module that wraps it", () => {
    const { root } = load({ "main.tf": 'module "a" { source = "./modules/vpc" }', "modules/vpc/main.tf": call });
    expect(root.children.get("a").children.size).toBe(0);
  });
});

test("a module that calls itself is past the limit", () => {
  expect(() => load({ "main.tf": 'module "a" { source = "./" }' })).toThrow(LimitExceeded);
});

test("requirements name providers by their source, through modules", () => {
  const files = new Map(
    Object.entries({
      "main.tf":
        'module "a" { source = "./a" }\nprovider "aws" { version = "~> 3.0" }\nresource "terraform_data" "a" {}',
      "a/main.tf": `terraform {
        required_version = ">= 1.0"
        required_providers { cloud = { source = "hashicorp/aws", version = "< 3.60" } }
      }
      data "aws_region" "a" { provider = cloud }`,
      ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/aws" {\n version = "3.55.0"\n}',
    }),
  );
  expect(requirementsOf(files)).toEqual({
    types: [{ provider: "aws", mode: "data", type: "aws_region" }],
    constraints: new Map([["aws", ["~> 3.0", "< 3.60"]]]),
    requiredVersions: [">= 1.0"],
    locked: new Map([["aws", "3.55.0"]]),
  });
  expect(lockedVersions(files)).toEqual(new Map([["aws", "3.55.0"]]));
});

test("an address may have computed keys", () => {
  const target = parseTarget(parseExpression("", 'module.a["x"].aws_x.b[each.key]').tree, () => "y");
  expect(target).toMatchObject({
    modules: [{ name: "a", key: "x" }],
    resource: { mode: "managed", type: "aws_x", name: "b", key: "y" },
  });
});
