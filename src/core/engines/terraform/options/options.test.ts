import { expect, test } from "vitest";
import { applied, plan, withState } from "../planning.testing.ts";

// What real releases print for these options is held in e2e/runs.test.ts. This is what follows from them.

const GROUP = `
  resource "aws_security_group" "web" {
    name = "web"
    tags = { Team = "net" }
    ingress {
      from_port   = 443
      to_port     = 443
      protocol    = "tcp"
      cidr_blocks = ["0.0.0.0/0"]
    }
  }`;
const drifted = async (attributes, rest = {}) =>
  plan(withState(GROUP, await applied(GROUP, rest)), {
    ...rest,
    drift: [{ address: "aws_security_group.web", attributes }],
  });

test("a rule that was added in the cloud is taken out again, and the next plan is empty", async () => {
  const { text, session } = await drifted({
    ingress: "concat(tolist(self.ingress), [merge(one(self.ingress), { from_port = 22, to_port = 22 })])",
  });
  expect(text).toMatch(/- from_port += 22/);
  expect(JSON.parse(session.planJson()).resource_drift[0].change.after.ingress).toHaveLength(2);
  expect(session.nextPlan().outcome).toBe("no-changes");
});

test("a drifted block may leave attributes out", async () => {
  const { text, diagnostics } = await drifted({ ingress: '[{ from_port = 22, to_port = 22, protocol = "tcp" }]' });
  expect(diagnostics).toEqual([]);
  expect(text).toMatch(/- from_port += 22/);
});

test("tags_all follows tags", async () => {
  const { session } = await drifted({ tags: '{ Team = "ops" }' });
  expect(JSON.parse(session.planJson()).resource_drift[0].change.after.tags_all).toEqual({ Team: "ops" });
});

test("0.11 undoes drift without a note", async () => {
  const { text, session } = await drifted({ tags: '{ Team = "ops" }' }, { terraform: "0.11.14" });
  expect(text).toMatch(/tags.Team: +"ops" => "net"/);
  expect(session.nextPlan().outcome).toBe("no-changes");
});

test.each([
  [{ tagz: "{}" }, 'Did you mean "tags"?'],
  [{ tags: "ops" }, "For text, use quotes"],
  [{ tags: "[1]" }, "wrong type"],
  [{ name: "{ a = 1 }" }, "wrong type"],
])("the drift %j is refused", async (attributes, reason) => {
  const { diagnostics, outcome } = await drifted(attributes);
  expect(diagnostics).toMatchObject([{ title: "Invalid drift", detail: expect.stringContaining(reason) }]);
  expect(outcome).toBe("no-changes");
});

const TWO = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}';

test.each([{ replace: ["terraform_data.a"] }, { destroy: true }, { drift: [{ address: "terraform_data.a" }] }])(
  "after %j is applied, the same command has nothing to do",
  async (options) => {
    const { outcome, session } = await plan(withState(TWO, await applied(TWO)), options);
    expect([outcome, session.nextPlan().outcome]).toEqual(["changes", "no-changes"]);
  },
);

test("a targeted apply leaves the rest to the next full plan", async () => {
  const state = await applied(TWO, { targets: ["terraform_data.a"] });
  expect((await plan(withState(TWO, state))).headings).toEqual(["terraform_data.b will be created"]);
});

test.each(["module.vpc", "module.vpc.aws_vpc.this"])(
  "-target=%s says that the module is a stand-in",
  async (target) => {
    const { session } = await plan('module "vpc" { source = "acme/vpc/aws" }', { targets: [target] });
    expect(session.plan().assumptions.map(({ id }) => id)).toContain("module.vpc");
  },
);
