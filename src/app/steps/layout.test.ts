import { describe, expect, test } from "vitest";
import { captionParts } from "./caption.ts";
import { gridFor, layOut, wrap } from "./layout.ts";
import { motionBetween } from "./motion.ts";

const item = (id, more = {}) => ({ id, text: `"${id}"`, element: id, ...more });
const column = (key, ...items) => ({ key, title: key, items });
const written = column("written", item("b"), item("a"), item("c"));

function laidOut(...frames) {
  const all = frames.map((columns) => ({ columns }));
  return all.map((frame) => layOut(frame, gridFor(all, 1000)));
}

describe("layout", () => {
  test("a column stays where it is when a step adds another", () => {
    const [first, second] = laidOut([written], [written, column("sorted", item("a"), item("b"))]);
    expect(second.columns[0]).toEqual(first.columns[0]);
    expect(second.width).toBeLessThanOrEqual(1000);
  });

  test("wires join items with one id, and those that merged", () => {
    const [{ wires }] = laidOut([written, column("set", item("a", { from: ["c", "absent"] }), item("b"))]);
    expect(wires.map(({ key }) => key)).toEqual(["written/a set/a", "written/c set/a", "written/b set/b"]);
  });

  test("a container holds its children, however deep", () => {
    const nested = (depth) => item(`d${depth}`, depth < 30 ? { children: [nested(depth + 1)] } : {});
    const { boxes } = laidOut([column("deep", nested(0))])[0].columns[0];
    const [outer, inner] = [boxes[0], boxes.at(-1)];
    expect(inner.y + inner.height).toBeLessThan(outer.y + outer.height);
    expect(inner.lines).toEqual(['"d30"']);
  });

  test("a phone shows two columns at once", () => {
    const frame = { columns: ["w", "x", "y", "z"].map((key) => column(key, item("a".repeat(2000)))) };
    const { columns } = layOut(frame, gridFor([frame], 358));
    expect(columns[1].x + columns[1].width).toBeLessThanOrEqual(358);
    expect(columns[0].boxes[0]).toMatchObject({ cut: true, lines: { length: 6 } });
  });

  test("text breaks between fields, and says when it is cut", () => {
    expect(wrap("{ from_port = 22, to_port = 22 }", 26, 4).lines).toEqual(["{ from_port = 22, ", "to_port = 22 }"]);
    expect(wrap("x".repeat(50), 10, 2)).toEqual({ lines: ["xxxxxxxxxx", "xxxxxxxxx…"], cut: true });
  });
});

describe("motion", () => {
  const merged = column("set", item("set", { children: [item("b"), item("a", { from: ["c"] })] }));
  const [one, two, three] = laidOut(
    [written],
    [written, merged],
    [written, column("set", item("a", { from: ["c"] }), item("b"))],
  );
  const ghostsOf = ({ ghosts }) => ghosts.map(({ box, into }) => `${box.key} to ${into?.key}`);

  test("items set off from the column before, and nest", () => {
    const { starts } = motionBetween(one, two);
    expect(starts.get("set/a").key).toBe("written/a");
    expect(starts.has("set/set")).toBe(false);
  });

  test("an item merges once", () => {
    expect(ghostsOf(motionBetween(one, two))).toEqual(["written/c to set/a"]);
    expect(ghostsOf(motionBetween(two, three))).toEqual(["set/set to undefined"]);
  });

  test("going back, items return to where they came from", () => {
    expect(ghostsOf(motionBetween(three, one))).toEqual(["set/a to written/a", "set/b to written/b"]);
  });
});

test("a caption's values take their colours, and its plain words do not", () => {
  const frame = { columns: [column("written", item("1.1"), { id: "n", text: "first", element: "n" })] };
  expect(captionParts({ caption: 'So "1.1" comes first.', frame })).toEqual([
    { text: "So " },
    { text: '"1.1"', element: "1.1" },
    { text: " comes first." },
  ]);
});

test("a caption that quotes a very long value is shown whole", () => {
  const name = "a".repeat(40_000);
  const caption = `So "${name}" comes first.`;
  expect(captionParts({ caption, frame: { columns: [column("written", item(name))] } })).toEqual([{ text: caption }]);
});

test("three wide columns fit the width of a docs page", () => {
  const frame = {
    columns: ["a", "b", "c"].map((key) => ({ key, title: key, items: [{ id: key, text: "x".repeat(40) }] })),
  };
  expect(layOut(frame, gridFor([frame], 668)).width).toBeLessThanOrEqual(668);
});

test("a word that fits a line is not broken", () => {
  expect(wrap("a = (sensitive value)", 12, 6).lines).toEqual(["a = ", "(sensitive ", "value)"]);
});
