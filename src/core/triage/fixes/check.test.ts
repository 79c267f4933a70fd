import { describe, expect, test } from "vitest";
import { applyFix, STATE_FILE } from "../../session/index.ts";
import { loader } from "../../session/simulate.testing.ts";
import { answer, checkFixes } from "../index.ts";
import { opened } from "../simulation.ts";

const SUBNETS = `
resource "aws_subnet" "s" {
  count             = length(var.zones)
  vpc_id            = "vpc-1"
  availability_zone = var.zones[count.index]
  cidr_block        = cidrsubnet("10.0.0.0/16", 8, count.index)
  tags              = { Name = "s-\${count.index}" }
}
`;
const zones = (...names) => `variable "zones" {\n  default = ${JSON.stringify(names)}\n}\n`;

/** The configuration with `after`, on the state that `before` leaves. */
async function edited(code, before, after) {
  const { state } = (await opened({ files: { "main.tf": before + code } }, loader)).apply();
  return { files: { "main.tf": after + code, [STATE_FILE]: state } };
}

async function actions(scenario) {
  const { resources } = (await opened(scenario, loader)).history().plan;
  return resources.filter(({ action }) => action !== "no-op").map(({ action, address }) => `${action} ${address}`);
}

async function afterShiftFix(code, before = zones("c", "b", "a"), after = zones("c", "a")) {
  const scenario = await edited(code, before, after);
  const { findings } = await answer(scenario, loader);
  const { fixes, rejected } = findings.find(
    ({ kind, address }) => kind === "index-shift" && address.includes("subnet"),
  );
  expect(rejected).toEqual([]);
  return actions(applyFix(scenario, fixes[0]));
}

describe("for_each with moved blocks", () => {
  test("keeps a number that was made from count.index", async () => {
    expect(await afterShiftFix(SUBNETS)).toEqual(["delete aws_subnet.s[1]"]);
  });

  test.each([
    "element(aws_subnet.s[*].id, 0)",
    "aws_subnet.s[0].id",
    "aws_subnet.s.*.id[0]",
    "element(concat(aws_subnet.s[*].id), 0)",
  ])("keeps the instance that %s picks", async (id) => {
    const gateway = `resource "aws_nat_gateway" "g" {\n  subnet_id = ${id}\n  connectivity_type = "private"\n}\n`;
    expect(await afterShiftFix(SUBNETS + gateway)).toEqual(["delete aws_subnet.s[1]"]);
  });

  test.each(["aws_subnet.s[count.index].id", "element(aws_subnet.s[*].id, count.index)"])(
    "converts a dependant that uses %s",
    async (id) => {
      const association = `resource "aws_route_table_association" "r" {\n  count = length(aws_subnet.s)\n  subnet_id = ${id}\n  route_table_id = "rtb-1"\n}\n`;
      expect(await afterShiftFix(SUBNETS + association)).toEqual([
        "delete aws_route_table_association.r[1]",
        "delete aws_subnet.s[1]",
      ]);
    },
  );

  test("follows a second list that was edited along with the first", async () => {
    const code = SUBNETS.replace(/cidrsubnet.*/, "local.blocks[count.index]");
    const blocks = (...numbers) => `locals {\n  blocks = ${JSON.stringify(numbers.map((n) => `10.0.${n}.0/24`))}\n}\n`;
    expect(await afterShiftFix(code, zones("c", "b", "a") + blocks(0, 1, 2), zones("c", "a") + blocks(0, 2))).toEqual([
      "delete aws_subnet.s[1]",
    ]);
  });

  test("is checked on the part of a large configuration that it touches", async () => {
    const queues = 'resource "aws_sqs_queue" "q" {\n  count = 40\n  name = "q${count.index}"\n}\n';
    expect(await afterShiftFix(SUBNETS + queues)).toEqual(["delete aws_subnet.s[1]"]);
  });
});

test.each([
  ["replace", "description", "It would replace aws_security_group.g."],
  ["change", "revoke_rules_on_delete", "It would change revoke_rules_on_delete of aws_security_group.g."],
])("a fix that would also %s something is refused, with the reason", async (_, argument, reason) => {
  const group = 'resource "aws_security_group" "g" {\n}\nresource "aws_sqs_queue" "q" {\n  count = 40\n}\n';
  const scenario = await edited(SUBNETS + group, zones("c", "b", "a"), zones("c", "a"));
  const finding = (await answer(scenario, loader)).findings.find(({ kind }) => kind === "index-shift");
  const start = scenario.files["main.tf"].indexOf('"g" {') + 6;
  const harmful = { range: { file: "main.tf", start, end: start }, text: `  ${argument} = true\n` };
  const fixes = [{ title: "Both", edits: [...finding.fixes[0].edits, harmful] }];
  expect(await checkFixes(scenario, { ...finding, fixes }, loader)).toEqual({
    fixes: [],
    rejected: [{ title: "Both", reason }],
  });
});
