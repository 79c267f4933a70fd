import { expect, test } from "vitest";
import { inWorkspace, withState } from "./states.ts";

const LIVE = "terraform.tfstate.d/live/terraform.tfstate";
const PROJECT = { files: { "terraform.tfstate": "of default", [LIVE]: "of live", "old.tfstate": "older" } };
const stateOf = ({ files }) => files["terraform.tfstate"];

test("the state goes with the workspace, and none is lost on the way back", () => {
  const live = inWorkspace(PROJECT, "live");
  expect(stateOf(live)).toBe("of live");
  expect(stateOf(inWorkspace(live, "new"))).toBeUndefined();
  expect(inWorkspace(inWorkspace(live, "new"), "default")).toEqual(PROJECT);
});

test("a pasted state stays when its workspace is named", () => {
  expect(stateOf(inWorkspace({ files: { "terraform.tfstate": "pasted" } }, "live"))).toBe("pasted");
});

test("another file can be the state, and a workspace's brings its workspace", () => {
  expect(stateOf(withState(PROJECT, "old.tfstate"))).toBe("older");
  expect(withState(PROJECT, LIVE)).toEqual(inWorkspace(PROJECT, "live"));
});
