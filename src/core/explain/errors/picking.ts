import type { Range } from "../../base/index.ts";
import type { Fix } from "../finding.ts";
import { around } from "./rewrites.ts";
import type { Scene } from "./scene.ts";

/** Ways to get from all the instances of something, or from a list, to one of them or to an attribute of each. */
export function pickingFixes(
  scene: Scene,
  range: Range,
  by: "count" | "for_each" | "list" | "set",
  size?: "one" | "at most one",
  end: number = range.end,
): (Fix | false | undefined)[] {
  const { source } = scene.trace;
  const { address } = scene.argument;
  const inModule = source.variable(address) ? source.call(scene.trace.place(address).prefix.slice(0, -1)) : undefined;
  const isRepeating = /^(count|for_each)$/.test(String(scene.argument.path[0]));
  const reader = isRepeating ? undefined : (source.resource(address) ?? source.call(address) ?? inModule);
  const pick = (key: string): Fix | undefined => around(scene, `Pick one with [${key}]`, range, "", `[${key}]`);
  if (by === "for_each")
    return [
      reader?.forEach && pick("each.key"),
      around(scene, "Take it from all of them with values()", range, "values(", ")[*]"),
    ];
  const only = scene.code(range) !== undefined && {
    title: "Take the only one, or null, with one()",
    edits: [
      { range: { ...range, end: range.start }, text: "one(" },
      { range: { ...range, start: range.end }, text: end === range.end ? "[*])" : "[*]" },
      ...(end === range.end ? [] : [{ range: { ...range, start: end, end }, text: ")" }]),
    ],
  };
  if (size) return [size === "at most one" && only, by !== "set" && pick("0")];
  return [
    by === "count" && reader?.count && pick("count.index"),
    around(scene, "Take it from all of them with [*]", range, "", "[*]"),
  ];
}

/** What the text of a `count` says of its size. */
export function countsAtMostOne(scene: Scene, count: Range): "one" | "at most one" | undefined {
  const text = scene.trace.source.text(count);
  return text.trim() === "1" ? "one" : /\?\s*(1\s*:\s*0|0\s*:\s*1)\s*$/.test(text) ? "at most one" : undefined;
}
