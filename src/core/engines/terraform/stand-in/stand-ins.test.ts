import { describe, expect, test } from "vitest";
import { applied, plan, withState } from "../planning.testing.ts";

const lenient = { missingVariables: "stand-in" };

describe("a data source that needs the cloud", () => {
  const network = `
    data "aws_vpc" "main" { default = true }
    data "aws_availability_zones" "all" {}
    resource "aws_subnet" "each" {
      count             = length(data.aws_availability_zones.all.names)
      vpc_id            = data.aws_vpc.main.id
      availability_zone = data.aws_availability_zones.all.names[count.index]
      cidr_block        = cidrsubnet(data.aws_vpc.main.cidr_block, 8, count.index)
    }`;

  test("gives known values that suit their names, and lists the ones that are read", async () => {
    const { headings, standIns, value } = await plan(network);
    expect(headings).toEqual(["aws_subnet.each[0] will be created", "aws_subnet.each[1] will be created"]);
    expect(standIns).toEqual({
      "data.aws_vpc.main.id": expect.stringMatching(/^"vpc-[\da-f]{17}"$/),
      "data.aws_vpc.main.cidr_block": '"10.0.0.0/16"',
      "data.aws_availability_zones.all.names": '["us-east-1a","us-east-1b"]',
    });
    expect(value("aws_subnet.each[1].cidr_block")).toBe('"10.0.1.0/24"');
  });

  test("takes the user's value in place of a stand-in", async () => {
    const { headings } = await plan(network, {
      standIns: { "data.aws_availability_zones.all.names": 'split(",", "a,b,c")' },
    });
    expect(headings).toHaveLength(3);
  });

  test("says why a user's value cannot be used", async () => {
    const { text, headings } = await plan(network, { standIns: { "data.aws_availability_zones.all.names": '"a"' } });
    expect(text).toContain("Warning: Invalid stand-in");
    expect(headings).toHaveLength(2);
  });

  test("takes its values from the state", async () => {
    const attributes = { id: "vpc-real", cidr_block: "172.16.0.0/12", default: true };
    const state = {
      version: 4,
      resources: [{ mode: "data", type: "aws_vpc", name: "main", instances: [{ attributes }] }],
    };
    const { value, assumptions } = await plan(withState(network, state));
    expect(value("aws_subnet.each[0].vpc_id")).toBe('"vpc-real"');
    expect(assumptions.map(({ text }) => text)).toContain(
      "data.aws_vpc.main.id needs the cloud, so it is taken from the state.",
    );
  });

  test("is not saved by apply, so the next plan still calls it a stand-in", async () => {
    const { outcome, standIns } = await plan(withState(network, await applied(network)));
    expect(outcome).toBe("no-changes");
    expect(standIns).toHaveProperty(["data.aws_vpc.main.cidr_block"]);
  });

  test("holds the JSON that is decoded from it", async () => {
    const { outcome, value, diagnostics } = await plan(`
      data "aws_ssm_parameter" "db" { name = "db" }
      locals { db = jsondecode(nonsensitive(data.aws_ssm_parameter.db.value)) }
      output "port" { value = local.db["port"] + 1 }`);
    expect([outcome, diagnostics]).toEqual(["changes", []]);
    expect(value("local.db.port")).toBe("443");
  });

  test("gives remote state the outputs that are read from it", async () => {
    const { headings, diagnostics } = await plan(`
      data "terraform_remote_state" "net" { backend = "s3" }
      resource "terraform_data" "x" {
        for_each = toset(data.terraform_remote_state.net.outputs.subnet_ids)
      }`);
    expect(diagnostics).toEqual([]);
    expect(headings).toEqual([expect.stringContaining('x["subnet-'), expect.stringContaining('x["subnet-')]);
  });

  test("is still put off when an argument is unknown", async () => {
    const { errors } = await plan(`
      resource "aws_vpc" "new" { cidr_block = "10.0.0.0/16" }
      data "aws_subnets" "in" { tags = { vpc = aws_vpc.new.id } }
      resource "terraform_data" "x" { count = length(data.aws_subnets.in.ids) }`);
    expect(errors).toEqual(["Invalid count argument"]);
  });
});

describe("a module that is not supplied", () => {
  const uses = `
    module "vpc" { source = "terraform-aws-modules/vpc/aws" }
    locals { groups = module.vpc.groups }
    resource "aws_lb" "front" {
      subnets = module.vpc.private
      name    = "lb-\${module.vpc.name}"
    }
    resource "aws_iam_role_policy_attachment" "each" {
      for_each   = local.groups
      role       = each.value.role.name
      policy_arn = each.value.granted
    }
    resource "terraform_data" "third" { input = module.vpc.zones[2] }`;

  test("has outputs of the shapes that their uses need", async () => {
    const { headings, diagnostics, standIns } = await plan(uses);
    expect(diagnostics).toEqual([]);
    expect(headings).toHaveLength(4);
    expect(JSON.parse(standIns["module.vpc.private"])).toHaveLength(2);
    expect(JSON.parse(standIns["module.vpc.zones"])).toHaveLength(3);
    expect(JSON.parse(standIns["module.vpc.groups"]).first.granted).toMatch(/^arn:aws:iam::/);
  });

  test("keeps its objects in the state, and says that they are missing from the plan", async () => {
    const stored = {
      module: "module.vpc",
      mode: "managed",
      type: "aws_vpc",
      name: "this",
      instances: [{ attributes: { id: "vpc-1" } }],
    };
    const files = withState('module "vpc" { source = "a/b/aws" }', { version: 4, resources: [stored] });
    const { outcome, assumptions } = await plan(files);
    expect(outcome).toBe("no-changes");
    expect(assumptions.find(({ id }) => id === "module.vpc").text).toContain("Its resources are missing from the plan");
    expect(await applied(files)).toContain("vpc-1");
  });

  test("does not hide mistakes in its arguments", async () => {
    const { errors } = await plan('module "vpc" {\n source = "a/b/aws"\n name = var.nope\n}');
    expect(errors).toEqual(["Reference to undeclared input variable"]);
  });
});

describe("a variable without a value", () => {
  test("is Terraform's error unless stand-ins are asked for", async () => {
    expect((await plan('variable "name" {}')).errors).toEqual(["No value for required variable"]);
  });

  test("gets a value of its type that passes a list of allowed values", async () => {
    const { standIns, diagnostics } = await plan(
      `variable "ports" { type = map(number) }
       variable "stage" {
         validation {
           condition     = contains(["dev", "prod"], var.stage)
           error_message = "No such stage."
         }
       }`,
      {},
      lenient,
    );
    expect(standIns).toEqual({ "var.ports": '{"first":443,"second":444}', "var.stage": '"dev"' });
    expect(diagnostics).toEqual([]);
  });
});

describe("an error that rests on a stand-in", () => {
  const tripping = `
    variable "size" { type = string }
    resource "terraform_data" "many" { count = tonumber(var.size) }
    resource "terraform_data" "after" { input = terraform_data.many[0].id }`;

  test("is listed as an assumption, and the plan goes on", async () => {
    const { outcome, errors, headings, assumptions } = await plan(tripping, {}, lenient);
    expect([outcome, errors]).toEqual(["changes", []]);
    expect(headings).toEqual(["terraform_data.after will be created", "terraform_data.many[0] will be created"]);
    const texts = assumptions.map(({ text }) => text).join("\n");
    expect(texts).toContain('"Invalid function argument" arises here, but only from what is assumed for var.size');
    expect(texts).not.toContain("Invalid count argument");
  });

  test("does not stop apply", async () => {
    const { session } = await plan(tripping, {}, lenient);
    expect(session.apply().failed).toBe(false);
  });

  test("is Terraform's own once the user gives the value", async () => {
    const { errors } = await plan(tripping, { standIns: { "var.size": '"large"' } }, lenient);
    expect(errors).toEqual(["Invalid function argument"]);
  });
});

describe("a type without a schema", () => {
  const written = (size) => `
    resource "acme_server" "web" {
      size = ${size}
      zones = toset(["a"])
      network { name = "default" }
    }
    output "ip" { value = acme_server.web.network[0].address }
    output "size" { value = acme_server.web.size }`;

  test("is planned as written, with whatever else is read from it unknown", async () => {
    const { text, assumptions, diagnostics } = await plan(written(1));
    expect(diagnostics).toEqual([]);
    expect(text).toContain("+ ip   = (known after apply)");
    expect(text).toContain("+ size = 1");
    expect(assumptions.map(({ text }) => text).join()).toContain("whyplan has no schema for acme_server");
  });

  test("applies, and then shows an edit as an update", async () => {
    const state = await applied(written(1));
    expect((await plan(withState(written(1), state))).outcome).toBe("no-changes");
    expect((await plan(withState(written(2), state))).text).toContain("~ size  = 1 -> 2");
  });

  test("sees no change where a real state spells a value with another type", async () => {
    const attributes = {
      id: "1",
      size: "1",
      zones: ["a"],
      created: "today",
      network: [{ name: "default", address: "x", mac: "y" }],
    };
    const state = {
      version: 4,
      resources: [{ mode: "managed", type: "acme_server", name: "web", instances: [{ attributes }] }],
    };
    expect((await plan(withState(written(1), state))).headings).toEqual([]);
  });
});

describe("an imported object", () => {
  const importing = `
    import {
      to = aws_vpc.main
      id = "vpc-123"
    }
    resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }`;

  test("is taken to match its configuration", async () => {
    const { headings, value, standIns } = await plan(importing);
    expect(headings).toEqual(["aws_vpc.main will be imported"]);
    expect(value("aws_vpc.main.id")).toBe('"vpc-123"');
    expect(standIns).toHaveProperty(["import.aws_vpc.main"]);
  });

  test("can be given other attributes, to play out a difference", async () => {
    const { headings } = await plan(importing, {
      standIns: { "import.aws_vpc.main": '{ cidr_block = "10.9.0.0/16" }' },
    });
    expect(headings[0]).toBe("aws_vpc.main must be replaced");
  });
});

test("an argument that a stand-in schema lacks is an assumption, not an error", async () => {
  const text = 'resource "aws_vpc" "main" {\n cidr_block = "10.0.0.0/16"\n newer = true\n}';
  expect((await plan(text, { providers: { aws: "3.55.0" } })).errors).toEqual(["Unsupported argument"]);
  const { errors, assumptions } = await plan(text, { providers: { aws: "3.56.0" } });
  expect(errors).toEqual([]);
  expect(assumptions.map(({ text }) => text).join()).toContain("what is assumed for the schema of aws 3.56.0");
});

describe("a stand-in fits its uses", () => {
  const subnets = (zone) => `
    data "aws_availability_zones" "x" {}
    resource "aws_subnet" "s" {
      count             = 3
      vpc_id            = "vpc-1"
      cidr_block        = "10.0.\${count.index}.0/24"
      availability_zone = ${zone}
    }`;
  const names = "data.aws_availability_zones.x.names";

  test.each([
    `${names}[count.index]`,
    `sort(${names})[count.index]`,
    `[for zone in ${names} : lower(zone)][count.index]`,
    `slice(${names}, 0, 1 + 2)[count.index]`,
    `zipmap(["0", "1", "2"], ${names})[count.index]`,
  ])("as in %s", async (zone) => {
    const { value, assumptions, session } = await plan(subnets(zone));
    expect(value("aws_subnet.s[2].availability_zone")).toBe('"us-east-1c"');
    expect(assumptions.filter(({ id }) => id.startsWith("error:"))).toEqual([]);
    expect(session.nextPlan().outcome).toBe("no-changes");
  });

  test("with the keys that are computed for it", async () => {
    const main = `
      variable "sizes" { type = map(string) }
      locals { stage = "prod" }
      output "size" { value = var.sizes[local.stage] }`;
    expect((await plan(main, {}, lenient)).value("var.sizes.prod")).toMatch(/^"example/);
  });

  test.each([
    ['variable "env" {}\nlocals { sizes = { dev = "a", prod = "b" } }', "local.sizes[var.env]"],
    ['variable "env" {}\nvariable "sizes" { default = { dev = "a" } }', "lookup(var.sizes, var.env)"],
    ['variable "i" { type = number }', '["a"][var.i]'],
    ['variable "zones" { type = string }', 'split(",", var.zones)[count.index]'],
    ['variable "things" {}\nlocals { key = "x" }', "var.things[local.key].id"],
  ])("given %s, as in %s", async (declarations, expression) => {
    const main = `${declarations}\nresource "terraform_data" "a" {\n count = 3\n input = ${expression}\n}`;
    const { diagnostics, headings } = await plan(main, {}, lenient);
    expect([diagnostics, headings.length]).toEqual([[], 3]);
  });

  test("as a count that must not outrun a list", async () => {
    const main = 'variable "n" {}\nresource "terraform_data" "a" {\n count = var.n\n input = ["a"][count.index]\n}';
    const { diagnostics, standIns } = await plan(main, {}, lenient);
    expect([diagnostics, standIns]).toEqual([[], { "var.n": "1" }]);
  });

  test("and where none can, the argument is still known and settles", async () => {
    const { text, session, assumptions } = await plan(subnets(`regex("^eu.*", ${names}[0])`));
    expect(text).not.toMatch(/availability_zone += \(known after apply\)/);
    expect(assumptions.some(({ id }) => id.startsWith("error:"))).toBe(true);
    expect(session.nextPlan().outcome).toBe("no-changes");
  });

  test("unless it is the user's own, whose error is then Terraform's", async () => {
    expect((await plan(subnets(`${names}[count.index]`), { standIns: { [names]: '["a"]' } })).errors).toContain(
      "Invalid index",
    );
  });
});

test("the assumptions tell a user's stand-in that holds from one that is invalid or unused", async () => {
  const main = 'variable "a" { type = number }\nvariable "b" { type = number }';
  const standIns = { "var.a": "7", "var.b": '"many"', "var.gone": "1" };
  const { assumptions } = await plan(main, { standIns }, lenient);
  expect(assumptions.map(({ id, standIn, status, used }) => [id, standIn, status, used])).toEqual([
    ["var.a", "7", undefined, undefined],
    ["var.b", '"many"', "invalid", "2"],
    ["var.gone", "1", "unused", undefined],
  ]);
});

test("an assumption shows neither a secret of the state nor the credentials in a source", async () => {
  const main = `
    data "aws_secretsmanager_secret_version" "db" { secret_id = "db" }
    locals { password = data.aws_secretsmanager_secret_version.db.secret_string }
    module "m" { source = "git::https://bot:hunter2@example.com/m.git?sshkey=hunter3&ref=v1" }`;
  const instances = [{ attributes: { secret_id: "db", secret_string: "hunter1" } }];
  const state = {
    version: 4,
    resources: [{ mode: "data", type: "aws_secretsmanager_secret_version", name: "db", instances }],
  };
  const said = JSON.stringify((await plan(withState(main, state))).assumptions);
  expect(said).toContain("git::https://example.com/m.git?ref=v1");
  expect(said).toContain("secret_string");
  expect(said).not.toContain("hunter");
});

test("a stand-in holds what index() and lookup() seek in it", async () => {
  const main = `
    variable "zones" { type = list(string) }
    variable "amis" { type = map(string) }
    locals {
      size = lower("LARGE")
      zone = var.zones[index(var.zones, "eu-west-1c")]
      ami  = lookup(var.amis, local.size)
    }`;
  const { value, assumptions } = await plan(main, {}, lenient);
  expect(value("local.zone")).toBe('"eu-west-1c"');
  expect(value("local.ami")).toMatch(/^"/);
  expect(assumptions.map(({ id }) => id).toSorted()).toEqual(["var.amis", "var.zones"]);
});
