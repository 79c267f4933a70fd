import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget } from "../../../base/index.ts";
import { joinLines } from "../../../internal.ts";
import {
  listValue,
  mapValue,
  nullValue,
  objectValue,
  setValue,
  STRING,
  stringValue,
  unknownValue,
} from "../../../values/index.ts";
import { applied, plan, withState } from "../planning.testing.ts";
import { assertObjectCompatible } from "./compatible.ts";
import { describeInconsistency } from "./inconsistency.ts";
import { invalidPlanProblems } from "./valid-plan.ts";

const idsIn = (state) =>
  JSON.parse(state).resources.flatMap(({ instances }) => instances.map(({ attributes }) => attributes.id));

describe("apply", () => {
  const chain = (version) => `
    resource "terraform_data" "a" {
      triggers_replace = ${version}
      lifecycle { create_before_destroy = true }
    }
    resource "terraform_data" "b" { input = terraform_data.a.id }`;

  test("makes the same ids every time, and passes them on", async () => {
    const state = await applied(chain(1));
    expect(await applied(chain(1))).toBe(state);
    expect(JSON.parse(state).resources[1].instances[0]).toMatchObject({
      attributes: { output: { value: idsIn(state)[0] } },
      dependencies: ["terraform_data.a"],
    });
  });

  test("gives a replacement a new id, and leaves nothing deposed", async () => {
    const before = await applied(chain(1));
    const after = await applied(withState(chain(2), before));
    expect(idsIn(after)).toEqual([expect.not.stringMatching(idsIn(before)[0]), idsIn(before)[1]]);
    expect(JSON.parse(after).serial).toBe(2);
  });

  test("carries out moves and destroys", async () => {
    const edited =
      'resource "terraform_data" "c" { triggers_replace = 1 }\nmoved {\n from = terraform_data.a\n to = terraform_data.c\n}';
    const before = await applied(chain(1));
    const after = await applied(withState(edited, before));
    expect(JSON.parse(after).resources.map(({ name }) => name)).toEqual(["c"]);
    expect(idsIn(after)).toEqual(idsIn(before).slice(0, 1));
  });

  test("checks a condition that was unknown while planning, and skips what depends on it", async () => {
    const { session } = await plan(`
      resource "terraform_data" "a" {
        lifecycle {
          postcondition {
            condition     = self.id == "wanted"
            error_message = "Not the one."
          }
        }
      }
      resource "terraform_data" "b" { depends_on = [terraform_data.a] }`);
    const { failed, lines, state } = session.apply();
    expect([failed, idsIn(state).length]).toEqual([true, 1]);
    expect(joinLines(lines)).toContain("Error: Resource postcondition failed");
  });

  test("reads a deferred data source, so that the next plan has no changes", async () => {
    const { headings, session } = await plan(`
      resource "aws_sqs_queue" "q" { name = "q" }
      data "aws_iam_policy_document" "p" {
        statement { resources = [aws_sqs_queue.q.arn] }
      }
      resource "aws_iam_policy" "p" { policy = data.aws_iam_policy_document.p.json }`);
    expect(headings[0]).toBe("data.aws_iam_policy_document.p will be read during apply");
    expect(session.apply().next.outcome).toBe("no-changes");
  });

  test("fails where a provider goes back on its plan, as aws 3 does with a tag that was unknown", async () => {
    const tagged = (tags) => `resource "aws_iam_user" "ann" {\n name = "ann"\n tags = ${tags}\n}\n`;
    const rest = { providers: { aws: "3.55.0" } };
    const edited = `${tagged("{ by = terraform_data.new.id }")}resource "terraform_data" "new" {}`;
    const { session } = await plan(withState(edited, await applied(tagged("{}"), rest)), rest);
    expect(joinLines(session.apply().lines)).toContain("Error: Provider produced inconsistent final plan");
  });

  test.each(["0.12.31", "1.15.5"])("on %s expands a dynamic block that was unknown", async (terraform) => {
    const text = `
      resource "aws_vpc" "v" { cidr_block = "10.0.0.0/16" }
      resource "aws_route53_resolver_endpoint" "e" {
        direction          = "INBOUND"
        security_group_ids = ["sg-1"]
        ip_address { subnet_id = "subnet-1" }
        dynamic "ip_address" {
          for_each = split("-", aws_vpc.v.id)
          content { subnet_id = ip_address.value }
        }
      }`;
    const state = JSON.parse(await applied(text, { terraform, providers: { aws: "3.55.0" } }));
    expect(state.resources[0].instances[0].attributes.ip_address).toHaveLength(3);
  });
});

describe("Terraform's checks of a provider", () => {
  const schema = { attributes: new Map([["v", { type: STRING, optional: true }]]), blocks: new Map() };
  const holding = (value) => objectValue([["v", value]]);
  const [a, b] = [stringValue("a"), stringValue("b")];

  test.each([
    [a, b, ['.v: was cty.StringVal("a"), but now cty.StringVal("b")']],
    [nullValue(STRING), stringValue(""), ['.v: was null, but now cty.StringVal("")']],
    [mapValue([["Name", a]]), mapValue([], STRING), ['.v: element "Name" has vanished']],
    [mapValue([["k", a]]), mapValue([["k", unknownValue(STRING)]]), ['.v["k"]: was known, but now unknown']],
    [listValue([a]), listValue([a, b]), [".v: new element 1 has appeared"]],
    [
      setValue([a]),
      setValue([b]),
      ['.v: planned set element cty.StringVal("a") does not correlate with any element in actual'],
    ],
    [setValue([a, unknownValue(STRING)]), setValue([a]), []],
  ])("of a result (%#)", (planned, actual, messages) => {
    const found = assertObjectCompatible(schema, holding(planned), holding(actual), {
      placeholders: false,
      budget: new Budget(),
    });
    expect(found.map((problem) => describeInconsistency(problem, holding(planned)))).toEqual(messages);
  });

  test.each([
    ["may keep the prior value", b, a, b, []],
    [
      "may not invent one",
      nullValue(STRING),
      a,
      b,
      ['planned value cty.StringVal("b") does not match config value cty.StringVal("a")'],
    ],
    [
      "may not fill in what is not computed",
      nullValue(STRING),
      nullValue(STRING),
      b,
      ['planned value cty.StringVal("b") for a non-computed attribute'],
    ],
  ])("a plan %s", (_, prior, config, planned, messages) => {
    expect(
      invalidPlanProblems(schema, holding(prior), holding(config), holding(planned)).map(({ message }) => message),
    ).toEqual(messages);
  });
});

describe("properties", () => {
  const seeded = { seed: 1, numRuns: 20 };
  const ports = fc.uniqueArray(fc.integer({ min: 1, max: 9999 }), { maxLength: 4 });
  const names = fc.uniqueArray(fc.stringMatching(/^[a-zA-Z\d]{1,6}$/), { maxLength: 4 });
  const releases = fc.constantFrom(
    { terraform: "1.15.5" },
    { terraform: "0.12.31", providers: { aws: "2.70.0" } },
    { terraform: "1.5.7", providers: { aws: "3.55.0" } },
  );
  const configuration = (ports, names) => `
    resource "aws_iam_user" "each" {
      for_each = toset(${JSON.stringify(names)})
      name     = each.key
    }
    resource "aws_security_group" "g" {
      name = "g"
      description = "for \${join(" ", [for user in aws_iam_user.each : user.arn])}"
      dynamic "ingress" {
        for_each = ${JSON.stringify(ports)}
        content {
          from_port       = ingress.value
          to_port         = ingress.value
          protocol        = "tcp"
          security_groups = ${JSON.stringify(["sg-0", ...names.map((name) => `sg-${name}`)])}
        }
      }
    }
    output "names" { value = toset(${JSON.stringify(names)}) }`;

  test("after apply, also of an edit, the next plan has no changes", async () => {
    await fc.assert(
      fc.asyncProperty(ports, names, ports, names, releases, async (ports, names, laterPorts, laterNames, rest) => {
        const state = await applied(configuration(ports, names), rest);
        expect((await plan(withState(configuration(ports, names), state), rest)).outcome).toBe("no-changes");
        const { session } = await plan(withState(configuration(laterPorts, laterNames), state), rest);
        expect(joinLines(session.apply().next.lines)).toContain("No changes.");
      }),
      seeded,
    );
  });

  test("reordering the source of a set never changes the plan", async () => {
    const reordered = (items) =>
      items.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
    await fc.assert(
      fc.asyncProperty(
        reordered(ports),
        reordered(names),
        releases,
        async ([ports, otherPorts], [names, otherNames], rest) => {
          const first = await plan(configuration(ports, names), rest);
          expect(first.outcome).toBe("changes");
          expect((await plan(configuration(otherPorts, otherNames), rest)).text).toBe(first.text);
          expect(
            (await plan(withState(configuration(otherPorts, otherNames), first.session.apply().state), rest)).outcome,
          ).toBe("no-changes");
        },
      ),
      seeded,
    );
  });
});
