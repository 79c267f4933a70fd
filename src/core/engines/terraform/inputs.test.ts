import { expect, test } from "vitest";
import { projectFiles } from "../../session/project-files.ts";
import { plan } from "./planning.testing.ts";

const variable = 'variable "a" { default = "default" }';

test("a variable is taken from -var, -var-file, auto files, terraform.tfvars and the environment, in that order", async () => {
  const files = {
    "main.tf": variable,
    "terraform.tfvars": 'a = "standard"',
    "x.auto.tfvars": 'a = "auto"',
    "env/one.tfvars": 'a = "one"',
    "env/two.tfvars": 'a = "two"',
  };
  const environment = { a: "environment", undeclared: "is ignored" };
  const varFiles = ["env/two.tfvars", "./env/one.tfvars"];
  for (const terraform of ["1.15.5", "0.11.14"]) {
    const found = async (files, rest) => (await plan(files, { terraform, environment, ...rest })).value("var.a");
    expect(await found(files, { varFiles, variables: { a: "flag" } })).toBe('"flag"');
    expect(await found(files, { varFiles })).toBe('"one"');
    expect(await found(files)).toBe('"auto"');
    expect(await found({ "main.tf": variable })).toBe('"environment"');
  }
});

test("a value that loses is never evaluated", async () => {
  const files = { "main.tf": variable, "terraform.tfvars": "a = var.b" };
  expect((await plan(files)).errors).toEqual(["Variables not allowed"]);
  expect((await plan({ ...files, "b.auto.tfvars": "a = 1" })).errors).toEqual([]);
  expect((await plan(files, { variables: { a: "1" } })).errors).toEqual([]);
});

test("a -var-file that is not there is an error", async () => {
  expect((await plan(variable, { varFiles: ["no.tfvars"] })).errors).toEqual(["Failed to read variables file"]);
});

test.each(["1.15.5", "0.11.14"])("terraform.workspace is the selected one in %s", async (terraform) => {
  expect((await plan(variable, { terraform, workspace: "qa" })).value("terraform.workspace")).toBe('"qa"');
});

test("a local module that is missing is an error, unless stand-ins are asked for", async () => {
  const call = 'module "a" { source = "../gone" }';
  expect((await plan(call)).errors).toEqual(["Unreadable module directory"]);
  const { errors, assumptions } = await plan(call, {}, { missingVariables: "stand-in" });
  expect([errors, assumptions.map(({ id }) => id)]).toEqual([[], ["module.a"]]);
});

test("a remote backend without a state says that the plan starts from nothing", async () => {
  const main = 'terraform {\n backend "s3" {}\n}';
  const ids = async (files) => (await plan(files)).assumptions.map(({ id }) => id);
  expect(await ids(main)).toEqual(["backend"]);
  expect(await ids({ "main.tf": main, "terraform.tfstate": '{"version":4}' })).toEqual([]);
});

test.each([
  ["", undefined, { kind: "local", path: "terraform.tfstate" }],
  ["", "qa", { kind: "local", path: "terraform.tfstate.d/qa/terraform.tfstate" }],
  ['backend "local" { path = "./a/b.tfstate" }', undefined, { kind: "local", path: "a/b.tfstate" }],
  ['backend "local" { workspace_dir = "w" }', "qa", { kind: "local", path: "w/qa/terraform.tfstate" }],
  ['backend "gcs" {}', undefined, { kind: "remote", backend: "gcs" }],
])("the state of %s in workspace %s", async (block, workspace, state) => {
  for (const terraform of ["1.15.5", "0.11.14"]) {
    const files = { "main.tf": `terraform {\n${block}\n}` };
    expect((await projectFiles({ files, workspace, terraform })).state).toEqual(state);
  }
});

test("the folder of a computed source follows -var", async () => {
  const files = { "main.tf": 'variable "a" { const = true }\nmodule "m" { source = "./m/${var.a}" }' };
  expect((await projectFiles({ files, variables: { a: "big" } })).folders).toEqual(["m/big"]);
});

test("the types in a module with a computed source get their schemas", async () => {
  const files = {
    "main.tf": 'variable "a" { const = true }\nmodule "m" { source = "./${var.a}" }',
    "net/main.tf": 'resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }',
  };
  expect((await plan(files, { variables: { a: "net" } })).text).toMatch(/instance_tenancy += "default"/);
});
