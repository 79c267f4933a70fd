import { expect, test } from "vitest";
import { moved, pathProblem, treeOf, without } from "./paths.ts";

const FILES = { "net/main.tf": "a", "net.tf": "b", "net/vpc/main.tf": "c" };

test("a path must stay inside the folder, and be free", () => {
  for (const path of ["../x.tf", "/x.tf", "a\\b.tf", "a//b.tf"])
    expect(pathProblem(path, [])).toContain("from the root module");
  expect(pathProblem("net", Object.keys(FILES))).toBe("There is already net/main.tf.");
  expect(pathProblem("net.tf/x.tf", Object.keys(FILES))).toBe("There is already net.tf.");
  expect(pathProblem("constructor", Object.keys(FILES))).toBeUndefined();
});

test("a folder is listed just before what it holds", () => {
  expect(treeOf(Object.keys(FILES))).toEqual(["net", "net/main.tf", "net/vpc", "net/vpc/main.tf", "net.tf"]);
});

test("renaming or deleting a folder leaves a file with a like name alone", () => {
  expect(moved(FILES, "net", "lan")).toEqual({ "lan/main.tf": "a", "net.tf": "b", "lan/vpc/main.tf": "c" });
  expect(without(FILES, "net")).toEqual({ "net.tf": "b" });
});
