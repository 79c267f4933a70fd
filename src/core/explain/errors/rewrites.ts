import type { Range } from "../../base/index.ts";
import type { Expression } from "../../syntax/index.ts";
import {
  isPrimitiveType,
  isRecord,
  isSequence,
  partsOf,
  partTypes,
  type Type,
  type Value,
} from "../../values/index.ts";
import type { Fix } from "../finding.ts";
import { callOn, fix, insertion } from "../rules/edits.ts";
import { keyText } from "../stepper/reductions.ts";
import type { Scene } from "./scene.ts";
import type { Operand } from "./search.ts";

export function isListType({ kind }: Type): boolean {
  return kind === "list" || kind === "set" || kind === "tuple";
}

export function isMapType({ kind }: Type): boolean {
  return kind === "map" || kind === "object";
}

/** Whether it has elements or an element type, and all of them pass the test. */
export function allParts(type: Type, test: (part: Type) => boolean): boolean {
  const parts = partTypes(type);
  return parts.length > 0 && parts.every(test);
}

export function hasAttribute(type: Type, name: string): boolean {
  return type.kind === "object" && type.attributes.has(name);
}

/** Puts text before and after an expression, and leaves its own text alone. */
export function around(scene: Scene, title: string, range: Range, before: string, after: string): Fix | undefined {
  const edits = [insertion(range, range.start, before), insertion(range, range.end, after)].filter(({ text }) => text);
  return scene.code(range) === undefined ? undefined : fix(title, ...edits);
}

export function wrapIn(scene: Scene, title: string, range: Range, name: string): Fix | undefined {
  return scene.code(range) === undefined ? undefined : fix(title, ...callOn(range, name));
}

export function rewrite(scene: Scene, title: string, range: Range, text: string): Fix | undefined {
  return scene.code(range) === undefined ? undefined : fix(title, { range, text });
}

/** Adds `.id` or the like, with parentheses where the expression needs them. */
export function suffixed(scene: Scene, title: string, { kind, range }: Expression, suffix: string): Fix | undefined {
  const loose = kind === "conditional" || kind === "binary" || kind === "unary";
  return around(scene, title, range, loose ? "(" : "", `${loose ? ")" : ""}${suffix}`);
}

/** Replaces a name where it last stands within the range, be it `.name`, `["name"]` or a key. */
export function renamed(
  scene: Scene,
  range: Range,
  name: string,
  meant: string,
  title = `Write ${meant}`,
): Fix | undefined {
  const at = scene.code(range)?.lastIndexOf(name) ?? -1;
  return at === -1 || !/^[\w .:/@-]+$/.test(meant)
    ? undefined
    : rewrite(scene, title, { ...range, start: range.start + at, end: range.start + at + name.length }, meant);
}

/** The attributes of an object that an argument of this name may ask for: `arn` for `role_arn`, and otherwise the usual ones. */
export function attributesFor(taker: string, type: Type): string[] {
  const has = (name: string): boolean => {
    const attribute = type.kind === "object" ? type.attributes.get(name) : undefined;
    return !!attribute && (isPrimitiveType(attribute) || attribute.kind === "dynamic");
  };
  const words = taker.replace(/s$/, "").split(/[._]/);
  const named = [
    ...words.map((_, index) => words.slice(index).join("_")),
    ...(/policy|document/.test(taker) ? ["json"] : []),
  ].find(has);
  return named ? [named] : ["id", "arn", "name"].filter(has);
}

/** Two attributes whose values together tell a list's objects apart, where no one does. */
export function distinguishingPair(value: Value): readonly [string, string] | undefined {
  const items = [...partsOf(value)].filter(isRecord);
  const keyOf = (item: (typeof items)[number], name: string): string | undefined =>
    item.entries.get(name)?.marks?.includes("sensitive") ? undefined : keyText(item.entries.get(name));
  const names = [...(items[0]?.entries.keys() ?? [])]
    .filter((name) => /^[A-Za-z_][\w-]*$/.test(name) && items.every((item) => keyOf(item, name) !== undefined))
    .slice(0, 8);
  const pairs = names.flatMap((first, index) => names.slice(index + 1).map((second) => [first, second] as const));
  return pairs.find(
    (pair) => new Set(items.map((item) => pair.map((name) => keyOf(item, name)).join("/"))).size === items.length,
  );
}

/** The attribute whose values tell a list's objects apart, for use as a key. */
export function distinguishing(value: Value, except?: string): string | undefined {
  const items = [...partsOf(value)];
  const type = partTypes(value.type)[0];
  const names =
    type?.kind === "object"
      ? [...type.attributes.keys()]
      : items[0] && isRecord(items[0])
        ? [...items[0].entries.keys()]
        : [];
  const rank = (name: string): number =>
    name === "name" ? 0 : /(^|_)(key|id|identifier|login|email|slug)$|name$/.test(name) ? 1 : 2;
  return names
    .filter((name) => name !== except && /^[A-Za-z_][\w-]*$/.test(name))
    .toSorted((a, b) => rank(a) - rank(b))
    .find((name) => {
      if (!isSequence(value) && !isRecord(value)) return rank(name) < 2;
      const keys = items.map((item) =>
        isRecord(item) && !item.entries.get(name)?.marks?.includes("sensitive")
          ? keyText(item.entries.get(name))
          : undefined,
      );
      return !keys.includes(undefined) && new Set(keys).size === items.length;
    });
}

/** Flattens a list of lists where it is made by a `for`, or else where it is used. */
export function flattening(scene: Scene, { trail }: Operand, used: Range): Fix | undefined {
  const made = trail.hops
    .map(({ whole }) => whole)
    .findLast(
      ({ expression, value }) =>
        expression.kind === "for" && isListType(value.type) && partTypes(value.type).some(isListType),
    );
  return wrapIn(scene, "Flatten it with flatten()", made?.expression.range ?? used, "flatten");
}

/** Corrects a key where an object is written. */
export function misspeltKeyFix(scene: Scene, { trail }: Operand, written: string, meant: string): Fix | undefined {
  const { expression } = (trail.hops[0]?.end ?? trail.end).reduction;
  const key =
    expression.kind === "object"
      ? expression.items.find((item) => item.key.kind === "string" && item.key.value === written)?.key
      : undefined;
  return key && renamed(scene, key.range, written, meant, `Write ${meant} in ${scene.trace.source.place(key.range)}`);
}

/** The string literal that an operand comes down to. */
export function literalBehind({ trail, value }: Operand): Range | undefined {
  const { expression } = (trail.hops[0]?.end ?? trail.end).reduction;
  return expression.kind === "string" && expression.value.toLowerCase() === keyText(value)?.toLowerCase()
    ? expression.range
    : undefined;
}
