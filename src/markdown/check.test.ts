import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { whyplan } from "../cli/command.testing.ts";
import { readExample } from "./example.ts";
import { fencesIn } from "./fences.ts";

const block = (options, text, language = "hcl") => `\`\`\`${language} whyplan ${options}\n${text}\n\`\`\`\n`;
const check = (markdown) => whyplan(["check", "-"], markdown);

const SOUND = 'output "a" {\n  value = toset(["b", "a"])\n}';
const BAD_INDEX = 'output "a" {\n  value = ["x"][1]\n}';
const COUNTED = (names) =>
  `resource "terraform_data" "a" {\n  count            = length(${names})\n  triggers_replace = ${names}[count.index]\n}`;

describe("an example holds", () => {
  test.each([
    ["with no claim", block("", SOUND)],
    ["with its error", block('error="Invalid index"', BAD_INDEX)],
    ["with its value", block(`show=output.a value='toset(["a", "b"])' step=last`, SOUND)],
    ["with what it prints", block('prints="1 to add" finding=none', 'resource "terraform_data" "a" {}')],
    [
      "with a variable",
      block("var=n=3 show=output.n value=3", 'variable "n" {\n  type = number\n}\noutput "n" {\n  value = var.n\n}'),
    ],
    [
      "with a module",
      block(
        "prints='a = \"inner\"'",
        `module "m" {\n  source = "./m"\n}\noutput "a" {\n  value = module.m.b\n}\n\n# file: m/main.tf\noutput "b" {\n  value = "inner"\n}`,
      ),
    ],
    [
      "with an earlier version",
      block(
        'prints="1 to add, 0 to change, 2 to destroy"',
        `${COUNTED('["b"]')}\n# before: main.tf\n${COUNTED('["a", "b"]')}`,
      ),
    ],
    [
      "as a diff",
      block(
        'prints="must be replaced"',
        ' resource "terraform_data" "a" {\n-  triggers_replace = 1\n+  triggers_replace = 2\n }',
        "diff",
      ),
    ],
    ["with CRLF and a BOM", `\uFEFF${block("", SOUND).replaceAll("\n", "\r\n")}`],
    [
      "in MkDocs' spelling",
      `!!! note\n    \`\`\`{ .hcl .whyplan error="Invalid index" }\n    ${BAD_INDEX.replaceAll("\n", "\n    ")}\n    \`\`\`\n`,
    ],
    ["beside the docs tool's options", block("{2} [main.tf]", SOUND, 'hcl showLineNumbers title="a b"')],
  ])("%s", async (_, markdown) => {
    expect(await check(markdown)).toMatchObject({ status: 0, out: "1 of 1 example holds.\n" });
  });
});

describe("an example fails", () => {
  test.each([
    [
      "at the line of an error that it does not claim",
      block("", BAD_INDEX),
      /^-:5: Error: Invalid index[^]*begins at -:3/,
    ],
    ["at that line in a later file", block("", `# file: a.tf\n\n# file: b.tf\n\n${BAD_INDEX}`), /^-:9: Error/],
    ["on a typo that a report would have repaired", block("", 'output "a" {\n  value = “x”\n}'), /^-:5: Error/],
    ["on a variable with no value", block("", 'variable "n" {}'), /No value for required variable/],
    ["without its error", block('error="Invalid index"', SOUND), /^-:3: .*but has no error/],
    ["with another error", block('error="Cycle"', BAD_INDEX), /but has "Invalid index"/],
    ["without its finding", block("finding=index-shift", SOUND), /the finding index-shift, but/],
    ["with another value", block(`show=output.a value='toset(["a b"])'`, SOUND), /but it is toset/],
    ["with nothing to show", block("show=local.x", SOUND), /nothing called local.x/],
    ["past its last step", block("show=output.a step=40", SOUND), /opens at step 40/],
    ["on a misspelt claim", block("findng=set-reorders", SOUND), /"findng" is no option/],
    ["on a misspelt release", block("terrafrom=1.5.7", SOUND), /"terrafrom" is no option/],
    ["if its earlier version does", block("", `${SOUND}\n# before: main.tf\n${BAD_INDEX}`), /earlier version cannot/],
    ["if it is empty", block("", ""), /empty/],
  ])("%s", async (_, markdown, message) => {
    expect(await check(`# Page\n\n${markdown}`)).toMatchObject({ status: 1, out: expect.stringMatching(message) });
  });
});

test("each example runs alone", async () => {
  const { status, out } = await check(
    block("", "locals {\n  a = 1\n}") + block("", 'output "a" {\n  value = local.a\n}'),
  );
  expect([status, out]).toEqual([
    1,
    expect.stringMatching(/^-:8: Error: Reference to undeclared local[^]*1 of 2 examples/),
  ]);
});

test("a folder is searched for pages, without its packages", async () => {
  const folder = mkdtempSync(join(tmpdir(), "whyplan-check-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const inner of ["guide", "node_modules", ".vitepress"]) {
    mkdirSync(join(folder, inner));
    writeFileSync(join(folder, inner, "page.mdx"), block("", BAD_INDEX));
  }
  const { out } = await whyplan(["check", folder]);
  expect(out).toContain(`${join(folder, "guide/page.mdx")}:3: `);
  expect(out).toContain("0 of 1 example");
  expect((await whyplan(["check", join(folder, "absent")])).status).toBe(2);
});

test("a fence inside a longer one is its text", () => {
  expect(fencesIn("````md\n```hcl whyplan\na\n```\n````\n> ~~~x\n> b\n>\n> ~~~")).toEqual([
    { info: "md", text: "```hcl whyplan\na\n```\n", line: 1 },
    { info: "x", text: "b\n\n", line: 6 },
  ]);
});

test("plan options reach the scenario", () => {
  expect(
    readExample(`hcl whyplan replace='a.b["x y"]' target=a.b target=a.c destroy workspace=w`, "a").scenario,
  ).toEqual({
    files: { "main.tf": "a\n" },
    replace: ['a.b["x y"]'],
    targets: ["a.b", "a.c"],
    destroy: true,
    workspace: "w",
  });
});

test("a Pulumi program goes by its language", () => {
  expect(Object.keys(readExample("python whyplan", "import pulumi\n").scenario.files)).toEqual(["__main__.py"]);
});

test("the project's own docs hold", async () => {
  const { status, out } = await whyplan(["check", "docs", "README.md"]);
  expect([status, out]).toEqual([0, expect.stringMatching(/^(\d+) of \1 examples hold/)]);
});
