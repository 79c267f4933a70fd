import { describe, expect, test } from "vitest";
import { applied, plan, withState } from "./planning.testing.ts";

const user = 'resource "aws_iam_user" "ann" {\n name = "ann"\n tags = { a = "1" }\n}';
const attributes = {
  id: "ann",
  arn: "arn",
  name: "ann",
  path: "/",
  force_destroy: false,
  unique_id: "U",
  tags: { a: "1" },
};
const old = { providers: { aws: "2.70.0" } };

function stateWith(instance) {
  return { version: 4, resources: [{ mode: "managed", type: "aws_iam_user", name: "ann", instances: [instance] }] };
}

describe("reading", () => {
  const shown = {
    values: {
      root_module: { resources: [{ mode: "managed", type: "aws_iam_user", name: "ann", values: attributes }] },
    },
  };
  const flat = {
    id: "ann",
    arn: "arn",
    name: "ann",
    path: "/",
    force_destroy: "false",
    unique_id: "U",
    "tags.%": "1",
    "tags.a": "1",
  };

  test.each([
    ["terraform.tfstate", stateWith({ attributes })],
    [
      "a state with a byte order mark and CRLF",
      `\uFEFF${JSON.stringify(stateWith({ attributes }), null, 2).replaceAll("\n", "\r\n")}`,
    ],
    ["a state with attributes that this release lacks", stateWith({ attributes: { ...attributes, later: [1] } })],
    ["show -json of a state", { format_version: "1.0", ...shown }],
    ["show -json of a plan", { format_version: "1.2", prior_state: shown }],
    [
      "a state of 0.11",
      {
        version: 3,
        modules: [{ path: ["root"], resources: { "aws_iam_user.ann": { primary: { id: "ann", attributes: flat } } } }],
      },
    ],
  ])("%s", async (_, state) => {
    expect((await plan(withState(user, state), old)).outcome).toBe("no-changes");
  });

  test.each([
    ["text that is cut off", '{"version": 4, "resou', "The state is not valid JSON"],
    ["other JSON", "[]", "This JSON is not a state"],
    ["an unknown format", '{"version": 5}', "This state has format version 5"],
    ["a missing field", { version: 4, resources: [{ mode: "managed", type: "a_b" }] }, "resources[0].name is missing"],
    [
      "a field of the wrong type",
      stateWith({ attributes, schema_version: "x" }),
      "instances[0].schema_version must be number",
    ],
    [
      "a bad module address",
      { version: 4, resources: [{ module: "x y", mode: "managed", type: "a_b", name: "c" }] },
      "x y is not the address of a module",
    ],
  ])("names what is wrong with %s", async (_, state, words) => {
    const { errors, diagnostics, failedIn } = await plan(withState(user, state), old);
    expect([errors, failedIn]).toEqual([["Failed to load state"], "load"]);
    expect(diagnostics[0].detail).toContain(words);
  });

  test("finds nested sets, lists, numbers and bools in the flat keys of 0.11", async () => {
    const group = `resource "aws_security_group" "g" {
      ingress {
        from_port = 80
        to_port = 81
        protocol = "tcp"
        self = true
        cidr_blocks = ["10.1.0.0/16", "10.0.0.0/16"]
      }
    }`;
    const state = await applied(group, { terraform: "0.11.14", ...old });
    const { text } = await plan(withState("", state), old);
    expect(text.replaceAll(/[\s-]+/g, " ")).toMatch(
      /\[ "10.1.0.0\/16", "10.0.0.0\/16", \].* self = true to_port = 81 /,
    );
  });

  test("refuses what a newer provider wrote, as Terraform does", async () => {
    const { errors } = await plan(withState(user, stateWith({ attributes, schema_version: 7 })), old);
    expect(errors).toEqual(["Resource instance managed by newer provider version"]);
  });

  test("destroys an object whose type the configuration no longer mentions", async () => {
    const { text } = await plan(withState("", stateWith({ attributes })), old);
    expect(text).toContain('- tags          = {\n          - "a" = "1"');
  });
});

describe("writing", () => {
  test("keeps types, long numbers, odd keys and sensitivity", async () => {
    const text = `
      resource "terraform_data" "x" {
        for_each = toset(["__proto__"])
        input = { big = 123456789012345678901234567890, set = toset([1]), "__proto__" = sensitive("s") }
      }
      output "o" { value = tolist([1.5]) }`;
    const state = await applied(text);
    expect(state).toContain('"big": 123456789012345678901234567890');
    expect(JSON.parse(state).outputs.o).toEqual({ value: [1.5], type: ["list", "number"] });
    expect((await plan(withState(text, state))).outcome).toBe("no-changes");
  });

  test.each([
    ["0.12.31", "provider.aws"],
    ["1.15.5", 'provider["registry.terraform.io/hashicorp/aws"]'],
    ["tofu-1.11.5", 'provider["registry.opentofu.org/hashicorp/aws"]'],
  ])("names the provider as %s does", async (terraform, provider) => {
    expect(JSON.parse(await applied(user, { terraform, ...old })).resources[0].provider).toBe(provider);
  });
});

test.each([
  ["1.15.5", "1.7.5", true],
  ["1.15.5", "1.8.5", false],
  ["1.7.5", "1.7.5", false],
])("a password that %s saved is read by %s with a word on its marks: %s", async (writer, terraform, isNoted) => {
  const password = 'resource "random_password" "a" { length = 8 }';
  const { assumptions } = await plan(withState(password, await applied(password, { terraform: writer })), {
    terraform,
  });
  expect(assumptions.some(({ text }) => text.includes("drop those marks"))).toBe(isNoted);
});

describe("a value of any type", () => {
  const holding = (input) => `resource "terraform_data" "a" {\n input = ${input}\n triggers_replace = ${input}\n}`;
  const shownState = async (input) => {
    const { session } = await plan(withState(holding(input), await applied(holding(input))));
    return JSON.parse(session.planJson()).prior_state;
  };

  test.each(['toset(["b", "a"])', "tomap({ a = 1 })", '{ a = [tolist(["x"]), toset([])] }'])(
    "is unchanged in a state from show -json: %s",
    async (input) => {
      expect((await plan(withState(holding(input), await shownState(input)))).outcome).toBe("no-changes");
    },
  );

  test.each([
    ["tolist([1])", 'tolist(["1"])'],
    ["{ a = 1, b = 2 }", "{ a = 1 }"],
  ])("still changes from %s to %s", async (before, after) => {
    expect((await plan(withState(holding(after), await shownState(before)))).outcome).toBe("changes");
  });

  test("is saved with get_attr steps into an object, and index steps into a map", async () => {
    const main = 'resource "terraform_data" "a" { input = { a = tomap({ b = sensitive("x") }) } }';
    const first = await applied(main);
    const paths = (state) => JSON.parse(state).resources[0].instances[0].sensitive_attributes;
    expect(paths(first)[0].map(({ type }) => type)).toEqual(["get_attr", "get_attr", "index"]);
    expect(paths(await applied(withState(main, first), { targets: ["terraform_data.other"] }))).toEqual(paths(first));
  });
});
