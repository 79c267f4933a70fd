import { unzipSync } from "fflate";
import { marked } from "marked";
import { expect, test, vi } from "vitest";
import { decodeLink, load, openSession } from "../../session/index.ts";
import { loader } from "../../session/simulate.testing.ts";
import { answer, downloadFiles, downloadZip, findSecrets, reply } from "../index.ts";
import { REORDERED, VPN } from "../triage.testing.ts";
import { prose, table } from "./markdown.ts";

const base = "https://example.org/whyplan/";

test("a reply has the cause, steps, fix, releases and link", async () => {
  const text = await reply(VPN, loader, { base });
  for (const part of ["responsible: ", "| Step | What happens |", "```diff", "The first known good release is 4.0.0."])
    expect(text).toContain(part);
  expect(decodeLink(/whyplan\/(#[^)]+)/.exec(text)[1]).link.step).toEqual(REORDERED);
});

test("an answer and its reply share one simulation", async () => {
  const scenario = { files: { "main.tf": 'resource "aws_sqs_queue" "a" {}' } };
  const loaded = await load(scenario, loader);
  const plan = vi.spyOn(loaded.engine, "plan");
  const session = openSession(scenario, loaded, { missingVariables: "stand-in" });
  session.explain();
  const plansOfOne = plan.mock.calls.length;
  await reply(scenario, loader, { base, session, answer: await answer(scenario, loader, session) });
  expect(plan).toHaveBeenCalledTimes(plansOfOne);
  await reply(scenario, loader, { base });
  expect(plan).toHaveBeenCalledTimes(2 * plansOfOne);
  plan.mockRestore();
});

test.each([
  ["leaves out a report that no finding needs", "Something is odd.", undefined],
  ["keeps a report that shows a finding", "Error: Cannot index a set value", "Error: Cannot index a set value"],
])("a reply's link %s", async (_, reported, linked) => {
  const text = await reply({ ...VPN, reported }, loader, { base });
  expect(decodeLink(/whyplan\/(#[^)]+)/.exec(text)[1]).link.scenario.reported).toBe(linked);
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
  const paths = Object.keys(unzipSync(await downloadZip({ files }, loader)));
  expect(paths).toContain("whyplan-scenario/m/main.tf");
  expect(paths.filter((path) => !path.startsWith("whyplan-scenario/") || /\.\.|[\\:]/.test(path))).toEqual([]);
});

test("secrets are found by line, and placeholders are not", () => {
  expect(findSecrets({ files: { "a.tf": 'password = "REDACTED"\n\npassword = "correct horse"' } })).toEqual([
    { file: "a.tf", line: 3, looksLike: "a password or secret" },
  ]);
});
