import { expect, it } from "vitest";
import { borrow } from "./borrow.ts";

function borrowed(own, lent) {
  const field = { name: "a", form: "attribute", shape: "string", ...own };
  const harvestOf = (member) => new Map([["fake_thing", { customizesDiff: true, body: [member] }]]);
  borrow(harvestOf(field), harvestOf({ name: "a", form: "attribute", shape: "string", ...lent }));
  return field;
}

it("lends what a function does to a release that declares one there", () => {
  const lent = { suppress: { name: "verify.New", kinds: ["json"] } };
  expect(borrowed({ suppress: { name: "aws.old", kinds: [] } }, lent).suppress).toEqual({
    name: "aws.old",
    kinds: ["json"],
  });
  expect(borrowed({}, lent).suppress).toBeUndefined();
});

it("leaves a release its own default and replacement rule, and lends no limits", () => {
  const field = borrowed({ default: "old" }, { default: "new", forcesReplacement: true, allowed: ["new"] });
  expect(field).toEqual({ name: "a", form: "attribute", shape: "string", default: "old" });
});

it("lends a filled value only to an attribute of the same type", () => {
  const lent = { computed: true, filled: { kind: "constant", value: "x" } };
  expect(borrowed({ computed: true }, lent).filled).toEqual(lent.filled);
  expect(borrowed({ computed: true, shape: "number" }, lent).filled).toBeUndefined();
});
