import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { looksLikePlan } from "./looks-like-plan.ts";

const recorded = (path) => readFileSync(`e2e/recordings/lessons/${path}`, "utf8");
const TEXT = recorded("count-shift/expected/1.15.5+aws-6.46.0.plan.txt");
const JSON_TEXT = recorded("count-shift/expected/1.15.5+aws-6.46.0.plan.json");

test("a plan is told as it was printed, coloured, cut or copied in part", () => {
  const plans = [
    JSON_TEXT,
    `\uFEFF${JSON_TEXT.slice(0, JSON_TEXT.length / 2)}`,
    TEXT,
    TEXT.replaceAll("\n", "\r\n"),
    TEXT.replaceAll(/^.+$/gm, "\u001B[0m$&\u001B[0m"),
    `$ terraform plan\n${TEXT}`,
    TEXT.slice(TEXT.indexOf("  # ")),
  ];
  expect(plans.map(looksLikePlan)).toEqual(plans.map(() => true));
});

test("a configuration, a state and a report are not plans", () => {
  const configuration = recorded("count-shift/main.tf");
  const others = [
    configuration,
    `# This will be replaced\n${configuration}`,
    recorded("count-shift/terraform.tfstate"),
    '{"format_version":"1.0","values":{}}',
    `Why does it do this?\n\n${TEXT}`,
    `${TEXT}\n${configuration}`,
  ];
  expect(others.map(looksLikePlan)).toEqual(others.map(() => false));
});
