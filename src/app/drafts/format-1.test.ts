import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { History } from "../store/history.ts";
import { readFormat1 } from "./format-1.ts";

const { draft } = JSON.parse(readFileSync(new URL("fixtures/draft-v1.json", import.meta.url), "utf8"));

test("a draft of format 1 opens whole", () => {
  const { heading, revisions } = readFormat1(JSON.stringify(draft));
  expect(heading).toMatchObject({ id: draft.id, savedAt: draft.savedAt, name: "A title", files: 3 });
  expect(History.of(revisions, heading.revision).value).toEqual(draft.work);
});

test("a damaged one is passed over", () => {
  for (const stored of [null, "{", "{}", JSON.stringify({ ...draft, work: {} })])
    expect(readFormat1(stored)).toBeUndefined();
});
