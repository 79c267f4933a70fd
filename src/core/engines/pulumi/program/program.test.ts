import { describe, expect, test } from "vitest";
import { textAt } from "../../../base/index.ts";
import { valueToJson } from "../../../values/index.ts";
import { preview, python, stackFor, typescript } from "../pulumi.testing.ts";

async function exported(files) {
  const { plan } = (await stackFor(files)).history();
  expect(plan.diagnostics).toEqual([]);
  return JSON.parse(valueToJson(plan.outputs.find(({ name }) => name === "out").after));
}

describe("TypeScript", () => {
  test.each([
    ["literals", "export const out = ['a\\n\\u00e9', 1_0, -2.5, true, null] as const;", ["a\né", 10, -2.5, true, null]],
    ["templates", "const n: number = 2; export const out = `${n + 1}.${pulumi.getStack()}` + '!';", "3.dev!"],
    [
      "spreads",
      "const a = { x: 1 }, k = 'y'; export const out = { ...a, [k]: [...[1], 2], k };",
      { x: 1, y: [1, 2], k: "y" },
    ],
    [
      "map and filter",
      "export const out = ['b', 'a', ''].filter(x => x).sort().map((x, i) => `${i}${x}`);",
      ["0a", "1b"],
    ],
    ["patterns", "export const out = Object.entries({ b: { v: 1 } }).map(([k, { v }]) => k + v);", ["b1"]],
    [
      "loops",
      "const out = []; for (let i = 1; i <= 2; i++) for (const x of ['a']) out.push(x + i); export { out };",
      ["a1", "a2"],
    ],
    [
      "functions",
      "export const out = f(0); function f(n: number) { if (n > 0) return 'up'; else return 'down'; }",
      "down",
    ],
    [
      "undefined in JSON and in text",
      "const o = {}; export const out = JSON.stringify({ a: undefined, b: null, c: o.c, d: [undefined] }) + `${o.c}`;",
      '{"b":null,"d":[null]}undefined',
    ],
    ["JSON", "export const out = JSON.stringify({ b: [1], a: 'x' });", '{"b":[1],"a":"x"}'],
    [
      "outputs",
      "const q = new aws.sqs.Queue('q', { name: 'n' }); export const out = pulumi.interpolate`${q.name.apply(n => n.toUpperCase())}/*`;",
      "N/*",
    ],
    [
      "other imports",
      "import { Queue as Q } from '@pulumi/aws/sqs';\nimport a = require('@pulumi/aws');\nnew a.sns.Topic('t'); exports.out = new Q('q', { name: 'n' }).name;",
      "n",
    ],
  ])("%s", async (_, body, value) => expect(await exported(typescript(body))).toEqual(value));
});

describe("Python", () => {
  test.each([
    ["literals", `out = ["a" 'b', r"\\d", (1, None), True]`, ["ab", "\\d", [1, null], true]],
    ["f-strings", 'n = 2\nout = f"{{{n + 1}}} {True}" + "{}!".format(n)', "{3} True2!"],
    [
      "comprehensions",
      'out = {k: [k + str(i) for i in range(3) if i != v] for k, v in {"a": 1}.items()}',
      { a: ["a0", "a2"] },
    ],
    ["map and join", 'out = ",".join(x for x in map(lambda x: x.upper() if x else "-", sorted(["b", ""])))', "-,B"],
    [
      "loops",
      'out = []\nfor i, x in enumerate(["a", "b"]):\n    if i == 0:\n        pass\n    else:\n        out.append(x)',
      ["b"],
    ],
    ["functions", "def f(a, b):\n    return {**a, 'b': b}\nout = f({'a': 1}, b=2)", { a: 1, b: 2 }],
    ["JSON", 'out = json.dumps({"b": [1, 2]})', '{"b": [1, 2]}'],
    ["JSON beyond ASCII", 'out = json.dumps({"é": "😀"})', String.raw`{"\u00e9": "\ud83d\ude00"}`],
    [
      "outputs",
      'from pulumi_aws import sqs\nout = pulumi.Output.concat(sqs.Queue("q", delay_seconds=5).delay_seconds, "s")',
      "5s",
    ],
  ])("%s", async (_, body, value) =>
    expect(await exported(python(`${body}\npulumi.export("out", out)`))).toEqual(value),
  );
});

describe("what is not simulated", () => {
  async function messages(files) {
    const session = await stackFor(files);
    const placed = session
      .plan()
      .diagnostics.map(({ range, detail }) => [textAt(new Map(Object.entries(files)), range), detail]);
    return { session, placed };
  }

  test.each([
    ["const z = aws.route53.getZone({});", "aws.route53.getZone({})", "does not simulate aws.route53.getZone"],
    ["Object.keys(['a']);", "Object.keys(['a'])", "This needs an object"],
    ["while (true) {}", "while (true) {}", "does not simulate this while statement"],
    ["require('fs').rmSync('x');", "require('fs').rmSync('x')", "does not simulate fs.rmSync"],
    ["new aws.s3.Shovel('s');", "new aws.s3.Shovel('s')", "No resource type of aws 3.55.0 fits aws.s3.Shovel"],
    ["new aws.sns.Topic('t', { colour: 'red' });", "'red'", "No argument of aws_sns_topic fits colour"],
    ["new aws.sns.Topic('t', {}, { protect: true });", "true", "does not simulate the resource option protect"],
    ["const s = `${q.arn}`;", "`${q.arn}`", "gives an output's value only to apply"],
  ])("%s gets a message at its place, and the rest is previewed", async (statement, place, words) => {
    const { session, placed } = await messages(typescript(`const q = new aws.sqs.Queue("q");\n${statement}`));
    expect(placed).toEqual([[place, expect.stringContaining(words)]]);
    expect(preview(session)).toContain("+ 2 to create");
  });

  test("a list that a left-out statement may have changed is not used", async () => {
    const body = `names = ["a"]\nnames.insert(0, "b")\naws.iam.GroupMembership("m", group="g", users=names)`;
    const { session, placed } = await messages(python(body));
    expect(placed.map(([place]) => place)).toEqual(["names.insert", "names"]);
    expect(session.plan().outcome).toBe("refused");
  });

  test("half-typed text is a syntax error, at which an editor keeps its last preview", async () => {
    expect((await stackFor(typescript("new aws.sqs.Queue('q', {"))).plan().failedIn).toBe("load");
  });

  test.each([
    ["recursion", typescript("function f() { return f(); } f();")],
    ["a long range", python("x = [i for i in range(10000000000)]")],
    ["a growing string", typescript("let s = 'ab'; for (let i = 0; i < 99; i++) s = s + s;")],
    ["the JSON of a list in itself", typescript("const a = []; a.push(a); JSON.stringify(a);")],
    ["a list in itself", typescript("const a = []; a.push(a); export const out = a;")],
  ])("%s is refused at a limit", async (_, files) => {
    expect(preview(await stackFor(files))).toContain("past whyplan's limit");
  });
});
