import { expect, test } from "vitest";
import { listType, mapType, objectType, STRING, stringValue, valueToJson } from "../values/index.ts";
import { expandFlat, inOrder, keyTree } from "./flatmap.ts";

test("a map's keys keep their dots, and a list is in the order of its positions", () => {
  const type = objectType(new Map(Object.entries({ names: listType(STRING), tags: mapType(STRING) })));
  const flat = { "names.#": "2", "names.10": "b", "names.9": "a", "tags.%": "2", "tags.k8s": "x", "tags.k8s.io": "y" };
  expect(JSON.parse(valueToJson(expandFlat(type, keyTree(Object.entries(flat)), (text) => stringValue(text))))).toEqual(
    {
      names: ["a", "b"],
      tags: { k8s: "x", "k8s.io": "y" },
    },
  );
});

test("the code of an unknown member of a set sorts among the others", () => {
  const tree = keyTree(Object.entries({ "#": "3", "30": "c", "~20": "b", "10": "a" }));
  expect(tree).toMatchObject({ count: "3", isSequence: true });
  expect(inOrder(tree).map(({ own }) => own)).toEqual(["a", "b", "c"]);
});
