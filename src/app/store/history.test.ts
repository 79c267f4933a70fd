import fc from "fast-check";
import { expect, test } from "vitest";
import { History } from "./history.ts";

const everyValue = (history) => [...history.revisions.keys()].map((id) => history.valueAt(id));
const reloaded = (history) => History.of(structuredClone([...history.revisions.values()]), history.current.id);

/** `⌫` erases the last character. */
function type(history, keys) {
  for (const key of keys) {
    const { text } = history.value;
    history = history.typed({ text: key === "⌫" ? text.slice(0, -1) : text + key }, "Edited");
  }
  return history;
}

test("typing is one revision, slips and all", () => {
  expect(everyValue(type(History.begin({ text: "" }), "cuo⌫⌫ount = 2"))).toEqual([{ text: "" }, { text: "count = 2" }]);
});

test("a text that is erased key by key stays whole", () => {
  const history = type(History.begin({ text: "" }), "for_each⌫⌫⌫⌫⌫⌫⌫⌫count");
  expect(everyValue(history).map(({ text }) => text)).toEqual(["", "for_each", "count"]);
});

test("a change after Undo keeps what was undone, and Redo follows the newer branch", () => {
  const first = History.begin({ text: "a" }).added({ text: "b" }, "One");
  const second = first.at(first.previous.id).added({ text: "c" }, "Two");
  expect(everyValue(second).map(({ text }) => text)).toEqual(["a", "b", "c"]);
  expect(second.at(second.previous.id).next.label).toBe("Two");
});

test("two tabs that go on from one revision do not garble each other", () => {
  const one = type(History.begin({ text: "" }), "shared");
  const other = type(reloaded(one), " by the other");
  const stored = new Map([...other.revisions, ...type(one, "⌫⌫⌫pe").revisions]);
  expect(everyValue(History.of([...stored.values()])).map(({ text }) => text)).toEqual(
    expect.arrayContaining(["shape", "shared by the other"]),
  );
});

test("every value that was added comes back after any undoing and reloading", () => {
  const files = fc.dictionary(
    fc.constantFrom("a.tf", "b/c.tf", "constructor", "__proto__"),
    fc.string({ unit: "binary" }),
  );
  const value = fc.record(
    { files, targets: fc.array(fc.string()), destroy: fc.boolean() },
    { requiredKeys: ["files"] },
  );
  const check = (actions) => {
    let history = History.begin({ files: {} });
    const added = new Map();
    for (const action of actions) {
      if (action === "reload") history = reloaded(history);
      else if (action === "undo") history = history.at(history.previous?.id ?? history.current.id);
      else added.set((history = history.added(action, "Changed")).current.id, action);
    }
    const entries = (each) => ({ ...each, files: new Map(Object.entries(each.files)) });
    for (const [id, each] of added) expect(entries(reloaded(history).valueAt(id))).toEqual(entries(each));
  };
  fc.assert(fc.property(fc.array(fc.oneof(value, fc.constantFrom("undo", "reload"))), check), { seed: 15 });
});
