import { describe, expect, test } from "vitest";
import { joinLines } from "../render/index.ts";
import { sessionFor } from "./simulate.testing.ts";

const old = (files, rest = {}, options = {}) => sessionFor(files, { terraform: "0.11.14", ...rest }, options);
const printed = ({ lines }) => joinLines(lines);

const group = (subnets) => `
variable "subnets" { default = ["subnet-a,subnet-b"] }
resource "aws_autoscaling_group" "g" {
  min_size = 1
  max_size = 1
  launch_configuration = "c"
  vpc_zone_identifier = ${subnets}
}`;

const THROUGH_MODULE = {
  "main.tf":
    'resource "aws_vpc" "v" { cidr_block = "10.0.0.0/16" }\nmodule "m" {\n source = "./m"\n ids = ["a", "${aws_vpc.v.id}"]\n}',
  "m/main.tf": 'variable "ids" { type = "list" }\nresource "aws_db_subnet_group" "g" { subnet_ids = "${var.ids}" }',
};

describe("the plan after an apply", () => {
  test("keeps changing while one element holds several subnets", async () => {
    const next = printed((await old(group('["${var.subnets}"]'))).nextPlan());
    expect(next).toMatch(/vpc_zone_identifier\.#: +"2" => "1"/);
    expect(next).toContain('"" => "subnet-a,subnet-b"');
  });

  test("is empty once they are split", async () => {
    expect((await old(group('["${split(",", join(",", var.subnets))}"]'))).nextPlan().outcome).toBe("no-changes");
  });

  test("has the real elements of a list that brackets got past validation", async () => {
    const files = {
      ...THROUGH_MODULE,
      "m/main.tf": THROUGH_MODULE["m/main.tf"].replace('"${var.ids}"', '["${var.ids}"]'),
    };
    const { state, next } = (await old(files)).apply();
    const { version, modules } = JSON.parse(state);
    expect([version, modules[1].path, next.outcome]).toEqual([3, ["root", "m"], "no-changes"]);
    expect(modules[1].resources["aws_db_subnet_group.g"].primary.attributes["subnet_ids.#"]).toBe("2");

    const again = await old({ ...THROUGH_MODULE, "terraform.tfstate": state });
    expect(printed(again.plan())).toBe("Error: module.m.aws_db_subnet_group.g: subnet_ids: should be a list\n");
  });
});

test("a list that lost its type is a finding, placed at its argument", async () => {
  const session = await old(THROUGH_MODULE);
  expect(session.explain().findings).toMatchObject([
    { kind: "list-lost-type", address: "module.m.aws_db_subnet_group.g", attribute: "subnet_ids" },
  ]);
  expect(session.plan().diagnostics).toMatchObject([{ range: { file: "m/main.tf" } }]);
});

describe("before 0.11", () => {
  test("errors are bullets", async () => {
    expect(printed((await old(THROUGH_MODULE, { terraform: "0.9.1" })).plan())).toContain(
      "  * module.m.aws_db_subnet_group.g: subnet_ids: should be a list",
    );
  });

  test("0.9 names instances as the state does, and prints no id", async () => {
    const session = await old('resource "aws_sqs_queue" "q" { count = 2 }', { terraform: "0.9.11" });
    expect(printed(session.plan())).toMatch(/^\+ aws_sqs_queue\.q\.1\n {4}arn: +<computed>$/m);
  });

  test.each([
    ["0.9.4", "${var.ids[0]}"],
    ["0.9.5", "a"],
  ])("%s reads the known element of a partly unknown list as %s", async (terraform, name) => {
    const files = {
      ...THROUGH_MODULE,
      "m/main.tf": 'variable "ids" { type = "list" }\nresource "aws_sqs_queue" "q" { name = "${var.ids[0]}" }',
    };
    expect(printed((await old(files, { terraform })).plan()).replaceAll(/ +/g, " ")).toContain(` name: "${name}"`);
  });

  test("0.9 has no locals", async () => {
    expect(printed((await old("locals { a = 1 }", { terraform: "0.9.11" })).plan())).toContain(
      "Unknown root level key: locals",
    );
  });
});

describe("what cannot be known", () => {
  const SUBNETS = `
    data "aws_availability_zones" "all" {}
    module "net" { source = "someone/net/aws" }
    resource "aws_subnet" "s" {
      count = "\${length(data.aws_availability_zones.all.names)}"
      vpc_id = "\${module.net.vpc_id}"
      cidr_block = "10.0.\${count.index}.0/24"
    }`;

  test("gets stand-ins that are known, so a count can use them", async () => {
    const plan = (await old(SUBNETS)).plan();
    expect(printed(plan)).toContain("Plan: 2 to add");
    expect(plan.assumptions.map(({ id }) => id)).toEqual(
      expect.arrayContaining(["data.aws_availability_zones.all.names", "module.net.vpc_id"]),
    );
  });

  test("takes the user's own values", async () => {
    const standIns = { "data.aws_availability_zones.all.names": '["a", "b", "c"]' };
    expect(printed((await old(SUBNETS, { standIns })).plan())).toContain("Plan: 3 to add");
  });

  test("turns an error that rests on a stand-in into an assumption", async () => {
    const plan = (
      await old(
        'variable "a" {}\noutput "b" { value = "${substr(var.a, 0, 99)}" }',
        {},
        { missingVariables: "stand-in" },
      )
    ).plan();
    expect([plan.outcome, plan.assumptions.at(-1).text]).toEqual([
      "no-changes",
      expect.stringContaining("With what stands in for var.a"),
    ]);
  });
});

test("an ignored cause of replacement leaves an update with the whole of an edited collection", async () => {
  const network = (range, team) => `resource "aws_vpc" "v" {
    cidr_block = "${range}"
    tags { Name = "v", Team = "${team}" }
    lifecycle { ignore_changes = ["cidr_block"] }
  }`;
  const aws = { providers: { aws: "2.70.0" } };
  const { state } = (await old(network("10.0.0.0/16", "a"), aws)).apply();
  const session = await old({ "main.tf": network("10.1.0.0/16", "b"), "terraform.tfstate": state }, aws);
  expect(
    printed(session.plan())
      .match(/^ {6}[^:]+/gm)
      .map((key) => key.trim()),
  ).toEqual(["tags.%", "tags.Name", "tags.Team"]);
});

test("a state from a later release is refused", async () => {
  const { state } = (await sessionFor('resource "terraform_data" "a" {}')).apply();
  expect(printed((await old({ "main.tf": "", "terraform.tfstate": state })).plan())).toContain(
    "does not support state version 4",
  );
});

test("the console reads what would stand inside an interpolation", async () => {
  const session = await old('variable "a" { default = 7 }');
  expect([session.evaluate("var.a / 2").value.text, session.evaluate("var.a +").diagnostics.length]).toEqual([
    '"3"',
    1,
  ]);
});

test.each([
  ["a huge count", 'resource "null_resource" "a" { count = 1000000000 }'],
  [
    "locals that double",
    `locals {\n l0 = "x"\n${Array.from({ length: 40 }, (_, n) => `l${n + 1} = "\${local.l${n}}\${local.l${n}}"\n`).join("")}}`,
  ],
  [
    "lists that double",
    `locals {\n l0 = ["x"]\n${Array.from({ length: 40 }, (_, n) => `l${n + 1} = "\${list(local.l${n}, local.l${n})}"\n`).join("")}}`,
  ],
  ["a very wide format", 'locals { a = "${format("%999999999d", 1)}" }'],
])("%s is refused as too large", async (_, text) => {
  expect((await old(text)).plan().outcome).toBe("refused");
});
