import { expect, test } from "vitest";
import { runValidator } from "../../core/providers/validate/validators.ts";
import { stringValue } from "../../core/values/index.ts";
import { Examination } from "./examination.ts";
import { learn } from "./learn.ts";

/** What the probes make of a function that gives an error or nothing. */
async function learnt(validate, opaque = {}, type = "string") {
  const exam = new Examination(async (text) => [validate(text)].filter(Boolean), "name");
  const validator = await learn({ kind: "unmodelled", identity: "", ...opaque }, exam, type);
  return (text) => {
    const { unmet, unmodelled } = runValidator(validator, stringValue(text));
    return unmet[0]?.requirement.title ?? (unmodelled.length > 0 ? "unsure" : "accepted");
  };
}

test("the characters and the length of a name are found without its pattern", async () => {
  const verdict = await learnt(
    (text) => !/^[a-z][a-z\d-]{2,23}$/.test(text) && `"name" is no good: ${JSON.stringify(text)}`,
  );
  expect(["web-1", "a".repeat(24)].map(verdict)).toEqual(["accepted", "accepted"]);
  for (const text of ["Web", "1web", "we", "my_web", "a".repeat(25)])
    expect(verdict(text)).toMatch(/^"\{key\}" is no good/);
});

test("an alternative that only a pattern in the code shows is not refused", async () => {
  const link = "^keys/[0-9]+:v[0-9]$";
  const verdict = await learnt((text) => !/^[a-z]+$/.test(text) && !new RegExp(link).test(text) && "no", {
    texts: [link],
  });
  expect(verdict("keys/12:v3")).not.toBe("no");
  expect(verdict("my key")).toBe("no");
});

test("a function that takes numbers and keywords is not taken for one of numbers", async () => {
  const verdict = await learnt((text) => !/^(-?\d+|sctp)$/.test(text) && "unsupported protocol");
  expect(verdict("sctp")).toBe("unsure");
});

test("the fixed segments of an Azure id come from the example in the error", async () => {
  const message = "parsing failed\n\n> /subscriptions/1/resourceGroups/group/providers/Microsoft.Web/sites/site";
  const form = /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\/providers\/Microsoft\.Web\/sites\/[^/]+$/;
  const verdict = await learnt((text) => !form.test(text) && message);
  expect(verdict("/subscriptions/7/resourceGroups/shop/providers/Microsoft.Web/sites/front")).toBe("accepted");
  expect(verdict("/subscriptions/7/resourceGroups/shop/providers/Microsoft.Sql/servers/db")).toBe("parsing failed");
});

test("the bounds of a number come from the message", async () => {
  const verdict = await learnt((text) => (text < 400 || text > 9000) && "must be from 400 to 9000", {}, "int");
  expect(["399", "400", "9000", "9001"].map((text) => verdict(text) === "accepted")).toEqual([
    false,
    true,
    true,
    false,
  ]);
});
