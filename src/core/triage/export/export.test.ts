import { unzipSync } from "fflate";
import { marked } from "marked";
import { expect, test } from "vitest";
import { decodeLink } from "../../session/index.ts";
import { loader } from "../../session/simulate.testing.ts";
import { downloadFiles, downloadZip, reply } from "../index.ts";
import { REORDERED, VPN } from "../triage.testing.ts";
import { prose, table } from "./markdown.ts";

const base = "https://example.org/whyplan/";
const linked = (text) => decodeLink(/whyplan\/(#[^)]+)/.exec(text)[1]).link;

test("a reply has the cause, steps, fix, releases and link", async () => {
  const text = await reply(VPN, loader, { base });
  for (const part of ["responsible: ", "| Step | What happens |", "```diff", "The first known good release is 4.0.0."])
    expect(text).toContain(part);
  expect(linked(text).step).toEqual(REORDERED);
});

test("a reply withholds a secret from its diff and its link, and says so", async () => {
  const files = {
    "main.tf": `${VPN.files["main.tf"]}resource "aws_db_instance" "d" {\n  instance_class = "db.t3.micro"\n  password = "Tr0ub4dor$3"\n}\n`,
  };
  const text = await reply({ ...VPN, files }, loader, { base });
  expect(text + JSON.stringify(linked(text))).not.toContain("Tr0ub4dor");
  expect(text).toContain("Withheld: 1 secret.");
});

test("a reply to a huge plan fits a comment, and has no link that GitHub would not show", async () => {
  const change = (_, n) =>
    `  # module.m["${n}"].a_b.c${n} must be replaced\n-/+ resource "a_b" "c${n}" {\n  ~ v${n} = "${"a".repeat(900)}" -> "${n * 7919}" # forces replacement\n}\n`;
  const text = await reply({ files: {}, reported: Array.from({ length: 600 }, change).join("\n") }, loader, { base });
  expect(text.length).toBeLessThan(65_536);
  expect(text).toContain("too large for a link");
  expect(text).toMatch(/destroys or replaces `module.m\["0"\].a_b.c0`/);
});

test("a reply says what was checked, and never that nothing will surprise", async () => {
  const text = await reply({ files: { "main.tf": 'resource "aws_sqs_queue" "a" {}' } }, loader, { base });
  expect(text).toMatch(/whyplan checked 1 change.*destroys nothing/);
});

test.each([
  ["leaves out a report that no finding needs", "Something is odd.", undefined],
  ["keeps a report that shows a finding", "Error: Cannot index a set value", "Error: Cannot index a set value"],
])("a reply's link %s", async (_, reported, kept) => {
  const text = await reply({ ...VPN, reported }, loader, { base });
  expect(linked(text).scenario.reported).toBe(kept);
});

test.each([
  "<img src=x onerror=alert(1)>",
  '"[a](https://example.com)"',
  '"``<b>` x"',
  '"a | <b> \\| c"',
  "` <b> www.example.com",
  "@team *b*",
])("%s stays text in Markdown", (value) => {
  const html = marked.parse(`${prose(`It is ${value}.`)}\n\n${table([["a"], [prose(value)]])}`);
  expect(html.replaceAll(/<code>[^<]*<\/code>|<\/?(?:p|table|thead|tbody|tr|th|td)>/g, "")).not.toMatch(/[<@]/);
  expect(html.match(/<td>/g)).toHaveLength(1);
});

test("a download pins its releases and gives made-up variables their values", async () => {
  const files = await downloadFiles(
    { files: { "main.tf": 'variable "vpc_id" {}\nresource "aws_subnet" "a" { vpc_id = var.vpc_id }' } },
    loader,
  );
  expect(files.get("whyplan_override.tf")).toMatch(/required_version = "1\.15\.5"[^]*version = "6\.46\.0"/);
  expect(files.get("whyplan.auto.tfvars")).toMatch(/^vpc_id = "vpc-\w+"\n$/);
});

test("no path in a zip leaves its folder", async () => {
  const files = Object.fromEntries(
    ["main.tf", "../../m/main.tf", "/etc/x", "..\\y", "C:/z", ".."].map((path) => [path, ""]),
  );
  files["main.tf"] = 'module "m" {\n  source = "../../m"\n}\n';
  const paths = Object.keys(unzipSync(await downloadZip({ files }, loader)));
  expect(paths).toContain("whyplan-scenario/m/main.tf");
  expect(paths.filter((path) => !path.startsWith("whyplan-scenario/") || /\.\.|[\\:]/.test(path))).toEqual([]);
});
