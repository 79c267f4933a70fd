import { expect, test } from "vitest";
import { joinLines } from "../core/light.ts";
import { sessionFor } from "../core/session/simulate.testing.ts";
import { findLesson, LESSONS } from "./index.ts";

// What the "Try it" sections of the first chapter tell the reader to change, and what they promise.
test.each([
  ["tuple-list-set", '"ssh"', "22", "as_set = [ + 22, + 80, + 443, ]"],
  ["object-and-map", "public = true", "public = true\nports = [80]", "Error: Invalid function argument"],
  ["for-expressions", "user.name =>", "user.role =>", "Error: Duplicate object key"],
  [
    "for-expressions",
    "user.name => upper(user.name)",
    "user.role => upper(user.name)...",
    'admin = [ + "CY", + "ADA", ]',
  ],
  ["splats", "counted[*]", "keyed[*]", "Error: Unsupported attribute"],
  ["splats", "aws_sqs_queue.counted[*]", "values(aws_sqs_queue.keyed)[*]", 'names = [ + "mail", + "sms", ]'],
  ["flatten-into-for-each", '= ["mail"]', '= ["mail", "search"]', "Plan: 4 to add"],
  ["flatten-into-for-each", '"${pair.team}-${pair.job}"', "pair.job", "Error: Duplicate object key"],
  ["null-values", "false", "true", "visibility_timeout_seconds = 900"],
  ["null-values", ": null", ": 0", "visibility_timeout_seconds = 0"],
  ["unknown-values", /\[.*\]/, "toset($&)", "count = (known after apply)"],
  ["sensitive-values", "= local.settings", "= jsonencode(local.settings)", "input = (sensitive value)"],
  ["sensitive-values", "length(var.word)", "nonsensitive($&)", "length = 7"],
])("%s, changing %s", async (id, from, to, printed) => {
  const { files, ...rest } = findLesson(LESSONS, id).scenario;
  const text = files["main.tf"].replace(from, to);
  expect(joinLines((await sessionFor(text, rest)).plan().lines).replaceAll(/\s+/g, " ")).toContain(printed);
});
