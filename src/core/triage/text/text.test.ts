import { expect, test } from "vitest";
import { cleanOutput, withoutStrings } from "../../plans/text/index.ts";
import { splitPosts } from "./posts.ts";
import { looksLikeReport } from "./looks.ts";
import { readVersions } from "./versions.ts";

test.each([
  ["Terraform v1.3.9\n+ provider registry.terraform.io/hashicorp/aws v4.67.0", "1.3.9", { aws: "4.67.0" }],
  ["OpenTofu v1.9.1\n+ provider registry.opentofu.org/hashicorp/google v6.1.0", "tofu-1.9.1", { google: "6.1.0" }],
  ["### Terraform Version\n\n1.5.7\n\n### AzureRM Provider Version\n\n3.99.0", "1.5.7", { azurerm: "3.99.0" }],
  ["We upgraded from Terraform 0.11.14 to 0.12.6 yesterday.", "0.12.6", {}],
  ["It worked on terraform 1.2.0. With terraform 1.4.6 it does not.", "1.4.6", {}],
  ["- Installing hashicorp/aws v5.31.0...", undefined, { aws: "5.31.0" }],
  ["aws-cli/2.15.0, module version 3.1.0, 10.0.0.1", undefined, {}],
])("versions in %j", (text, terraform, providers) => {
  const read = readVersions(splitPosts(text));
  expect([read.terraform, Object.fromEntries(read.providers)]).toEqual([terraform, providers]);
});

test("the opening post's versions win, and later posts fill the gaps", () => {
  const posts = splitPosts(
    "Title\n\n[ann]\n\nI use terraform 1.1.0\n\n[bob]\n\nTerraform v1.9.0\n+ provider.aws v2.70.0\n",
  );
  const { terraform, providers } = readVersions(posts);
  expect([terraform, providers.get("aws")]).toEqual(["1.1.0", "2.70.0"]);
});

test.each([
  ["colour codes", "  \u001B[32m+\u001B[0m a = 1"],
  ["colour codes without their escape", "  [32m+[0m a = 1"],
  ["a timestamp", "[2024-01-02T03:04:05.678Z]   + a = 1"],
  ["a box inside a quote", "> │   + a = 1"],
])("%s come off, and indentation stays", (_, line) => expect(cleanOutput(line)).toBe("  + a = 1"));

test.each([
  ["half-typed configuration", 'resource "aws_eip" "a" {\n  tags = {', false],
  ["prose in a heredoc", "locals {\n  a = <<EOT\nThis is a whole sentence of text.\nError: none\nEOT\n}", false],
  ["prose in a comment", "/*\nThis is a whole sentence of text.\n*/\nlocals {}", false],
  [
    "prose between two wildcards",
    'locals {\n  a = "b/*"\n}\nThis is what I have so far:\nlocals {\n  c = "*/d"\n}',
    true,
  ],
  ["prose around a block", 'This is what I have so far:\nresource "aws_eip" "a" {}', true],
])("%s", (_, text, isReport) => expect(looksLikeReport(text)).toBe(isReport));

test.each([
  ['a = "b # c" # d', 'a = "     " # d'],
  ['a = "b\\"}" }', 'a = "    " }'],
  ['["${f("}")}", “b”]', '["         ", “ ”]'],
  ['a = "never closed {', 'a = "              '],
])("the strings of %s are blanked out", (line, code) => expect(withoutStrings(line)).toBe(code));
