import { describe, expect, test } from "vitest";
import { loader } from "../session/simulate.testing.ts";
import { applied, expectWithheld, opened, readable, scenarioOf } from "./disclose.testing.ts";
import { disclose } from "./index.ts";

const database = (password, more = "") => `resource "aws_db_instance" "main" {
  engine         = "postgres"
  instance_class = "db.t3.micro"
  username       = "app"
  password       = ${password}
  ${more}
}\n`;
const secure = (value) =>
  `resource "aws_ssm_parameter" "p" {\n  name = "/p"\n  type = "SecureString"\n  value = ${value}\n}\n`;
const plain = (input) => `resource "terraform_data" "d" {\n  input = ${input}\n}\n`;
const sensitive = (more = "") => `variable "x" {\n  sensitive = true\n  ${more}\n}\n`;

// A plain word, so that nothing but following it can tell that it is a secret.
const WORD = "swordfish";

describe("a secret is followed back to its text, in the configuration and the state", () => {
  test.each([
    ["a sensitive argument", database(`"${WORD}"`)],
    ["a chain of locals", `locals {\n a = local.b.c[0]\n b = { c = ["${WORD}"] }\n}\n${database("local.a")}`],
    ["a default", `variable "a" { default = "${WORD}" }\n${database("var.a")}`],
    [
      "an optional attribute's default",
      `variable "a" {\n type = object({ b = optional(string, "${WORD}") })\n default = {}\n}\n${database("var.a.b")}`,
    ],
    ["the arm that is not taken", database(`true ? "another one" : "${WORD}"`)],
    ["a resource without instances", database(`"${WORD}"`, "count = 0")],
    ["for_each", database("each.value.p", `for_each = { a = { p = "${WORD}" } }`)],
    ["a for expression", `locals { a = [for u in [{ p = "${WORD}" }] : u.p] }\n${database("local.a[0]")}`],
    ["an interpolated piece", `locals { a = "${WORD}" }\n${secure('"x-${local.a}"')}`],
    ["format", secure(`format("%s:${WORD}:%d", "a", 1)`)],
    ["a heredoc", secure(`<<-EOT\n    first line\n    ${WORD}\n    EOT`)],
    ["jsonencode", secure(`jsonencode({ user = "a", other = "${WORD}" })`)],
    ["Base64", secure(`base64decode("${btoa(WORD)}")`)],
    ["sensitive()", plain(`sensitive("${WORD}")`)],
    ["a sensitive output", `output "o" {\n value = "${WORD}"\n sensitive = true\n}\n`],
    ["an ephemeral variable", `variable "a" {\n ephemeral = true\n default = "${WORD}"\n}\n${plain("1")}`],
    [
      "a write-only argument",
      `resource "aws_ssm_parameter" "p" {\n name = "/p"\n type = "SecureString"\n value_wo = "${WORD}"\n value_wo_version = 1\n}`,
    ],
    ["a provider's credential", `provider "aws" {\n access_key = "a"\n secret_key = "${WORD}"\n}\n${secure('"b"')}`],
    ["a backend's", `terraform {\n backend "s3" { secret_key = "${WORD}" }\n}\n${plain("1")}`],
    ["a name and a value", plain(`jsonencode([{ value = "${WORD}", name = "DB_PASSWORD" }])`)],
    ["a connection string", plain(`"postgres://app:${WORD}@db.internal/app"`)],
    ["a script", plain(`base64encode("export DB_PASSWORD=${WORD}\\nrun")`)],
    ["a module's source", `module "m" { source = "git::https://ci:${WORD}@example.com/m.git" }\n${plain("1")}`],
    ["a comment", `# it was ${WORD} until May\n${database(`"${WORD}"`)}`],
    [
      "a line that was commented out",
      { "main.tf": `variable "a" {}\n${database("var.a")}`, "terraform.tfvars": `# a = "${WORD}"\na = "b"` },
    ],
    ["a key in an environment", plain(`{ STRIPE_KEY = "${WORD}" }`)],
    [
      "a piece of a provider's credential",
      `locals { a = "${WORD}" }\nprovider "aws" { secret_key = "x\${local.a}" }\n${secure('"b"')}`,
    ],
    [
      "a file that is called like a secret",
      { "main.tf": plain('file(".env")'), ".env": `# Local\nSOMETHING="${WORD}"\nOTHER=1\n` },
    ],
    [
      "a line that a pattern picks",
      { "main.tf": database('regex("B=(.*)", file("a.txt"))[0]'), "a.txt": `A=1\nB=${WORD}\n` },
    ],
    [
      "an import",
      `import {\n to = random_password.p\n id = "${WORD}"\n}\nresource "random_password" "p" { length = 9 }`,
    ],
    ["a key of a sensitive map", sensitive(`default = { ${WORD} = "a" }`) + plain("var.x")],
    ["tfvars", { "main.tf": sensitive() + plain("var.x"), "terraform.tfvars": `x = "${WORD}"` }],
    [
      "tfvars that another file overrides",
      {
        "main.tf": sensitive() + plain("var.x"),
        "terraform.tfvars.json": `{"x": "${WORD}"}`,
        "a.auto.tfvars": 'x = "b"',
      },
    ],
    ["an undeclared variable", { "main.tf": plain("1"), "terraform.tfvars": `y = "${WORD}"` }],
    [
      "a module's argument",
      {
        "main.tf": `module "m" {\n source = "./m"\n a = "${WORD}"\n}`,
        "m/main.tf": `variable "a" {}\n${database("var.a")}`,
      },
    ],
    [
      "a module's output",
      {
        "main.tf": `module "m" { source = "./m" }\n${database("module.m.o")}`,
        "m/main.tf": `output "o" { value = "${WORD}" }`,
      },
    ],
    [
      "JSON syntax",
      {
        "main.tf.json": JSON.stringify({
          locals: { a: WORD },
          resource: { aws_ssm_parameter: { p: { name: "/p", type: "SecureString", value: "${local.a}" } } },
        }),
      },
    ],
    ["a file", { "main.tf": database('trimspace(file("p.txt"))'), "p.txt": `${WORD}\n` }],
    ["a template", { "main.tf": secure('templatefile("t.tpl", { a = 1 })'), "t.tpl": `\${a} ${WORD}\n` }],
    [
      "YAML",
      {
        "main.tf": `locals { c = yamldecode(file("c.yaml")) }\n${database("local.c.db.p")}`,
        "c.yaml": `db:\n  p: ${WORD}\n`,
      },
    ],
  ])("%s", async (_, source) => {
    await expectWithheld(await applied(scenarioOf(source)), WORD);
  });

  test("a number", async () => {
    await expectWithheld(await applied(scenarioOf(sensitive("default = 48213") + plain("var.x"))), "48213");
  });

  test("quotes, backslashes and angle brackets, however they are escaped", async () => {
    const scenario = await applied(
      scenarioOf(`locals { a = "q\\"uo<te\\\\d$\${Zx81}" }\n${database("local.a")}${plain("jsonencode([local.a])")}`),
    );
    await expectWithheld(scenario, "Zx81", "uo<te", "uo\\\\u003cte");
  });

  test("flags, the environment, stand-ins and drift", async () => {
    const source = `${sensitive()}variable "y" {}\n${database("var.x")}${plain("var.y")}data "aws_ssm_parameter" "s" { name = "s" }\n`;
    const scenario = await applied(
      scenarioOf(source, {
        variables: { x: "first-word" },
        environment: { y: "second-word", undeclared: "third-word" },
        standIns: { "data.aws_ssm_parameter.s.value": '"fourth-word"' },
      }),
    );
    const drift = [{ address: "aws_db_instance.main", attributes: { password: '"fifth-word"' } }];
    await expectWithheld({ ...scenario, drift }, "-word");
  });

  test("Terraform 0.11, whose state marks nothing", async () => {
    const source = (password) =>
      `variable "m" {\n default {\n a = "${password}"\n }\n}\n${database('"${var.m["a"]}"')}`;
    const releases = { terraform: "0.11.14", providers: { aws: "2.70.0" } };
    await expectWithheld(
      await applied(scenarioOf(source(WORD), releases), scenarioOf(source("marlinspike"), releases)),
      WORD,
      "marlinspike",
    );
  });

  test("a Pulumi program", async () => {
    const program = `import * as aws from "@pulumi/aws";\nconst a = '${WORD}';\nnew aws.rds.Instance("db", { instanceClass: "db.t3.micro", password: a });\n`;
    await expectWithheld(await applied(scenarioOf({ "index.ts": program })), WORD);
  });

  test("a file with a syntax error", async () => {
    await expectWithheld(
      scenarioOf({ "main.tf": `locals {\n a = [\n${sensitive()}`, "terraform.tfvars": `x = "${WORD}"` }),
      WORD,
    );
  });
});

describe("the plan stays the same", () => {
  const planOf = async ({ scenario }) => (await opened(scenario)).plan().outcome;

  test("a secret that has changed still differs from the state, and one that has not does not", async () => {
    const old = scenarioOf(database('"Tr0ub4dor$3"'));
    expect(await planOf(await expectWithheld(await applied(old), "Tr0ub4dor"))).toBe("no-changes");
    expect(
      await planOf(await expectWithheld(await applied(scenarioOf(database('"Tr0ub4dor$4"')), old), "Tr0ub4dor")),
    ).toBe("changes");
  });

  test("what is computed from a secret is computed from its placeholder", async () => {
    const scenario = await applied(
      scenarioOf(`locals { a = "${WORD}" }\n${database("local.a")}${plain("toset([md5(local.a), upper(local.a)])")}`),
    );
    expect(await planOf(await expectWithheld(scenario, "15b29ffdce66e10527a65bc6d71ad94d", "SWORDFISH"))).toBe(
      "no-changes",
    );
  });

  test("nothing about a secret shows in its placeholder", async () => {
    const [one, other] = await Promise.all(
      ['"short-1"', '"A much longer one, with spaces!"'].map((password) =>
        disclose(scenarioOf(database(password)), loader),
      ),
    );
    expect(one.scenario).toEqual(other.scenario);
  });

  test("a validation still passes, or still fails", async () => {
    const source = (value) =>
      sensitive(
        `default = "${value}"\n validation {\n condition = length(var.x) >= 16 && can(regex("[A-Z]", var.x))\n error_message = "Weak."\n }`,
      ) + plain("var.x");
    expect(await planOf(await expectWithheld(scenarioOf(source("Correct-horse-battery")), "horse"))).toBe("changes");
    expect(await planOf(await expectWithheld(scenarioOf(source("correct-horse-battery")), "horse"))).toBe("errors");
  });

  test("where it cannot, that is said, and the answer comes from the real values", async () => {
    const scenario = scenarioOf(
      sensitive(`default = "${WORD}"`) +
        plain("1").replace("input", 'count = substr(var.x, 0, 2) == "sw" ? 1 : 0\n input'),
    );
    const disclosure = await disclose(scenario, loader);
    expect(readable(disclosure.scenario)).not.toContain(WORD);
    expect(disclosure.differences).toContain("What is shared lacks the creation of terraform_data.d[0].");
    expect(disclosure.session.plan().outcome).toBe("changes");
    expect(disclosure.conceal(`It is ${WORD}.`)).toBe("It is withheld-1.");
  });

  test("such an answer gives away no secret that is a common word", async () => {
    const source = `locals { a = "admin" }\n${database("local.a", 'count = substr(local.a, 0, 2) == "ad" ? 1 : 0')}`;
    const { differences, conceal } = await disclose(scenarioOf(source), loader);
    expect(differences).not.toEqual([]);
    expect(conceal('An admin wrote "admin".\n locals { a = "admin" }')).toBe(
      'An admin wrote "withheld-1".\n locals { a = "withheld-1" }',
    );
  });

  test("a key keeps its lines, and a file its line ends", async () => {
    const key =
      "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n-----END PRIVATE KEY-----";
    const source = plain(`<<EOT\n${key}\nEOT`).replaceAll("\n", "\r\n");
    const { scenario } = await expectWithheld(await applied(scenarioOf(source)), "MIIEvQ", "BKcwgg");
    expect(scenario.files["main.tf"].split("\r\n")).toHaveLength(source.split("\r\n").length);
  });
});

describe("what is no secret stays", () => {
  test("a password that is a common word is replaced only where it is the password", async () => {
    const { scenario } = await expectWithheld(await applied(scenarioOf(database('"postgres"'))));
    expect(scenario.files["main.tf"]).toBe(database('"withheld-1"'));
    expect(JSON.parse(scenario.files["terraform.tfstate"]).resources[0].instances[0].attributes).toMatchObject({
      engine: "postgres",
      password: "withheld-1",
    });
  });

  test("the other parts of a map, and what the plan shows anyway", async () => {
    const source = `locals { db = { size = "db.t3.large", p = "${WORD}", env = "qa" } }\n${database('"${local.db.env}${local.db.p}"', "identifier = local.db.env")}`;
    expect((await disclose(scenarioOf(source), loader)).scenario.files["main.tf"]).toBe(
      source.replace(WORD, "withheld-1"),
    );
  });

  test("names of secrets, settings about them, and references to them", async () => {
    const source = `variable "password" {}\nlocals {\n  password = var.password\n  secret_name = "prod/db"\n  http_tokens = "required"\n  token = "\${var.password}"\n  create_password = "yes"\n  secrets = [{ name = "DB_PASSWORD", valueFrom = "arn:aws:ssm:eu-west-1:123456789012:parameter/db" }]\n}\n# The token: whichever CI has.\n`;
    expect(await disclose(scenarioOf(source), loader)).toMatchObject({
      withheld: [],
      scenario: { files: { "main.tf": source } },
    });
  });

  test("an argument that is called like a sensitive variable", async () => {
    const source = `variable "bucket" {\n sensitive = true\n}\nresource "aws_s3_bucket" "b" { bucket = "our-logs" }\n`;
    expect((await disclose(scenarioOf(source), loader)).withheld).toEqual([]);
  });

  test("an address that a plain SSM parameter repeats", async () => {
    const source =
      'variable "c" { default = "10.0.0.0/16" }\nresource "aws_vpc" "v" { cidr_block = var.c }\nresource "aws_ssm_parameter" "p" {\n name = "/p"\n type = "String"\n value = var.c\n}\n';
    const scenario = await applied(scenarioOf(source));
    expect((await disclose(scenario, loader)).scenario.files).toEqual(scenario.files);
  });

  test("what has been through once goes through again unchanged", async () => {
    const { scenario } = await disclose(await applied(scenarioOf(database(`"${WORD}"`))), loader);
    expect(await disclose(scenario, loader)).toMatchObject({ scenario, withheld: [] });
  });
});

test.each([
  "export TF_VAR_db_password=%s",
  "AWS_SECRET_ACCESS_KEY=%s terraform plan",
  "terraform apply -var 'db_password=%s'",
  'terraform apply -var="api_token=%s"',
  '      ~ password = "old" -> "%s"',
  '      password: "" => "%s"',
  '  + {\n      + name  = "DB_PASSWORD"\n      + value = "%s"\n    },',
  String.raw`"[{\"name\":\"API_KEY\",\"value\":\"%s\"}]"`,
  String.raw`body: "{\"clientSecret\":\"%s\"}"`,
  "Server=db;User Id=app;Password=%s;Encrypt=true",
  "https://example.com/hook?token=%s&a=b",
  "mongodb+srv://app:%s@cluster0.example.net/db",
  'resource "aws_ssm_parameter" "p" {\n-  value = "old"\n+  value = "%s"',
  '  ~ aws_ssm_parameter.p\n      value: "old" => "%s"',
  'resource "aws_secretsmanager_secret_version" "s" {\n  secret_string = jsonencode({\n    "a" = "%s"\n  ...\n  secret_id = "b"',
  'locals { abc = "%s" }\nresource "aws_ssm_parameter" "p" {\n  value = local.abc',
  'resource "aws_mq_broker" "b" {\n  ~ ldap_server_metadata {\n      ~ service_account_username = "a"\n      ~ service_account_password = "%s"',
  "pulumi config set --secret other %s",
  "var.db_password\n  Enter a value: %s",
  "app:%s@tcp(db:3306)/app",
  "    password: '%s',",
  "db_pass: %s",
  "<password>%s</password>",
  "mysql -u root -p%s app",
  "curl -u admin:%s https://example.com",
  "docker login --password %s",
  "CREATE USER app WITH PASSWORD '%s';",
  '│ var.db_password is "%s"',
  'variable "x" {\n  default = "%s"\n  sensitive = true\n}',
])("in a report: %s", async (line) => {
  for (const secret of [WORD, "Tr0ub4dor$3"]) {
    const { scenario } = await disclose(
      { files: {}, reported: `It fails.\n${line.replace("%s", () => secret)}\n` },
      loader,
    );
    expect(scenario.reported.replace(/withheld-\d/g, "%s")).toBe(`It fails.\n${line.replace('"old"', '"%s"')}\n`);
  }
});

test("vendors' tokens and loose keys are withheld from a title and a note", async () => {
  const [token, key] = [`hf_${"aBcD".repeat(8)}xy`, "wJalrXUtnFEMI/K7MDENG/bPxRf1CYq9Zk3LmP0a"];
  const { title, note } = (await disclose(scenarioOf(database(`"${WORD}"`)), loader)).share({
    title: `Why ${WORD}?`,
    note: `Try ${token} or ${key}.`,
  }).link;
  expect([title, note]).toEqual(["Why withheld-1?", "Try withheld-2 or withheld-3."]);
});

test.each([
  ["a value", (token) => ({ note: token })],
  ["the second line of a value", (token) => ({ note: `first\n${token}` })],
  ["a key", (token) => ({ notes: { [token]: "a" } })],
])("a vendor's token is withheld from a plan, in %s", async (_, values) => {
  const token = `ghp_${"a1b2".repeat(9)}`;
  const change = { actions: ["create"], before: null, after: values(token) };
  const resource = { address: "x_y.a", mode: "managed", type: "x_y", name: "a", change };
  const plan = JSON.stringify({ format_version: "1.2", resource_changes: [resource] });
  await expectWithheld({ files: {}, plan }, token);
});

test("a damaged state is withheld whole", async () => {
  const { files } = await applied(scenarioOf('resource "random_password" "p" { length = 20 }'));
  const { result } = JSON.parse(files["terraform.tfstate"]).resources[0].instances[0].attributes;
  await expectWithheld(
    { files: { ...files, "terraform.tfstate": files["terraform.tfstate"].slice(0, -9) } },
    JSON.stringify(result).slice(1, -1),
  );
});

test("only the files that were read travel, and of one that is only hashed or listed, only that", async () => {
  const main = `# file("id_rsa")\nmodule "m" { source = "./m" }\n${plain('[file("id_rsa.pub"), filemd5("a.py"), fileexists(".env"), fileset("d", "*")]')}`;
  const files = {
    "main.tf": main,
    "m/a.tf": "",
    "id_rsa.pub": "public",
    id_rsa: "1",
    "a.py": "a",
    ".env": "2",
    "d/e": "3",
    "prod.tfvars": "",
    "other/main.tf": "",
  };
  const { scenario, withheld, differences } = await disclose({ files }, loader);
  expect(Object.keys(scenario.files)).toEqual(["main.tf", "m/a.tf", "id_rsa.pub"]);
  expect(scenario.fileFacts).toEqual({ "a.py": { md5: "0cc175b9c0f1b6a831c399e269772661" }, ".env": {}, "d/e": {} });
  expect(withheld.map(({ where }) => where)).toEqual(["id_rsa", "a.py", ".env", "d/e", "prod.tfvars", "other/main.tf"]);
  expect(differences).toEqual([]);
});

test("with secrets, they stay", async () => {
  const scenario = scenarioOf(database(`"${WORD}"`));
  expect(await disclose(scenario, loader, { withSecrets: true })).toMatchObject({ scenario, withheld: [] });
});

test("a secret that is made only of what the plan prints takes that with it", async () => {
  await expectWithheld(
    await applied(scenarioOf(`locals { a = "${WORD}" }\n${database('"${local.a}!"')}${plain("local.a")}`)),
    WORD,
  );
});

describe("a real plan as JSON", () => {
  const source = (password) =>
    `variable "a" { default = "${password}" }\n${database("var.a")}${secure('"in-a-constant"')}resource "random_password" "r" { length = 12 }\nprovider "aws" { secret_key = "in-a-provider" }\n`;
  const plan = async () =>
    (await opened(await applied(scenarioOf(source(WORD)), scenarioOf(source("marlinspike"))))).planJson();
  const planted = [WORD, "marlinspike", "in-a-"];

  test("alone, among the lines of a log, and beside its folder", async () => {
    const json = await plan();
    await expectWithheld({ files: {}, plan: json }, ...planted);
    await expectWithheld(
      { files: {}, plan: `$ terraform show -json saved\n${JSON.stringify(JSON.parse(json))}\nDone.` },
      ...planted,
    );
    await expectWithheld(scenarioOf(source(WORD), { plan: json }), ...planted);
  });

  test("with a key of a sensitive map, which its marks repeat", async () => {
    const json = (
      await opened(scenarioOf(sensitive(`default = { ${WORD} = "a" }`) + plain("{ a = nonsensitive(var.x) }")))
    ).planJson();
    await expectWithheld({ files: {}, plan: json }, WORD);
  });

  test("inside a report, whole or cut", async () => {
    const json = await plan();
    await expectWithheld({ files: {}, reported: `Why?\n\`\`\`json\n${json}\n\`\`\`\n` }, ...planted);
    await expectWithheld({ files: {}, reported: `Why?\n\`\`\`json\n${json.slice(0, -20)}\n\`\`\`\n` }, ...planted);
  });
});

test.each(["\u001B", ""])("colour codes between a name and its value hide nothing", async (escape) => {
  const plan = `  # a_b.c will be created\n  + resource "a_b" "c" {\n      + ${escape}[1mtoken${escape}[0m = "${WORD}"\n    }\n`;
  await expectWithheld({ files: {}, plan, reported: plan }, WORD);
});

test("what no simulation reads in a state is left out, unless it is only numbers", async () => {
  const instance = (notes) => ({ attributes: { id: "a" }, private: btoa(JSON.stringify(notes)) });
  const stateOf = (notes) =>
    JSON.stringify({
      version: 4,
      resources: [
        {
          mode: "managed",
          type: "terraform_data",
          name: "d",
          provider: 'provider["terraform.io/builtin/terraform"]',
          instances: [instance(notes)],
        },
      ],
    });
  const old = JSON.stringify({
    version: 3,
    backend: { config: { anything: WORD } },
    modules: [{ path: ["root"], resources: { "a_b.c": { type: "a_b", primary: { id: "a", meta: { note: WORD } } } } }],
  });
  await expectWithheld(scenarioOf({ "main.tf": "", "terraform.tfstate": stateOf({ note: WORD }) }), WORD);
  await expectWithheld(scenarioOf({ "main.tf": "", "terraform.tfstate": old }), WORD);
  const usual = scenarioOf({
    "main.tf": "",
    "terraform.tfstate": stateOf({ "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0": { create: 600 }, schema_version: "1" }),
  });
  expect((await disclose(usual, loader)).withheld).toEqual([]);
});
