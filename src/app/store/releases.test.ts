import { expect, test } from "vitest";
import { releasesAfterEdit } from "./releases.ts";

const VPC = 'resource "aws_vpc" "main" {\n  cidr_block = "10.0.0.0/16"\n}\n';
const QUEUE = 'resource "aws_sqs_queue" "jobs" {}\n';
const NEITHER = { terraform: undefined, providers: {} };

function after(text, { picked = [], others = {} } = {}) {
  const scenario = { files: { "main.tf": VPC, ...others }, terraform: "1.0.5", providers: { aws: "3.55.0" } };
  return releasesAfterEdit(scenario, picked, "main.tf", VPC, text);
}

test("a link's releases outlast ordinary edits", () => {
  expect(after(VPC.replace("10.0", "10.1"))).toEqual({});
  expect(after(VPC.replace("main", "renamed"))).toEqual({});
  expect(after(VPC + QUEUE)).toEqual({});
  expect(after(QUEUE, { others: { "more.tf": "" } })).toEqual({});
});

test("they go with the configuration that they came with", () => {
  expect(after(QUEUE)).toEqual(NEITHER);
  expect(after("")).toEqual(NEITHER);
});

test("a new constraint takes over", () => {
  expect(after(`${VPC}provider "aws" {\n  version = "~> 2.0"\n}\n`)).toEqual(NEITHER);
});

test("what the user picked stays", () => {
  expect(after(QUEUE, { picked: ["aws"] })).toEqual({ terraform: undefined, providers: { aws: "3.55.0" } });
});
