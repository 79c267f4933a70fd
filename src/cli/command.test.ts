import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { decodeLink } from "../core/internal.ts";
import { whyplan } from "./command.testing.ts";

function folder(files) {
  const root = mkdtempSync(join(tmpdir(), "whyplan-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

const QUEUE = 'resource "aws_sqs_queue" "a" {\n  name = "a"\n}\n';

test("a folder's tfvars, modules and templates count, and its other files stay out of a link", async () => {
  const root = folder({
    "live/main.tf":
      'variable "a" {}\nmodule "m" {\n  source = "../m"\n  a = var.a\n}\noutput "o" { value = module.m.o }',
    "live/x.auto.tfvars": 'a = "world"',
    "live/notes.txt": "private",
    "m/main.tf": 'variable "a" {}\noutput "o" { value = templatefile("${path.module}/hello.tpl", { a = var.a }) }',
    "m/hello.tpl": "hello ${a}",
  });
  expect((await whyplan(["plan", join(root, "live")])).out).toContain('+ o = "hello world"');
  const { link } = decodeLink((await whyplan(["link", join(root, "live"), "--root", root])).out.split("#")[1]);
  expect(Object.keys(link.scenario.files)).toEqual(["main.tf", "x.auto.tfvars", "../m/main.tf", "../m/hello.tpl"]);
});

test("in a file saved on Windows, a heredoc keeps each of its line ends, as in Terraform 1.15.5", async () => {
  const text = '\uFEFFoutput "a" {\r\n  value = urlencode(<<-EOT\r\n  one\r\n\r\n  two\n  EOT\r\n  )\r\n}\r\n';
  expect((await whyplan(["plan", "-"], text)).out).toContain('a = "one%0D%0A%0D%0Atwo%0A"');
  expect((await whyplan(["plan", "-"], `${text}output "b" { value = var.b }`)).out).toContain(
    'line 9, in output "b":\n   9: output "b" { value = var.b }\n',
  );
});

test("--next plans again after apply", async () => {
  expect((await whyplan(["plan", "-", "--next"], QUEUE)).out).toContain("No changes.");
});

test("assumptions go to standard error", async () => {
  const { status, out, err } = await whyplan(["plan", "-", "--terraform", "1.1.1"], QUEUE);
  expect(status).toBe(0);
  expect(out).not.toContain("not recorded");
  expect(err).toContain("Terraform 1.1.1 was not recorded");
});

test("Terraform's errors exit with 1", async () => {
  expect(await whyplan(["plan", "-"], 'output "a" { value = var.b }')).toMatchObject({
    status: 1,
    out: expect.stringContaining("Error: Reference to undeclared input variable"),
  });
});

test("colour can be asked for, or turned down", async () => {
  expect((await whyplan(["plan", "-", "--no-color"], QUEUE)).out).toContain("  + create");
  expect((await whyplan(["plan", "-", "--color"], QUEUE)).out).toContain("\u001B[32m");
});

test("explain --json names what the input names", async () => {
  const { out } = await whyplan(["explain", "-", "--json"], `Terraform v1.5.7\n\n${QUEUE}`);
  expect(JSON.parse(out)).toMatchObject({ reported: { terraform: "1.5.7", providers: {} }, findings: [] });
});

test.each([
  [[], "", "Name a command"],
  [["plan"], "", "takes one PATH"],
  [["plan", "-", "--port", "1"], "", "plan does not take --port"],
  [["plan", "-", "--nope"], "", "There is no flag --nope."],
  [["plan", "-", "-out=a"], "", "There is no flag -out."],
  [["plan", "-", "--var-file"], "", "--var-file takes a value."],
  [["plan", "-", "--schema", "no-such.json"], QUEUE, "There is no file called no-such.json."],
  [["plan", "-", "--terraform", "latest"], QUEUE, "takes a release such as"],
  [["plan", "-", "--provider", "aws"], QUEUE, "takes NAME=VALUE"],
  [["plan", "no-such-folder"], "", "no file or folder called no-such-folder"],
  [["plan", "-"], "", "The input is empty"],
  [["plan", "-"], "r\0e\0s\0", "save it as UTF-8"],
  [["plan", "-"], "Hello there.", "No configuration was found"],
  [["plan", "-"], 'resource "terraform_data" "a" { count = 1e9 }', "limit of 25,000 resource and module instances"],
  [["link", "-", "--base", "javascript:x"], QUEUE, "http or https"],
])("%j on %j is refused", async (args, input, message) => {
  expect(await whyplan(args, input)).toMatchObject({ status: 2, out: "", err: expect.stringContaining(message) });
});

test("a misspelt provider is pointed out, and the plan goes on", async () => {
  const { status, err } = await whyplan(["plan", "-", "--provider", "awz=3.55.0", "--provider", "null=3.3.0"], QUEUE);
  expect([status, err.match(/^Warning: .*/gm)]).toEqual([0, ["Warning: nothing here uses a provider called awz."]]);
});
