import { describe, expect, test } from "vitest";
import { folderOf, realPlan } from "../plans/fixtures.testing.ts";
import { joinLines, lineText } from "../render/index.ts";
import { applyFix } from "./apply-fix.ts";
import { sessionFor } from "./simulate.testing.ts";

const open = (plan, files = {}) => sessionFor(files, { plan });
const named = ({ causes }) => causes.map(({ kind, title, changes }) => `${kind} (${changes.length}): ${title}`);
const captions = (story) => story.steps.map(({ caption }) => caption).join("\n");

describe("the causes of plan JSON", () => {
  test.each([
    ["archive", ['edited (2): var.greeting goes from "hello" to "howdy"']],
    ["vpc-cidr", ['edited (13): var.vpc_cidr goes from "10.20.0.0/16" to "10.30.0.0/16"']],
    [
      "mixed",
      [
        "renamed (2): aws_dynamodb_table.sessions is now aws_dynamodb_table.user_sessions",
        "index-shift (6): The instances of aws_subnet.private shift to other indexes",
        'edited (18): var.cost_centre goes from "cc-100" to "cc-200"',
      ],
    ],
    [
      "drift",
      [
        "drift (2): aws_subnet.a was deleted outside Terraform",
        "drift (1): retention_in_days of aws_cloudwatch_log_group.audit was changed outside Terraform",
        "drift (1): ingress of aws_security_group.bastion was changed outside Terraform",
      ],
    ],
    [
      "rename-key",
      [
        'removed (9): var.workers loses the key "emails", and has the key "mail" instead',
        'renamed (2): aws_vpc_security_group_ingress_rule.app["https"] is now aws_vpc_security_group_ingress_rule.app["tls"]',
      ],
    ],
    ...["null-0.12.31", "null-tofu-1.11.5"].map((name) => [
      name,
      ['edited (3): var.image goes from "app:1.4" to "app:1.5"', "requested (1): null_resource.broken is tainted"],
    ]),
  ])("%s", async (name, expected) => {
    expect(named((await open(realPlan(`${String(name)}/plan.json`))).explain())).toEqual(expected);
  });

  test("a chain has the attribute on each edge, and says which force replacement", async () => {
    const [{ chain }] = (await open(realPlan("vpc-cidr/plan.json"))).explain().causes;
    const label = (id) => chain.nodes.find((node) => node.id === id).label;
    const edges = chain.edges.map(
      ({ from, to, attribute, forces }) => `${label(from)} ${attribute}${forces ? "!" : ""} ${label(to)}`,
    );
    expect(edges).toEqual(
      expect.arrayContaining([
        "var.vpc_cidr cidr_block! aws_vpc.main",
        "aws_vpc.main vpc_id! aws_subnet.private × 3",
        "aws_subnet.private × 3 subnet_id! aws_network_interface.proxy",
      ]),
    );
  });

  test("data that is lost is named, and tags are noise", async () => {
    const { causes, checked } = (await open(realPlan("mixed/plan.json"))).explain();
    expect(causes.map(({ losesData, tagNoise }) => [losesData, tagNoise])).toEqual([
      [["aws_dynamodb_table.sessions"], false],
      [[], false],
      [[], true],
    ]);
    expect(causes[0].snippet).toBe(
      "moved {\n  from = aws_dynamodb_table.sessions\n  to   = aws_dynamodb_table.user_sessions\n}",
    );
    expect(checked.text).toContain("The data in aws_dynamodb_table.sessions would be lost.");
  });

  test.each([
    ["triggered-secret", /hunter\d-not-real/],
    ["null-0.12.31", /made-up-pa55word/],
  ])("%s shows no secret", async (name, secret) => {
    const session = await open(realPlan(`${name}/plan.json`));
    const { lines } = session.plan();
    expect(JSON.stringify([lines, session.explain(), lines.map((line) => session.why(line))])).not.toMatch(secret);
  });

  test("the release is the plan's own", async () => {
    expect((await open(realPlan("null-tofu-1.11.5/plan.json"))).releases().terraform).toBe("tofu-1.11.5");
  });
});

describe.each(["plan.json", "plan.txt"])("a line of %s", (file) => {
  test("leads back to its cause", async () => {
    const session = await open(realPlan(`mixed/${file}`));
    const line = session
      .plan()
      .lines.find(
        (each) => each.address === "aws_network_interface.proxy" && lineText(each).includes("forces replacement"),
      );
    expect(line.path).toEqual(["subnet_id"]);
    const story = session.why(line);
    expect(story.steps.map(({ key }) => key)).toEqual(["root", "link0", "state", "planned", "rule"]);
    expect(captions(story)).toContain("aws_subnet.private[1] is replaced, so its id is known only after apply.");
    expect(captions(session.whySubject("aws_network_interface.proxy.subnet_id"))).toBe(captions(story));
  });
});

test("a line of the note about drift says what the refresh found", async () => {
  const session = await open(realPlan("drift/plan.json"));
  const line = session.plan().lines.find(({ drift }) => drift);
  expect(session.why(line).steps.at(-1).caption).toContain("it is gone. 2 changes in the plan follow from that.");
});

test("plan JSON prints the headings and totals that Terraform printed", async () => {
  const headings = (text) => text.split("\n").filter((row) => /^ {2}# |^Plan:/.test(row));
  expect(headings(joinLines((await open(realPlan("mixed/plan.json"))).plan().lines))).toEqual(
    headings(realPlan("mixed/plan.txt")),
  );
});

test("plan text has the causes that it shows, and blames no dynamic block", async () => {
  const explanation = (await open(realPlan("mixed/plan.txt"))).explain();
  expect(explanation.causes.map(({ kind }) => kind)).toEqual([
    "renamed",
    "index-shift",
    "deferred-read",
    "edited",
    "edited",
  ]);
  expect(explanation.findings.map(({ kind }) => kind)).toEqual(["renamed", "index-shift", "deferred-read"]);
  expect(named((await open(realPlan("destroy/plan.txt"))).explain())).toEqual([
    "requested (26): The plan was made to destroy",
  ]);
});

describe("with the folder beside it", () => {
  test.each([
    ["mixed", "Add a moved block"],
    ["depends-on", "Remove the depends_on"],
  ])("the fix for %s works on the plan's own prior state", async (name, title) => {
    const session = await open(realPlan(`${name}/plan.json`), folderOf(name));
    const [{ kind, range, fixes }] = session.explain().causes;
    expect([range.file.endsWith(".tf"), fixes.map((fix) => fix.title)]).toEqual([true, [title]]);
    const kindsIn = async ({ files, ...rest }) =>
      (await sessionFor(files, rest)).explain().causes.map((cause) => cause.kind);
    expect(await kindsIn(session.simulated())).toContain(kind);
    expect(await kindsIn(applyFix(session.simulated(), fixes[0]))).not.toContain(kind);
  });
});

describe("input that is no whole plan", () => {
  const whole = realPlan("archive/plan.json");
  test.each([
    ["cut", whole.slice(0, 4000), "cut off after 4,000 characters"],
    ["damaged", whole.replace('"resource_changes":', '"resource_changes"'), "not valid JSON: it is damaged"],
    ["without actions", whole.replaceAll('"actions"', '"x"'), "resource_changes[0].change.actions is missing"],
    ["of a later format", whole.replace(/"format_version": ?"1.2"/, '"format_version":"2.0"'), "format version 2"],
    ["a state", '{"format_version":"1.0","values":{}}', "a state, not a plan"],
    [
      "a log",
      '{"@level":"info","@message":"Terraform 1.15.5"}\n{"@level":"info"}',
      'the log of "terraform plan -json"',
    ],
    ["a saved plan", "PK\u0003\u0004\u0014", "a saved plan"],
    ["prose", "It wants to replace everything.", "no line of a plan"],
    [
      "too large",
      JSON.stringify({ resource_changes: Array.from({ length: 50_001 }, () => 0) }),
      "limit of 50,000 resource instances",
    ],
  ])("%s", async (_, text, message) => {
    const session = await open(text);
    expect(session.plan()).toMatchObject({
      outcome: "refused",
      diagnostics: [{ detail: expect.stringContaining(message) }],
    });
    expect(session.explain().checked).toBeUndefined();
  });

  test("a wrapper's own lines, a byte order mark and CRLF do no harm", async () => {
    const wrapped = `\uFEFF[command]/opt/terraform-bin show -json saved\r\n${JSON.stringify(JSON.parse(whole))}\r\n::debug::exitcode: 0\r\n`;
    expect((await open(wrapped)).explain().causes).toHaveLength(1);
  });

  test("text that is cut says so", async () => {
    const { assumptions } = (await open(realPlan("mixed/plan.txt").slice(0, 6000))).explain();
    expect(assumptions.map(({ id }) => id)).toEqual(["plan-cut"]);
  });
});
