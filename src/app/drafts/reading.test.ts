import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { readDrafts } from "./reading.ts";

test("a draft of format 1 opens whole", () => {
  const { key, draft } = JSON.parse(readFileSync(new URL("fixtures/draft-v1.json", import.meta.url), "utf8"));
  const storage = { [key]: JSON.stringify(draft), getItem: (name) => storage[name] };
  vi.stubGlobal("localStorage", storage);
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(readDrafts()).toEqual([draft]);
});
