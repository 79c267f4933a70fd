import { expect, test } from "vitest";
import { printedChange } from "../../../plans/text/change.ts";
import { triaged } from "../../../triage/triage.testing.ts";
import { objectValue, unknownValue, valueFromJson } from "../../../values/index.ts";
import { captions } from "../../explain.testing.ts";
import { explainPlan, RULES, saidIn } from "../../index.ts";

const change = (address, action, before, after, more = {}) => ({
  address,
  action,
  before: valueFromJson(before),
  after: valueFromJson(after),
  replacePaths: [],
  ...more,
});
const planOf = (changes, byPosition) => ({
  readFrom: "text",
  resources: changes.map(printedChange),
  outputs: [],
  diagnostics: [],
  byPosition,
});
const findingsInChanges = ({ changes, byPosition, applied, said }) =>
  explainPlan(planOf(changes, byPosition), { applied: applied && planOf(applied), said }, RULES).findings;
const names = (changes, more = {}) =>
  findingsInChanges({ changes, ...more }).map(({ kind, address, attribute }) =>
    `${kind} ${address} ${attribute}`.trim(),
  );

test("a list in another order, labelled as reported", () => {
  const [finding] = findingsInChanges({
    changes: [change("google_x.y", "update", { channels: ["a", "b"] }, { channels: ["b", "a"] })],
  });
  expect(finding).toMatchObject({ kind: "list-order-diff", attribute: "channels", basis: "reported", fixes: [] });
});

test("a shift, seen from only the instances that are printed", () => {
  const [finding] = findingsInChanges({
    changes: [
      change("module.net.aws_subnet.s[4]", "delete-then-create", { cidr: "10.0.4.0/24" }, { cidr: "10.0.5.0/24" }),
      change("module.net.aws_subnet.s[5]", "delete", { cidr: "10.0.5.0/24", vpc: "v" }, null),
    ],
  });
  expect(finding.kind).toBe("index-shift");
  expect(captions(finding)[1]).toBe('"10.0.4.0/24" is taken out, so "10.0.5.0/24" moves from [5] to [4].');
});

test("a list of strings shifts only where it is printed by position", () => {
  const changes = [change("aws_x.y", "update", { hosts: ["a", "b", "c"] }, { hosts: ["b", "c"] })];
  expect(names(changes)).toEqual([]);
  expect(names(changes, { byPosition: true })).toEqual(["index-shift aws_x.y hosts"]);
});

test("an element of a set, removed and added with one edit", () => {
  const rules = (port) => objectValue([["rule", { ...valueFromJson([{ name: "web", port }]), kind: "set" }]]);
  expect(names([{ ...change("aws_x.y", "update", {}, {}), before: rules(80), after: rules(443) }])).toEqual([
    "set-element-replaced aws_x.y rule",
  ]);
});

test("a joined element", () => {
  expect(names([change("aws_x.y", "create", null, { ids: ["sg-1a,sg-2b"] })])).toEqual(["joined-element aws_x.y ids"]);
});

test("a value that an applied plan promised, and the next sets again", () => {
  const applied = [change("aws_x.y", "create", null, { tags: { Team: "a" } })];
  const changes = [change("aws_x.y", "update", { tags: {} }, { tags: { Team: "a" } })];
  expect(names(changes, { applied })).toEqual(["lost-on-apply aws_x.y tags.Team"]);
  expect(names(changes)).toEqual([]);
});

test("a deferred read is a finding beside a value that turns unknown, and not beside a create", () => {
  const read = change("data.aws_x.y", "read", null, {}, { reason: "read_because_config_unknown" });
  const after = objectValue([["policy", unknownValue()]]);
  expect(names([read, { ...change("aws_p.q", "create", null, {}), after }])).toEqual([]);
  expect(names([read, { ...change("aws_p.q", "update", { policy: "{}" }, {}), after }])).toEqual([
    "deferred-read data.aws_x.y",
  ]);
});

test("blocks that are unknown as a whole are blamed on a dynamic block only if the report has one", () => {
  const changes = [change("aws_lb.l", "create", null, {}, { unknownBlocks: [["subnet_mapping"]] })];
  expect(names(changes)).toEqual([]);
  expect(names(changes, { said: saidIn(['dynamic "subnet_mapping" {']) })).toEqual([
    "unknown-dynamic-block aws_lb.l subnet_mapping",
  ]);
});

test("what an element lacks where the text breaks off is no difference", async () => {
  const port = (sign, name, end) =>
    `      ${sign} port {\n          ${sign} kind = "tcp"\n          ${sign} name = "${name}"\n${end}`;
  const whole = (sign, name) => port(sign, name, `          ${sign} zone = "north"\n        }\n`);
  const heading =
    'This comes back on every plan.\n\n  # acme_gate.a will be updated in-place\n  ~ resource "acme_gate" "a" {\n';
  const text = heading + whole("+", "web") + whole("-", "web") + whole("+", "api") + port("-", "api", "");
  const [{ summary }] = (await triaged(text)).findings;
  expect(summary).toContain("printed alike on both sides");
  expect(summary).not.toContain("zone");
});
