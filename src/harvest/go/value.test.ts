import { describe, expect, it } from "vitest";
import { Image, words } from "./image.testing.ts";
import { GoValue } from "./value.ts";

it.each([
  ["a bool", "bool", Buffer.of(1), true],
  ["a negative int", "int", words(-7), -7],
  ["an int32, without the bytes after it", "int32", Buffer.from(Int32Array.of(-2, 9).buffer), -2],
  ["a float", "float", Buffer.from(Float64Array.of(0.25).buffer), 0.25],
  ["an empty string, which points nowhere", "string", words(0, 0), ""],
])("reads %s", (_, kind, bytes, expected) => {
  const image = new Image(24);
  expect(image.value(image.type(kind, kind, bytes.length), bytes).primitive()).toBe(expected);
});

describe.each([13, 17, 19, 24])("a struct of Go 1.%i", (version) => {
  const image = new Image(version);
  const long = "N".repeat(300);
  const type = image.struct("schema.Schema", 40, [
    ["Description", image.stringType, 0],
    ["MaxItems", image.intType, 16],
    ["Elem", image.type("pointer", "*int", 8, image.intType), 24],
    [long, image.intType, 32],
  ]);
  const struct = image.value(type, Buffer.concat([image.string("größe"), words(3, 0, 4)]));

  it("has the name of its type, without stars", () => {
    expect(struct.typeName).toBe("schema.Schema");
  });

  it("has its fields by name, however long", () => {
    expect(["Description", "MaxItems", long].map((name) => struct.get(name).primitive())).toEqual(["größe", 3, 4]);
  });

  it("has nothing for a nil pointer, or for a field that it lacks", () => {
    expect([struct.get("Elem"), struct.get("ForceNew")]).toEqual([undefined, undefined]);
  });
});

describe("an interface", () => {
  const image = new Image(24);
  const pointer = image.type("pointer", "*int", 8, image.intType);
  const [empty, withMethods] = [0, 1].map((methods) => image.type("interface", "I", 16, 0, 0, methods));
  const five = image.add(words(5));

  it.each([
    ["a value by reference", empty, image.intType],
    ["a pointer in its own second word", empty, pointer],
    ["its type in a table, if it has methods", withMethods, image.add(words(withMethods, pointer), "program")],
  ])("holds %s", (_, type, first) => {
    expect(image.value(type, words(first, five)).target().primitive()).toBe(5);
  });

  it("leads nowhere if it is nil", () => {
    expect(image.value(empty, words(0, 0)).target()).toBeUndefined();
  });
});

it("reads a slice up to its length, and passes over nil", () => {
  const image = new Image(24);
  const slice = image.type("slice", "[]*int", 24, image.type("pointer", "*int", 8, image.intType));
  const [one, two, three] = [1, 2, 3].map((number) => image.add(words(number)));
  const items = image.value(slice, words(image.add(words(one, 0, two, three)), 3, 4)).items();
  expect(items.map((item) => item.primitive())).toEqual([1, 2]);
});

it("names a function by the symbol of its closure's code", () => {
  const image = new Image(24);
  const type = image.type("func", "func()", 8);
  image.symbols.set("schema.HashString", 0x1234);
  const nameOf = (closure) => image.value(type, words(closure)).functionName();
  expect([image.add(words(0x1234)), image.add(words(0x9999)), 0].map(nameOf)).toEqual([
    "schema.HashString",
    "?",
    undefined,
  ]);
});

it("finds a struct on the heap by the first method of an interface that holds it", () => {
  const image = new Image(24);
  const pointer = image.type("pointer", "*Server", 8, image.struct("grpc.Server", 8, [["port", image.intType, 0]]));
  image.symbols.set("grpc.(*Server).Apply", 0x1234);
  const table = image.add(words(0, pointer, 0, 0x1234), "program");
  image.add(words(table, image.add(words(443))));
  const found = [...GoValue.implementing(image.runtime(), "(*Server).Apply")];
  expect(found.map((server) => server.get("port").primitive())).toEqual([443]);
});
