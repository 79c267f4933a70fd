import { describe, expect, test } from "vitest";
import { sessionFor } from "../../session/simulate.testing.ts";
import { captions, told } from "../explain.testing.ts";

const GRANTS = `
variable "access" {
  type    = map(list(string))
  default = { ana = ["reader", "writer"], bode = ["reader"] }
}
locals {
  grants = flatten([for user, roles in var.access : [for role in roles : { user = user, role = role }]])
}
resource "terraform_data" "binding" {
  for_each = { for g in local.grants : "\${g.user}/\${g.role}" => g }
  input    = { role = upper(each.value.role), fixed = 1 }
}`;

const labels = (story) => story.steps.map(({ label }) => label);
const flat = (items) => items.flatMap((item) => [item, ...flat(item.children ?? [])]);
const stepped = async (source, asked, rest) => (await sessionFor({ "main.tf": source }, rest)).stepThrough(asked);
const ofLocal = (expression, before = "") =>
  stepped(`${before}\nlocals {\n x = ${expression}\n}`, { subject: "local.x" });

describe("a nested for that feeds a for_each", async () => {
  const session = await sessionFor({ "main.tf": GRANTS });

  test("has a step for each round, with its bindings", () => {
    const story = session.stepThrough({ subject: "local.grants" });
    expect(labels(story).join()).toBe(
      "var.access,Round 1,Round 1.1,Round 1.2,for,Added,Round 2,Round 2.1,for,Added,for,flatten()",
    );
    expect(story.steps[3].bindings.map(({ name, value }) => `${name}=${value}`)).toEqual([
      'user="ana"',
      'roles=["reader", "writer"]',
      'role="writer"',
    ]);
    expect(story.steps[3].focus.value).toBe('{ role = "writer", user = "ana" }');
  });

  test("moves the elements through flatten, in their colours", () => {
    const [before, after] = session.stepThrough({ subject: "local.grants" }).steps.at(-1).frame.columns;
    const leaves = ({ items }) =>
      flat(items)
        .filter(({ children }) => !children)
        .map(({ id, element }) => [id, element]);
    expect(leaves(after)).toEqual(leaves(before));
    expect(new Set(leaves(after).map(([, element]) => element)).size).toBe(3);
  });

  test("turns keys into instances, and steps into the local", () => {
    const story = session.stepThrough({ subject: "terraform_data.binding.for_each" });
    expect(told(story)).toContain(
      'Instances: terraform_data.binding["ana/reader"], terraform_data.binding["ana/writer"]',
    );
    expect(session.story(story.steps[0].into).title).toBe("How local.grants is evaluated");
  });

  test("lists the instances, each under a name that opens it", () => {
    const { instances } = session.stepThrough({ subject: "terraform_data.binding.input.role" }).expression;
    expect(instances.map((name) => session.story(name).expression.value)).toEqual(['"READER"', '"WRITER"', '"READER"']);
  });

  test("is found from a place, a selection, a plan line and the console", () => {
    const instance = 'terraform_data.binding["ana/writer"]';
    const atPlace = session.stepThrough({ file: "main.tf", offset: GRANTS.indexOf("upper"), instance });
    expect([atPlace.address, atPlace.attribute]).toEqual([instance, "input.role"]);
    expect(session.stepThrough({ address: instance, path: ["input", "role"] })).toEqual(atPlace);
    expect(session.stepThrough({ file: "main.tf", offset: GRANTS.indexOf("grants =") }).address).toBe("local.grants");
    const offset = GRANTS.indexOf("[for role");
    const selected = session.stepThrough({ file: "main.tf", offset, end: GRANTS.indexOf("]])") + 1 });
    expect(selected.steps.find(({ key }) => key === selected.expression.start).label).toBe("Round 1.1");
    const typed = session.stepThrough({ console: "length(local.grants) + 1" });
    expect(typed.expression.value).toBe("4");
    expect(session.story(typed)).toEqual(typed);
    expect(session.stepThrough({ subject: "local.none" })).toBeUndefined();
  });

  test("is plain data", () => {
    const story = session.stepThrough({ subject: "local.grants" });
    expect(JSON.parse(JSON.stringify(story))).toEqual(story);
  });
});

test("a thousand rounds fold, but for the first few and those that differ", async () => {
  const story = await ofLocal("[for i in range(1000) : i * 2 if i != 500]");
  expect(labels(story).join()).toBe("range(),Round 1,Round 2,Round 3,497 more,Round 501,499 more,for");
});

test("the round that fails is shown, however late it comes", async () => {
  const story = await ofLocal('[for i in range(900) : ["a"][i == 700 ? 1 : 0]]');
  expect(labels(story)).toContain("Round 701");
  expect(told(story)).toContain('"Invalid index". The last index of this tuple is 0.');
  expect(story.expression.value).toBeUndefined();
});

test("loops within loops stay short", async () => {
  const story = await ofLocal(
    "[for a in range(5) : [for b in range(5) : [for c in range(5) : [for d in range(5) : max(a, min(b, abs(c + d)))]]]]",
  );
  expect(story.steps.length).toBeLessThan(120);
});

test.each([
  [
    '{ for s in ["aa", "ab"] : substr(s, 0, 1) => s... }',
    'The key "a" is there already, and the dots add "ab" to its group.',
  ],
  ['true ? [1, 2] : ["a"]', 'meet in list(string). On the way, 1 becomes "1"'],
  ['try({ a = 1 }.b, "none")', 'It swallows "Unsupported attribute" from { a = 1 }.b.'],
  ["merge({ a = 1, b = 2 }, { b = 3 })", "It leaves out b = 2."],
  ['toset(["b", "a", "b"])', 'It leaves out the repeat of "b". The order changes.'],
  ["[{ a = 1 }, { a = 2 }][*].a", "The splat takes .a from each element"],
  ['"at ${timestamp()}"', "timestamp() is unknown, so the whole result is."],
  ['tolist(["a"]) == ["a"]', "a list(string) never equals a tuple"],
])("%s says: %s", async (expression, words) => {
  expect(captions(await ofLocal(expression)).join(" ")).toContain(words);
});

test("a variable's steps end with its conversion, its defaults and what it drops", async () => {
  const story = await stepped(
    `variable "v" {\n type = object({ n = string, on = optional(bool, true) })\n default = { n = 1, extra = 2 }\n}`,
    { subject: "var.v" },
  );
  expect(captions(story).at(-1)).toMatch(/1 becomes "1"\. It drops extra, .* It fills in on\./);
});

test("steps lead into a module's output, and from there to its argument in the caller", async () => {
  const session = await sessionFor({
    "main.tf":
      'module "m" {\n source = "./m"\n for_each = toset(["a", "b"])\n name = "${each.key}!"\n}\noutput "o" { value = module.m["b"].loud }',
    "m/main.tf": 'variable "name" {}\noutput "loud" { value = upper(var.name) }',
  });
  const visited = [];
  for (
    let story = session.stepThrough({ subject: "output.o" });
    story;
    story = story.steps[0].into && session.story(story.steps[0].into)
  )
    visited.push(story.title.split(" ")[1]);
  expect(visited).toEqual(["output.o", 'module.m["b"].output.loud', 'module.m["b"].var.name', "module.m.for_each"]);
});

test("after validation fails, steps still show the variables' real values", async () => {
  const story = await ofLocal(
    '"a${var.v}"',
    'variable "v" {\n type = list(string)\n default = ["p", "q"]\n}\noutput "o" { value = local.y }',
  );
  expect(captions(story)[0]).toContain('["p", "q"]');
});

test("Terraform 0.11 has steps too", async () => {
  const source = 'variable "v" { default = "a,b" }\nlocals { x = "${length(split(",", var.v))}" }';
  const story = await stepped(source, { subject: "local.x" }, { terraform: "0.11.14" });
  expect(labels(story)).toEqual(["var.v", "split()", "length()", "Converted"]);
});

test("no step shows a sensitive value, before or after it gets its mark", async () => {
  const session = await sessionFor({
    "main.tf": `
variable "pw" {
  sensitive = true
  type      = map(string)
}
locals {
  early = lower(upper("hunter4"))
  loop  = [for k, v in var.pw : upper(v)]
  call  = "x\${sensitive("hunter3")}"
  file  = templatefile("t.tpl", { p = var.pw })
  fails = try(tonumber(nonsensitive(var.pw).hunterkey), 0)
}
module "m" {
  source = "./m"
  token  = local.early
}`,
    "m/main.tf": 'variable "token" { sensitive = true }',
    "t.tpl": "%{ for k, v in p }${k}=${upper(v)}%{ endfor }",
    "terraform.tfvars": 'pw = { hunterkey = "hunter2" }',
  });
  for (const subject of ["var.pw", "local.early", "local.loop", "local.call", "local.file", "module.m.token"])
    expect(JSON.stringify(session.stepThrough({ subject }).steps)).not.toMatch(/hunter/i);
  expect(JSON.stringify(session.stepThrough({ subject: "local.fails" }))).not.toMatch(/hunter2/i);
});
