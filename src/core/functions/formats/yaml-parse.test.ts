import { expect, test } from "vitest";
import { LimitExceeded } from "../../base/index.ts";
import { parseYaml } from "./yaml-parse.ts";

test("a text that is nothing but errors is refused at the first", () => {
  expect(() => parseYaml(`# list\n${"]".repeat(100_000)}`)).toThrow("line 2 is not valid YAML");
});

test("nesting is read up to the limit and no further", () => {
  expect(parseYaml(`${"- ".repeat(200)}1`).errors).toEqual([]);
  expect(() => parseYaml(`${"- ".repeat(201)}1`)).toThrow(LimitExceeded);
});
