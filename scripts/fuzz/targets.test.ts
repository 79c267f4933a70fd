import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Random } from "../differential/random.ts";
import { mutant } from "./mutate.ts";
import { failureOf, TARGETS } from "./targets.ts";

describe.each([...TARGETS])("the %s parser", (name, target) => {
  const folder = new URL(`fixtures/${name}/`, import.meta.url);

  test.each(existsSync(folder) ? readdirSync(folder) : [])("copes with %s, which the fuzzer found", async (file) => {
    expect(await failureOf(target, JSON.parse(readFileSync(new URL(file, folder), "utf8")))).toBeUndefined();
  });

  test("copes with a few damaged samples", async () => {
    const [random, samples] = [new Random(1), target.samples()];
    for (const text of random.several(15, 15, () => mutant(random, samples)))
      expect(await failureOf(target, text)).toBeUndefined();
  });
});
