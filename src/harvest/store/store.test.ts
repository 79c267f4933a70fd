import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { HARVESTED_PROVIDERS } from "../../core/harvest.ts";
import { Store } from "./store.ts";

const SCHEMAS = fileURLToPath(new URL("../../../public/schemas", import.meta.url));

function release(version, servers) {
  const rule = {
    name: "rule",
    form: "block",
    shape: "list",
    maxItems: 1,
    body: [{ name: "on", form: "attribute", shape: "bool", optional: true, default: false }],
  };
  const body = [
    rule,
    { name: "servers", form: "attribute", shape: [servers, "string"], required: true, forcesReplacement: true },
  ];
  return {
    version,
    harvest: new Map([
      ["null_thing", { version: 1, body }],
      ["provider", { body: [] }],
    ]),
  };
}

function storeOf(...releases) {
  const folder = mkdtempSync(join(tmpdir(), "whyplan-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const store = new Store(folder);
  for (const added of releases) store.add("null", added);
  return { store, text: (path) => readFileSync(join(folder, path), "utf8") };
}

describe("the store", () => {
  const [first, second, third] = [release("1.9.0", "set"), release("1.10.0", "list"), release("2.0.0", "set")];

  it("gives back what was added, oldest first", () => {
    expect(storeOf(second, first).store.load("null")).toEqual([first, second]);
  });

  it("writes the same bytes in whatever order releases come, and however often", () => {
    expect(storeOf(third, first, second, first).text("null/0.json")).toBe(
      storeOf(first, second, third).text("null/0.json"),
    );
  });

  it("holds each distinct definition once, with the releases that it holds for", () => {
    const file = JSON.parse(storeOf(first, second, third).text("null/0.json"));
    expect(file.members.map(([name]) => name)).toEqual(["on", "rule", "servers", "servers"]);
    expect(file.types.null_thing.map((type) => type.in)).toEqual([
      [0, 0, 2, 2],
      [1, 1],
    ]);
  });

  it("lists what changed between list and set", () => {
    expect(JSON.parse(storeOf(first, second).text("null/changes.json"))).toEqual([
      ["null_thing", "servers", [1, 1], [0, 0]],
    ]);
  });
});

describe("public/schemas", () => {
  it("has a probed release of each provider that has a manifest", () => {
    const probed = Object.entries(new Store(SCHEMAS).catalog()).filter(([, all]) =>
      all.some(({ borrows }) => !borrows),
    );
    expect(probed.map(([name]) => name)).toEqual(HARVESTED_PROVIDERS.toSorted());
  });

  it("stays under 25 MB", () => {
    const sizes = readdirSync(SCHEMAS, { recursive: true }).map((path) => statSync(join(SCHEMAS, path)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(25_000_000);
  });
});
