import { expect, test } from "vitest";
import { orderMatters } from "./index.ts";
import { aws, edited, PARTS, planned, providerParts } from "./providers.testing.ts";

test("each optional part is loaded for every type that it has an entry for", () => {
  for (const [name, { entries }] of providerParts) {
    const types = entries.flatMap((entry) => entry.types).filter((type) => type !== "*");
    expect(types.filter((type) => !PARTS[name].test(type.replace("data.", "")))).toEqual([]);
  }
});

test("the order of a client VPN's DNS servers matters until they become a list", () => {
  const asked = (release) => orderMatters("aws", release, "aws_ec2_client_vpn_endpoint", ["dns_servers"]);
  expect(asked("3.55.0")).toMatchObject({ fixedIn: "4.0.0", evidence: { level: "recorded" } });
  expect(asked("4.0.0")).toBeUndefined();
});

test("a value that only another release refused is an assumption, not an error", async () => {
  const repository = `resource "aws_ecr_repository" "a" {\n name = "web"\n image_tag_mutability = "SOMETIMES"\n}`;
  expect((await planned(repository, aws("3.55.0"))).errors).toEqual([
    "expected image_tag_mutability to be one of [MUTABLE IMMUTABLE], got SOMETIMES",
  ]);
  const { errors, assumptions } = await planned(repository, aws("3.56.0"));
  expect(errors).toEqual([]);
  expect(assumptions.join()).toContain(
    "A probed release of aws refuses this in aws_ecr_repository, and 3.56.0 may too",
  );
});

test("google merges its default labels, and marks what Terraform creates", async () => {
  const { change } = await planned(`provider "google" {\n project = "shop"\n default_labels = { team = "a" }\n}
    resource "google_pubsub_topic" "a" {\n name = "orders"\n labels = { stage = "test" }\n}`);
  const labels = { "goog-terraform-provisioned": "true", stage: "test", team: "a" };
  expect(change.after).toMatchObject({ project: "shop", effective_labels: labels, terraform_labels: labels });
});

test.each([
  ["1.15.5", "edge_zone.a will be updated or replaced"],
  ["0.11.14", "~ edge_zone.a (it may be a replacement)"],
])("%s does not claim an update in place for a type that has no schema", async (terraform, heading) => {
  const zone = (name) => `resource "edge_zone" "a" { name = "${name}" }`;
  expect((await edited(zone("one"), zone("two"), { terraform })).text).toContain(heading);
});

test("a made-up public key follows its private key", async () => {
  const user = (key) => `data "tls_public_key" "a" { private_key_pem = "${key}" }
    resource "terraform_data" "a" { triggers_replace = data.tls_public_key.a.public_key_openssh }`;
  expect((await edited(user("one"), user("one"))).text).toContain("No changes");
  expect((await edited(user("one"), user("two"))).text).toContain("must be replaced");
});

// The titles are those of Terraform 1.15.5 with null 3.3.0 and aws 6.46.0.
test.each([
  ['data "null_data_source" "a" {}', "Warning: Deprecated\n"],
  ['resource "aws_evidently_project" "a" { name = "a" }', "Warning: Deprecated Resource\n"],
])("a deprecated type gives a warning: %s", async (text, warning) => {
  expect((await planned(text)).text).toContain(warning);
});

test("0.11 renders a template_file", async () => {
  const { text } = await planned(
    `data "template_file" "a" {\n template = "$\${upper(name)}"\n vars { name = "shop" }\n}
    resource "aws_sns_topic" "a" { name = "\${data.template_file.a.rendered}" }`,
    { terraform: "0.11.14" },
  );
  expect(text).toMatch(/name: +"SHOP"/);
});

test("an error that comes only from the default region is an assumption", async () => {
  const lookUp = 'data "aws_region" "a" {}\noutput "result" { value = { eu-west-1 = "ami-1" }[data.aws_region.a.id] }';
  const { assumptions, text } = await planned(lookUp);
  expect(text).not.toContain("Error:");
  expect(assumptions.join()).toMatch(/names no region.*Invalid index/);
  expect((await planned(`provider "aws" { region = "us-east-1" }\n${lookUp}`)).text).toContain("Error: Invalid index");
});
