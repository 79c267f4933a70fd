import { describe, expect, test } from "vitest";
import { startWork } from "../base/index.ts";
import * as v from "./index.ts";

const json = (text) => v.valueFromJson(v.parseJson(text));
const converted = (text, type) => {
  const result = v.convert(json(text), type, startWork());
  return result.ok ? v.valueToJson(result.value) : result.message;
};

describe("numbers print as Terraform prints them", () => {
  const calculate = (operate, a, b) => v.formatNumber(operate(v.parseNumber(a), v.parseNumber(b)));
  test("0.1 + 0.2", () => expect(calculate(v.add, "0.1", "0.2")).toBe("0.3"));
  test("1 / 3", () => expect(calculate(v.divide, "1", "3")).toMatch(/^0\.3{154}5$/));
  test("1.1 * 1.1", () => expect(calculate(v.multiply, "1.1", "1.1")).toMatch(/^1\.210{100,}1$/));
  test("1 - 0.9", () => expect(calculate(v.subtract, "1", "0.9")).toMatch(/^0\.10{100,}3$/));
  test("past 64 bits", () => expect(calculate(v.add, "18446744073709551616", "1")).toBe("18446744073709551617"));
  test("a huge exponent is refused", () => expect(() => v.parseNumber("1e999999999")).toThrow("digits in one number"));
  test("JSON keeps every digit", () => {
    expect(v.valueToJson(json('{"__proto__":123456789012345678901}'))).toBe('{"__proto__":123456789012345678901}');
  });
});

describe("sets are in go-cty's order", () => {
  test.each([
    ["strings", '["b",null,"é","a b","9","a","10","B","a"]', '["10","9","B","a","a b","b","é",null]'],
    ["numbers", "[10,9,-1,1.5]", "[-1,1.5,9,10]"],
    ["objects, by text", '[{"p":80},{"p":8080},{"p":22},{"p":-1}]', '[{"p":-1},{"p":22},{"p":8080},{"p":80}]'],
    ["objects with large numbers", '[{"p":2},{"p":20000000000},{"p":2.5}]', '[{"p":2.5},{"p":2},{"p":20000000000}]'],
    ["lists", '[[],["a"],["a","b"]]', '[["a","b"],["a"],[]]'],
  ])("%s", (_, written, printed) => expect(converted(written, v.setType(v.DYNAMIC))).toBe(printed));

  test("unknown members never merge", () => {
    expect(v.setValue([v.unknownValue(v.STRING), v.unknownValue(v.STRING)]).items).toHaveLength(2);
  });

  test("the event says where each written element went", () => {
    const events = [];
    v.convert(json('["b","a","b"]'), v.setType(v.STRING), startWork("plan", { trace: (event) => events.push(event) }));
    expect(events).toMatchObject([{ kind: "set-built", places: [1, 0, 1] }]);
  });
});

describe("conversion", () => {
  test("unifies to string", () => expect(converted('[1,true,"a"]', v.listType(v.DYNAMIC))).toBe('["1","true","a"]'));
  test("names a wrapped list", () => {
    expect(converted('[["a"]]', v.listType(v.STRING))).toBe("element 0: string required, but have tuple");
  });
  test("refuses a number beside a bool", () => {
    expect(converted("[1,true]", v.listType(v.DYNAMIC))).toBe("all list elements must have the same type");
  });
});
