import { describe, expect, test } from "vitest";
import { listValue, originKey, STRING, stringValue, unknownValue, withMarks } from "../../values/index.ts";
import { evaluate } from "./evaluate.testing.ts";

const identities = ({ items }) => items.map(({ origin }) => originKey(origin));

describe("origins", () => {
  test("an element keeps its literal's place through a local, a for and functions", () => {
    const { value } = evaluate("sort([for name in distinct(local.names) : name])", { locals: { names: '["b", "a"]' } });
    expect(identities(value)).toEqual(["local.names:6-9|local.names|", "local.names:1-4|local.names|"]);
  });

  test.each(['split(",", "a,a,a")', "range(3)", '[for n in [1, 1, 1] : "x${n}"]', "keys({ a = 1, b = 1, c = 1 })"])(
    "each element that %s makes has an identity of its own",
    (source) => expect(new Set(identities(evaluate(source).value)).size).toBe(3),
  );
});

describe("causes", () => {
  const computed = { reason: "computed", address: "aws_vpc.main", path: ["id"] };

  test("an unknown leads back through each operation and reference to what only apply can give", () => {
    const locals = { id: unknownValue(STRING, computed), name: '"vpc-${local.id}"' };
    const chain = [];
    for (let cause = evaluate("upper(local.name)", { locals }).value.cause; cause; cause = cause.from?.[0]) {
      chain.push(`${cause.reason} ${cause.address ?? cause.range.file}`);
    }
    expect(chain).toEqual([
      "derived main",
      "reference local.name",
      "derived local.name",
      "reference local.id",
      "computed aws_vpc.main",
    ]);
  });

  test("an impure function is unknown in a plan, and gives the same made-up value in every apply", () => {
    expect(evaluate("uuid()").value.cause).toMatchObject({ reason: "impure", address: "uuid" });
    const applied = () => evaluate("[uuid(), uuid()]", { phase: "apply" }).json();
    expect(applied()).toEqual(applied());
    expect(new Set(applied()).size).toBe(2);
    expect(applied()[0]).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
  });
});

describe("stand-ins", () => {
  const locals = { zones: withMarks(listValue([stringValue("a"), stringValue("b")]), ["assumed:var.zones"]) };
  const marksOf = (source) => evaluate(source, { locals }).value.marks;

  test.each(["local.zones[2]", "[for zone in local.zones : tonumber(zone)]", "length(local.zones) == 2 ? [][0] : 1"])(
    "the error in %s rests on the stand-in",
    (source) => expect(evaluate(source, { locals }).diagnostics[0].restsOn).toEqual(["var.zones"]),
  );

  test("a mistake beside a stand-in does not rest on it", () => {
    expect(evaluate("{ a = local.zones }.b", { locals }).diagnostics[0].restsOn).toBeUndefined();
  });

  test.each([
    'join(",", local.zones)',
    'try(local.zones[5], "none")',
    "{ a = 1 }[local.zones[0]]",
    "can(local.zones[0])",
  ])("%s rests on the stand-in", (source) => expect(marksOf(source)).toEqual(["assumed:var.zones"]));

  test("the arm that a conditional does not choose leaves no mark", () => {
    expect(marksOf('true ? "x" : local.zones[0]')).toBeUndefined();
  });

  test("a stand-in is not sensitive", () => {
    expect(evaluate("issensitive(local.zones)", { locals }).json()).toBe(false);
  });
});

describe("events", () => {
  const eventOf = (kind, source) => evaluate(source).events.find((event) => event.kind === kind);

  test("a conditional reports the types that it unified", () => {
    expect(eventOf("unified", 'true ? 1 : "a"')).toMatchObject({
      by: "conditional",
      chosen: 0,
      result: { value: "1" },
    });
    expect(eventOf("unified", "true ? 1 : null")).toBeUndefined();
  });

  test.each([
    ["for", '[for x in toset(["b", "a"]) : x]'],
    ["splat", 'toset(["b", "a"])[*]'],
    ["tolist", 'tolist(toset(["b", "a"]))'],
  ])("%s reports that it gave a set an order", (by, source) => expect(eventOf("set-ordered", source).by).toBe(by));

  test.each(['toset(["a"])[0]', 'element(toset(["a"]), 0)'])("%s reports the set that was indexed", (source) => {
    expect(eventOf("set-indexed", source)).toMatchObject({ set: { kind: "set" }, key: { value: 0 } });
  });

  test("brackets around a list report that it stays nested", () => {
    expect(eventOf("bracketed", '[["a"]]').flattened).toBe(false);
  });
});
