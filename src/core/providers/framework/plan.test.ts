import { expect, test } from "vitest";
import { edited, planned } from "../providers.testing.ts";

const rule = (more) =>
  `resource "aws_vpc_security_group_ingress_rule" "a" {\n ip_protocol = "-1"\n cidr_ipv4 = "10.0.0.0/8"\n ${more}\n}`;

test("a create has the defaults, and unknowns for the rest of what is computed", async () => {
  const { change } = await planned(`resource "random_password" "a" { length = 8 }`);
  expect(change.after).toMatchObject({ special: true, min_upper: 0 });
  expect(change.after_unknown).toMatchObject({ result: true });
});

test("an update keeps what uses its state for unknown", async () => {
  const { change } = await edited(
    rule('security_group_id = "sg-1"'),
    rule('security_group_id = "sg-1"\n description = "all"'),
  );
  expect(change.actions).toEqual(["update"]);
  expect(change.after.arn).toBe(change.before.arn);
});

test("an argument that requires replacement is named", async () => {
  const { change } = await edited(rule('security_group_id = "sg-1"'), rule('security_group_id = "sg-2"'));
  expect(change.replace_paths).toEqual([["security_group_id"]]);
});

test("terraform_data learns its output only at apply", async () => {
  const data = (input) => `resource "terraform_data" "a" { input = ${input} }`;
  const { change } = await edited(data("1"), data("2"));
  expect(change).toMatchObject({ actions: ["update"], before: { output: 1 }, after_unknown: { output: true } });
});
