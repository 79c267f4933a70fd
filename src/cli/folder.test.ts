import { createHash } from "node:crypto";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { folder, linkIn, whyplan } from "./command.testing.ts";
import { readStream } from "./text.ts";

const output = (value) => `output "o" { value = ${value} }\n`;
const stateWith = (value) => JSON.stringify({ version: 4, outputs: { o: { value, type: "string" } }, resources: [] });
const md5 = (bytes) => createHash("md5").update(bytes).digest("hex");

async function planned(root, flags = [], environment = {}) {
  const { out, err } = await whyplan(["plan", root, ...flags], "", environment);
  return /^ +[+~] o = (.*)/m.exec(out)?.[1] ?? out + err;
}

describe("a function gets the files that it asks for", () => {
  const files = { "config/prod.yaml": "next: b", "config/b.yml": "", "config/.c/d.yml": "", "b.txt": "second" };

  test.each([
    ['file("config/${"prod"}.yaml")', '"next: b"'],
    ['try(file(format("%s.txt", yamldecode(file("config/prod.yaml")).next)), "none")', '"second"'],
    ['"${fileexists(lower("B.TXT"))} ${fileexists("c.txt")}"', '"true false"'],
    ['join(" ", fileset("config", "{b,prod}.y*ml"))', '"b.yml prod.yaml"'],
    ['join(" ", fileset("config", "**/*.yml"))', '".c/d.yml b.yml"'],
    ['join(" ", [for name in fileset("config", "../*.txt") : file("config/${name}")])', '"second"'],
    ['file(abspath("b.txt"))', '"second"'],
  ])("%s", async (expression, value) => {
    expect(await planned(folder({ ...files, "main.tf": output(expression) }))).toBe(value);
  });

  test("byte for byte, whatever they hold and however large they are", async () => {
    const [script, image] = ["print(1)\r\n", Buffer.from([0xff, 0, 0xfe])];
    const main = output('join(" ", [filemd5("a.py"), md5(file("a.py")), filebase64("b.png"), filemd5("c.zip")])');
    const root = folder({ "main.tf": main, "._main.tf": "\0\u0005", "a.py": script, "b.png": image, "c.zip": "" });
    truncateSync(join(root, "c.zip"), 40_000_000);
    expect(await planned(root)).toBe(`"${md5(script)} ${md5(script)} /wD+ ${md5(Buffer.alloc(40_000_000))}"`);
  });

  test("file refuses what is not text", async () => {
    expect(await planned(folder({ "main.tf": output('file("b.png")'), "b.png": Buffer.from([0xff]) }))).toMatch(
      /not\sUTF-8/,
    );
  });

  test("a link that loops is passed over", async () => {
    const root = folder({ "main.tf": output('join(" ", fileset(".", "**/*.txt"))'), "a/b.txt": "" });
    symlinkSync("..", join(root, "a/up"));
    symlinkSync("self.tf", join(root, "self.tf"));
    expect(await planned(root)).toBe('"a/b.txt"');
  });
});

describe("variables", () => {
  const root = () =>
    folder({ "main.tf": `variable "a" { default = "default" }\n${output("var.a")}`, "env/x.tfvars": 'a = "file"' });

  test("of --var and --var-file, the later wins, and both win over the environment", async () => {
    const project = root();
    const file = `-var-file=${join(project, "env/x.tfvars")}`;
    const environment = { TF_VAR_a: "environment" };
    expect(await planned(project)).toBe('"default"');
    expect(await planned(project, [], environment)).toBe('"environment"');
    expect(await planned(project, ["-var", "a=flag", file], environment)).toBe('"file"');
    expect(await planned(project, [file, "--var=a=flag"], environment)).toBe('"flag"');
  });

  test("pasted text reads neither the environment nor the disk", async () => {
    const { out } = await whyplan(
      ["plan", "-"],
      `variable "a" { default = "default" }\n${output('"${var.a} ${fileexists("package.json")}"')}`,
      { TF_VAR_a: "b" },
    );
    expect(out).toContain('"default false"');
  });
});

describe("the state", () => {
  const files = {
    "main.tf": output("terraform.workspace"),
    "terraform.tfstate": stateWith("of default"),
    "terraform.tfstate.d/a/terraform.tfstate": stateWith("of a"),
    "terraform.tfstate.d/b/terraform.tfstate": stateWith("of b"),
    "other.json": stateWith("named"),
    ".terraform/environment": "a\n",
  };

  test("is the selected workspace's, unless the environment or a flag says otherwise", async () => {
    const root = folder(files);
    expect(await planned(root)).toBe('"of a" -> "a"');
    expect(await planned(root, [], { TF_WORKSPACE: "b" })).toBe('"of b" -> "b"');
    expect(await planned(root, ["--workspace", "default"], { TF_WORKSPACE: "b" })).toBe('"of default" -> "default"');
    expect(await planned(root, ["--state", join(root, "other.json")])).toBe('"named" -> "a"');
    expect((await whyplan(["plan", root, "--state", "-"], stateWith("piped"))).out).toContain('"piped" -> "a"');
  });

  test("of a remote backend is not read, and the plan says so", async () => {
    const root = folder({
      "main.tf": `terraform {\n backend "s3" {}\n}\n${output('"a"')}`,
      "terraform.tfstate": stateWith("left over"),
    });
    expect(await whyplan(["plan", root])).toMatchObject({
      out: expect.stringContaining('+ o = "a"'),
      err: expect.stringMatching(/Assumption: .*s3/),
    });
  });
});

describe("what lies outside the folder", () => {
  function project() {
    const top = folder({
      "live/main.tf": `# file("../unread.txt")\nmodule "m" { source = "../m" }\nvariable "a" {}\n${output('join(" ", [module.m.o, file("../key.txt"), file("link.txt"), var.a])')}`,
      "m/main.tf": output('"from-the-module"'),
      "key.txt": "from-above",
      "target.txt": "from-a-link",
      "unread.txt": "never-read",
    });
    symlinkSync("../target.txt", join(top, "live/link.txt"));
    return top;
  }
  const environment = { TF_VAR_a: "from-the-environment", TF_VAR_other: "from-another-project" };

  test("counts for the plan", async () => {
    expect(await planned(join(project(), "live"), [], environment)).toBe(
      '"from-the-module from-above from-a-link from-the-environment"',
    );
  });

  test.each([["link"], ["explain"], ["explain", "--json"]])("is withheld by %s %s", async (command, ...flags) => {
    const { out, err } = await whyplan([command, join(project(), "live"), ...flags], "", environment);
    expect(out + err + JSON.stringify(linkIn(out) ?? "")).not.toMatch(/from-|never-read/);
    expect(err).toMatch(/Withheld: link\.txt: a file from outside[^]*--root/);
  });

  test("travels with --root, and the environment with --with-secrets", async () => {
    const top = project();
    const { out, err } = await whyplan(["link", join(top, "live"), "--root", top, "--with-secrets"], "", environment);
    const { files, ...rest } = linkIn(out).scenario;
    expect(Object.keys(files)).toEqual(["main.tf", "../m/main.tf", "../key.txt", "link.txt"]);
    expect([rest.environment, err]).toEqual([{ a: "from-the-environment" }, ""]);
  });
});

test("standard input is refused at the limit, though it never ends", async () => {
  const chunk = Buffer.alloc(8_000_000);
  const endless = new Readable({ read: () => endless.push(chunk) });
  await expect(readStream(endless)).rejects.toThrow("limit of 32,000,000 characters of input");
});

test("what an archive packs counts for the plan, and does not travel", async () => {
  const archive = 'data "archive_file" "a" {\n type = "zip"\n source_dir = "src"\n output_path = "a.zip"\n}\n';
  const root = folder({ "main.tf": archive + output("data.archive_file.a.output_size > 0"), "src/.env": "private" });
  expect(await whyplan(["plan", root])).toMatchObject({ out: expect.stringContaining("o = true") });
  const { out, err } = await whyplan(["link", root]);
  expect(JSON.stringify(linkIn(out))).not.toMatch(/\.env|private/);
  expect(err).toContain("Withheld: src/.env: a file that is packed");
});

test("a var file and a state from elsewhere count for the answer, and stay out of its link", async () => {
  const top = folder({
    "live/main.tf": `variable "a" {}\n${output("var.a")}`,
    "a.tfvars": 'a = "a-long-private-name"',
    "s.json": stateWith("old"),
  });
  const flags = [join(top, "live"), "--var-file", join(top, "a.tfvars"), "--state", join(top, "s.json")];
  expect(await planned(flags[0], flags.slice(1))).toBe('"old" -> "a-long-private-name"');
  const { out, err } = await whyplan(["explain", ...flags]);
  expect(out + err).not.toContain("private-name");
  expect(Object.keys(linkIn(out).scenario.files)).toEqual(["main.tf"]);
  expect(err).toContain("Warning: What is shared");
});
