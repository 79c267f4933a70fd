import { expect, test } from "vitest";
import { nearestVersion, parseConstraints, Release, releaseId, satisfies } from "./index.ts";

test.each([
  ["~> 1.2", "1.5.0", true],
  ["~> 1.2.0", "1.3.0", false],
  ["~> 3.55", "4.0.0", false],
  [">= 3, != 3.55.0", "3.55.0", false],
  [">= 3.0, < 4.0", "3.55.0", true],
  ["3.55", "3.55.0", true],
])("%s and %s", (constraint, version, allowed) => {
  expect(satisfies(version, parseConstraints(constraint))).toBe(allowed);
});

test("the nearest release stays within the major", () => {
  expect(nearestVersion("3.76.0", ["3.0.0", "3.55.0", "4.0.0"])).toBe("3.55.0");
  expect(nearestVersion("2.10.0", ["2.70.0", "3.0.0"])).toBe("2.70.0");
});

test("release names are read as people type them", () => {
  expect(["v1.5", "OpenTofu 1.9.1", "latest"].map(releaseId)).toEqual(["1.5.0", "tofu-1.9.1", undefined]);
});

test("a release that was not recorded says so", () => {
  expect(new Release("1.15.5").assumption()).toBeUndefined();
  expect(new Release("0.12.3").assumption().text).toContain("behave like 0.12.31");
});

test("a fix that one patch release took up can be missing from the next minor release", () => {
  const ids = ["1.10.4", "1.10.5", "1.11.2", "1.12.0"];
  expect(ids.map((id) => new Release(id).does("negativeTupleIndex"))).toEqual([false, true, false, true]);
});

test("OpenTofu's eras do not borrow Terraform's evidence", () => {
  expect(new Release("tofu-1.11.5").era("shortCircuits").evidence.source).toBe("the source of OpenTofu 1.10.0");
  expect(new Release("tofu-1.9.1").era("sensitiveDynamicBlock").evidence.level).toBe("assumed");
});
