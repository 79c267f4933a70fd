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

const lockOf = (entries) =>
  Object.entries(entries)
    .map(([source, version]) => `provider "${source}" {\n  version = "${String(version)}"\n}\n`)
    .join("");
const BOTH = lockOf({
  "registry.opentofu.org/hashicorp/aws": "4.0.0",
  "registry.terraform.io/hashicorp/aws": "3.55.0",
});
const from = (name, source) => `terraform {\n required_providers {\n ${name} = { source = "${source}" }\n }\n}\n`;

test.each([
  ["1.15.5", "hashicorp/aws", "3.55.0"],
  ["tofu-1.11.5", "hashicorp/aws", "4.0.0"],
  ["tofu-1.11.5", "registry.terraform.io/hashicorp/aws", "3.55.0"],
])("%s takes the lock of %s from its own registry", async (terraform, source, release) => {
  const session = await sessionFor({ "main.tf": from("aws", source), ".terraform.lock.hcl": BOTH }, { terraform });
  expect(session.releases().providers.aws).toBe(release);
});

test("a provider that only shares its short name with a harvested one gets neither its schema nor its lock", async () => {
  const files = {
    "main.tf": `${from("random", "example.com/acme/random")}resource "random_pet" "a" { colour = "red" }`,
    ".terraform.lock.hcl": lockOf({
      "example.com/acme/random": "0.1.0",
      "registry.terraform.io/hashicorp/random": "3.9.0",
    }),
  };
  const session = await sessionFor(files);
  expect(session.releases().providers).toEqual({ "example.com/acme/random": "0.1.0" });
  expect(session.plan().diagnostics).toEqual([]);
  expect(session.planJson()).toContain('"provider_name":"example.com/acme/random"');
  const picked = await sessionFor(files, { providers: { random: "0.2.0" } });
  expect(picked.releases().providers).toEqual({ "example.com/acme/random": "0.2.0" });
});

// The titles are those of `terraform init` 1.15.5.
test.each([
  [
    LOCK.replace(/ {2}version.*\n/, (line) => `<<<<<<< HEAD\n${line}=======\n${line}>>>>>>> other\n`),
    "Argument or block definition required",
  ],
  [LOCK + LOCK, "Duplicate provider lock"],
  [LOCK.replace("3.60.0", "3.60"), "Invalid provider version number"],
  [LOCK.replace("registry.terraform.io/", ""), "Non-normalized provider source address"],
  [LOCK.replace("version", "constraints"), "Missing required argument"],
])("a broken lock file is refused (%#)", async (lock, title) => {
  const session = await sessionFor({ "main.tf": 'provider "aws" {}', ".terraform.lock.hcl": lock });
  expect(session.plan().diagnostics.map((diagnostic) => diagnostic.title)).toContain(title);
});

test("google-beta borrows google's schemas, and an argument that they lack is no error", async () => {
  const topic = (more) => `resource "google_pubsub_topic" "a" {\n provider = google-beta\n name = "a"\n ${more}\n}`;
  const session = await sessionFor(topic(""));
  expect(session.planJson()).toContain("goog-terraform-provisioned");
  expect(session.plan().assumptions.map(({ text }) => text)).toContainEqual(
    expect.stringContaining("schema of google 7"),
  );
  expect((await sessionFor(topic("beta_only = true"))).plan().diagnostics.filter(({ restsOn }) => !restsOn)).toEqual(
    [],
  );
});

test("github is taken to be a 6, so an argument that the harvested 5 lacks is no error", async () => {
  const text = `${from("github", "integrations/github")}resource "github_repository" "a" {\n name = "a"\n fork = true\n}`;
  const session = await sessionFor(text);
  expect(session.releases().providers).toEqual({ github: "6.0.0" });
  expect(session.plan().diagnostics.filter(({ restsOn }) => !restsOn)).toEqual([]);
  expect(session.planJson()).toContain("allow_merge_commit");
});
