import { expect, test } from "vitest";
import { linkIn, whyplan } from "./command.testing.ts";

const QUEUE = 'resource "aws_sqs_queue" "a" {\n  name = "a"\n}\n';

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

test("link gives an iframe with a title and a note, which are searched for secrets too", async () => {
  const { out, err } = await whyplan(
    ["link", "-", "--embed", "--title", "A <queue>", "--note", "Use DB_PASSWORD=swordfish"],
    QUEUE,
  );
  expect(out).toMatch(
    /^<iframe src="http:\/\/127.0.0.1:4173\/\?embed#v1\.\S+" title="A &lt;queue&gt;" width="100%" height="1000"/,
  );
  expect(linkIn(out)).toMatchObject({ title: "A <queue>", note: "Use DB_PASSWORD=withheld-1" });
  expect(err).toBe("Withheld: the note: a secret in its words.\n");
});

test("an assumption on standard error holds no secret", async () => {
  const source = 'module "m" { source = "git::https://ci:swordfish@example.com/m.git" }';
  const { err } = await whyplan(["plan", "-"], `${source}\noutput "o" { value = module.m.a }`);
  expect(err).toContain("Assumption:");
  expect(err).not.toContain("swordfish");
});

test("a marked example in Markdown is planned as it is written, and several are left to check", async () => {
  const example = `\`\`\`hcl whyplan\noutput "a" { value = var.typo }\n\`\`\`\n`;
  expect(await whyplan(["plan", "-"], `# Page\n\n${example}`)).toMatchObject({
    status: 1,
    out: expect.stringContaining("undeclared input variable"),
  });
  expect(await whyplan(["plan", "-"], example + example)).toMatchObject({
    status: 2,
    err: expect.stringContaining("whyplan check"),
  });
});

test.each([
  ['{"format_version":"1.2","resource_changes":[{"address":"a', "cut off after 57 characters"],
  ['{"version":4,"terraform_version":"1.5.7","resources":[]}', "a state, not a plan"],
  ["PK\x03\x04", "terraform show -json"],
])("explain says what is wrong with %j", async (input, message) => {
  expect(await whyplan(["explain", "-"], input)).toMatchObject({ status: 2, err: expect.stringContaining(message) });
});
