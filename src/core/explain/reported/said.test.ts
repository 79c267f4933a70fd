import { expect, test } from "vitest";
import { saidIn } from "./said.ts";

test.each([
  ["It wants the same update on every apply.", true],
  ["The configuration hasn't changed, yet there is a diff.", true],
  ["I didn't change anything.", true],
  ["I added a disk. The other disks are unchanged.", false],
  ["I moved it to another zone, and its size hasn't changed.", false],
  ["# Warning: this attribute value will no longer be marked as sensitive after applying this change.", false],
])("whether %j says that the change comes back", (words, recurs) => {
  expect(saidIn([words]).recurs).toBe(recurs);
});
