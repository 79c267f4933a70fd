import { expect, test } from "vitest";
import { folder, whyplan } from "./command.testing.ts";

const FILES = {
  "main.tf": `
variable "token" { sensitive = true }
locals {
  names  = [for name in ["b", "a"] : upper(name)]
  header = "Bearer \${var.token}"
}
resource "terraform_data" "user" {
  for_each = toset(local.names)
  input    = { name = lower(each.key), header = local.header }
}
output "first" { value = local.names[0] }`,
  "terraform.tfvars": 'token = "hunter2hunter2"',
};

async function why(subject, files = FILES) {
  const { status, out, err } = await whyplan(["why", folder(files), subject, "--json"]);
  return status === 0 ? JSON.parse(out) : { status, err };
}

test("a local gives its steps and its value", async () => {
  const { steps, value } = await why("local.names");
  expect(steps.map(({ label }) => label)).toContain("upper()");
  expect(value).toBe('[\n  "B",\n  "A",\n]');
});

test("as text, an output names what to step into", async () => {
  const { out } = await whyplan(["why", folder(FILES), "output.first"]);
  expect(out).toContain('1. local.names[0] is "B".');
  expect(out).toContain("To step in, ask about: local.names");
});

test("an attribute gives the steps of the instance that is named, and lists the others", async () => {
  const { value, instances } = await why('terraform_data.user["B"].input.name');
  expect([value, instances.length]).toEqual(['"b"', 2]);
});

test("a resource, and an attribute that the provider sets, have steps too", async () => {
  for (const subject of ["terraform_data.user", 'terraform_data.user["A"].id'])
    expect((await why(subject)).steps.length, subject).toBeGreaterThan(0);
});

test("what fails goes on to the cause of its error", async () => {
  const files = { "main.tf": 'locals { a = ["x"] }\nresource "terraform_data" "r" { for_each = local.a }' };
  for (const subject of ["terraform_data.r", "terraform_data.r.for_each"])
    expect((await why(subject, files)).steps.at(-1).caption, subject).toContain(
      'Terraform stops with "Invalid for_each argument"',
    );
});

test("no subject shows a secret", async () => {
  for (const subject of ["var.token", "local.header", "terraform_data.user.input"])
    expect(JSON.stringify(await why(subject))).toMatch(/^(?!.*hunter2).*sensitive/s);
});

test("a subject that is not there is refused", async () => {
  expect(await why("local.nothing")).toEqual({
    status: 2,
    err: expect.stringContaining("There are no steps for local.nothing."),
  });
});
