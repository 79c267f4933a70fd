import { expect, test } from "vitest";
import { sessionFor } from "./simulate.testing.ts";

test("type() in the console gives the type of its argument", async () => {
  const session = await sessionFor('locals { names = toset(["a"]) }');
  expect(session.evaluate("type(local.names)").value.text).toBe("set(string)");
});

test("an error inside type() keeps its place", async () => {
  const session = await sessionFor("");
  const [{ title, range }] = session.evaluate("type(local.missing)").diagnostics;
  expect([title, range.start]).toEqual(["Reference to undeclared local value", 5]);
});
