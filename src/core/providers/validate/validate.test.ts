import { describe, expect, test } from "vitest";
import { applied, aws, planned } from "../providers.testing.ts";
import { goJsonError } from "./json-error.ts";

const attachment = (arn) => `resource "aws_iam_role_policy_attachment" "a" {\n role = "ci"\n policy_arn = ${arn}\n}\n`;

test("a plan rests on a validator only if an argument in use has one that is not modelled", async () => {
  const about = async (text) => (await planned(text)).assumptions.filter((one) => one.includes(" checks "));
  expect(await about('resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }')).toEqual([]);
  expect(await about('resource "aws_cloudformation_stack" "a" {\n name = "a"\n template_body = "{}"\n}')).toEqual([
    expect.stringMatching(/template_body of aws_cloudformation_stack .*ValidStringIsJSONOrYAML/),
  ]);
});

test("a value that only a reference gives is refused when it is planned", async () => {
  const { errors } = await planned(
    `resource "aws_iam_policy" "a" {\n name = "read"\n policy = "{}"\n}\n${attachment("aws_iam_policy.a.name")}`,
  );
  expect(errors).toEqual(['"policy_arn" (read) is an invalid ARN: arn: invalid prefix']);
});

test("a sensitive value stays out of the title", async () => {
  const { errors } = await planned(attachment('sensitive("hunter2")'));
  expect(errors).toEqual(['"policy_arn" ((sensitive value)) is an invalid ARN: arn: invalid prefix']);
});

describe("a made-up value is not refused", () => {
  test.each([
    [
      "a stand-in",
      `data "aws_ssm_parameter" "a" { name = "a" }\n${attachment('"${data.aws_ssm_parameter.a.insecure_value}!"')}`,
    ],
    ["a secret's placeholder", attachment('"withheld-1"')],
  ])("%s", async (_, text) => {
    const { errors, assumptions } = await planned(text);
    expect([errors, assumptions.filter((one) => one.includes("ARN"))]).toEqual([[], []]);
  });

  test("a repair, which is listed as an assumption", async () => {
    const { errors, assumptions } = await planned(attachment('"XXXX"'), { cloud: { acceptsAnyValue: true } });
    expect(errors).toEqual([]);
    expect(assumptions.join()).toContain("policy_arn must be an ARN");
  });

  test("an id from a simulated apply, in the next plan and against the saved state", async () => {
    const text = `resource "aws_vpc" "a" {}\n${attachment('"${aws_vpc.a.id}/policy"')}`;
    const { next, state } = await applied(text);
    expect(next).toContain("No changes");
    expect((await planned(text, { state })).errors).toEqual([]);
  });
});

test("a release that is not harvested only may refuse what its neighbour does", async () => {
  const { errors, assumptions } = await planned(attachment('"read"'), aws("6.47.0"));
  expect(errors).toEqual([]);
  expect(assumptions.join()).toContain("6.47.0 may too");
});

test.each(["6.20.0", "6.31.0"])("%s refuses what the releases on both sides of it refuse", async (release) => {
  expect((await planned(attachment('"read"'), aws(release))).errors).toEqual([expect.stringContaining("invalid ARN")]);
});

test.each([
  ['{"a": [1, {}], "b": "\\"" }', undefined],
  ["{not json", "invalid character 'n' looking for beginning of object key string"],
  ['{"a": 1,}', "invalid character '}' looking for beginning of object key string"],
  ['{"a": 1 "b": 2}', `invalid character '"' after object key:value pair`],
  ["[1,]", "invalid character ']' looking for beginning of value"],
  ["name", "invalid character 'a' in literal null (expecting 'u')"],
  ["{} x", "invalid character 'x' after top-level value"],
  ['{"a": "b', "unexpected end of JSON input"],
])("Go's reason for refusing %s", (text, reason) => expect(goJsonError(text)?.reason).toBe(reason));
