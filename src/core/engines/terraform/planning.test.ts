import { describe, expect, test } from "vitest";
import { applied, plan, withState } from "./planning.testing.ts";

describe("phases", () => {
  test.each([
    ["load", 'variable "n" {\n type = number\n default = "x"\n}'],
    ["validate", 'output "o" { value = local.nope }'],
    ["plan", 'variable "list" { default = [] }\noutput "o" { value = var.list[0] }'],
  ])("an error says that it stopped in %s", async (phase, text) => {
    expect((await plan(text)).failedIn).toBe(phase);
  });

  test("a bad reference in a dynamic block's content is one error, however many blocks it would make", async () => {
    const { errors } = await plan(`
      resource "aws_instance" "a" {
        dynamic "ebs_block_device" {
          for_each = ["sdb", "sdc"]
          content { device_name = local.gone }
        }
      }`);
    expect(errors).toEqual(["Reference to undeclared local value"]);
  });

  test("what does not depend on a failure is still planned", async () => {
    const { headings, errors } = await plan(`
      variable "list" { default = [] }
      resource "terraform_data" "bad" { input = var.list[0] }
      resource "terraform_data" "skipped" { input = [terraform_data.bad.id, var.list[1]] }
      resource "terraform_data" "good" {}`);
    expect([headings, errors]).toEqual([["terraform_data.good will be created"], ["Invalid index"]]);
  });
});

describe("cycles", () => {
  const looped = {
    "main.tf": 'module "m" {\n source = "./m"\n in = local.a\n}\nlocals { a = module.m.out }',
    "m/main.tf": 'variable "in" {}\noutput "out" { value = var.in }',
  };

  test.each([
    ["1.15.5", "Cycle: local.a (expand), module.m.output.out (expand), module.m.var.in (expand)"],
    ["0.12.31", "Cycle: local.a, module.m.output.out, module.m.var.in"],
  ])("%s names their members", async (terraform, title) => {
    expect((await plan(looped, { terraform })).errors).toEqual([title]);
  });
});

test("an object kept until last cannot go while what it depends on is replaced", async () => {
  const base = (version) => `resource "terraform_data" "base" { triggers_replace = ${version} }\n`;
  const kept =
    'resource "terraform_data" "kept" {\n input = terraform_data.base.id\n lifecycle { create_before_destroy = true }\n}';
  const files = withState(base(2), await applied(base(1) + kept));
  expect((await plan(files)).errors).toEqual([
    "Cycle: terraform_data.base, terraform_data.base (destroy), terraform_data.kept (destroy)",
  ]);
  expect((await plan(files, { terraform: "1.5.7" })).outcome).toBe("changes");
});

test("path.cwd is made up, and says so", async () => {
  const { text, assumptions } = await plan('output "name" { value = basename(path.cwd) }');
  expect(text).toContain('+ name = "workspace"');
  expect(assumptions.map(({ text }) => text)).toContain("The working directory is taken to be /workspace.");
});

describe("-var", () => {
  const declared = 'variable "text" {}\nvariable "list" { type = list(number) }';

  test("is text unless the type asks for more, and wins over tfvars", async () => {
    const files = { "main.tf": declared, "terraform.tfvars": 'text = "from file"' };
    const { value } = await plan(files, { variables: { text: "[1]", list: '[1, "2"]' } });
    expect([value("var.text"), value("var.list[1]")]).toEqual(['"[1]"', "2"]);
  });

  test("must name a declared variable", async () => {
    expect((await plan("", { variables: { nope: "1" } })).errors).toEqual(["Value for undeclared variable"]);
  });
});

describe("providers", () => {
  test("a module takes the configuration that is passed to it, or else the default", async () => {
    const { value } = await plan({
      "main.tf": `
        provider "aws" { region = "eu-west-1" }
        provider "aws" {
          alias  = "far"
          region = "ap-south-1"
        }
        module "near" { source = "./m" }
        module "far" {
          source    = "./m"
          providers = { aws = aws.far }
        }`,
      "m/main.tf":
        'resource "aws_vpc" "v" { cidr_block = "10.0.0.0/16" }\noutput "region" { value = aws_vpc.v.region }',
    });
    expect([value("module.near.region"), value("module.far.region")]).toEqual(['"eu-west-1"', '"ap-south-1"']);
  });

  test("an ephemeral value may go to a write-only argument, and is not saved", async () => {
    const { outcome, session } = await plan(`
      variable "secret" {
        ephemeral = true
        default   = "hunter2"
      }
      resource "aws_ssm_parameter" "p" {
        name             = "p"
        type             = "SecureString"
        value_wo         = var.secret
        value_wo_version = 1
      }`);
    expect(outcome).toBe("changes");
    expect(session.planJson() + session.apply().state).not.toContain("hunter2");
  });
});

describe("an unknown for_each against a minimum of two blocks", () => {
  const text = `
    variable "subnets" { default = ["subnet-a", "subnet-b"] }
    resource "aws_route53_resolver_endpoint" "e" {
      direction          = "INBOUND"
      security_group_ids = ["sg-1"]
      dynamic "ip_address" {
        for_each = var.subnets
        content { subnet_id = ip_address.value }
      }
    }`;
  const on = (terraform) => plan(text, { terraform, providers: { aws: "2.70.0" } });

  test.each(["0.12.0", "0.12.5"])("fails validation at line 0 on %s", async (terraform) => {
    const { text, failedIn } = await on(terraform);
    expect(text).toContain("Error: Insufficient ip_address blocks\n\n  on  line 0:");
    expect(failedIn).toBe("validate");
  });

  test.each(["0.12.6", "0.15.2"])("plans both blocks on %s", async (terraform) => {
    expect((await on(terraform)).text.match(/\+ ip_address \{/g)).toHaveLength(2);
  });
});

describe("size", () => {
  test("a chain of 10,000 locals is followed", async () => {
    const links = Array.from({ length: 10_000 }, (_, index) => `l${index} = local.l${index + 1}`);
    const { value } = await plan(`locals {\n${links.join("\n")}\nl10000 = "end"\n}`);
    expect(value("local.l0")).toBe('"end"');
  });

  test("instances that each pick from a splat of many others stay within the work limit", async () => {
    const { outcome, value } = await plan(`
      resource "terraform_data" "a" {
        count            = 1500
        triggers_replace = "a\${count.index}"
      }
      resource "terraform_data" "b" {
        count            = 1500
        triggers_replace = element(terraform_data.a[*].triggers_replace, count.index)
      }`);
    expect([outcome, value("terraform_data.b[1234].triggers_replace")]).toEqual(["changes", '"a1234"']);
  });

  test("a large set of blocks with computed attributes is applied, and then has no changes", async () => {
    const { session } = await plan(`
      resource "aws_instance" "a" {
        ami           = "ami-1"
        instance_type = "t3.micro"
        dynamic "ebs_block_device" {
          for_each = range(800)
          content {
            device_name = "/dev/d\${ebs_block_device.value}"
            volume_size = 1 + ebs_block_device.value % 7
          }
        }
      }`);
    expect(session.nextPlan().outcome).toBe("no-changes");
  });

  test("instances that each read one of many others stay within the work limit", async () => {
    const { text } = await plan(`
      resource "terraform_data" "a" { count = 5000 }
      resource "terraform_data" "b" {
        count = length(terraform_data.a)
        input = terraform_data.a[count.index].id
      }`);
    expect(text).toContain("Plan: 10000 to add");
  });

  test("too many instances are refused", async () => {
    const { outcome, text } = await plan('resource "terraform_data" "a" { count = 1e9 }');
    expect([outcome, text]).toEqual(["refused", expect.stringContaining("resource and module instances")]);
  });
});

test("an action that runs before a resource cannot read it", async () => {
  const main = (event) => `
    action "local_command" "a" {
      config { command = terraform_data.a.id }
    }
    resource "terraform_data" "a" {
      lifecycle {
        action_trigger {
          events  = [${event}]
          actions = [action.local_command.a]
        }
      }
    }`;
  expect((await plan(main("before_create"))).errors).toEqual([expect.stringMatching(/^Cycle: /)]);
  expect((await plan(main("after_create"))).errors).toEqual([]);
});
