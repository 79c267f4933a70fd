import { checkLimit } from "../../base/index.ts";
import {
  boolValue,
  DYNAMIC,
  mapValue,
  numberValue,
  objectValue,
  parseNumber,
  stringValue,
  unknownValue,
  type Value,
} from "../../values/index.ts";
import { NOTHING, printedSequence, unquoted } from "./printed.ts";

// Values as go-cty's GoString prints them in errors and logs: `cty.ListVal([]cty.Value{cty.StringVal("a")})`.

const TOKEN = /"(?:[^"\\]|\\.)*"?|[\w.+-]+|\S/g;

/** The value that a text begins with. Of one that is cut short, what is there. Undefined if it is no such value. */
export function readGoValue(text: string): Value | undefined {
  const tokens = text.match(TOKEN) ?? [];
  let at = 0;

  /** Passes the closing parenthesis of the call that is open. */
  const close = (): void => {
    for (let depth = 1; depth > 0 && at < tokens.length; at++)
      depth += tokens[at] === "(" ? 1 : tokens[at] === ")" ? -1 : 0;
  };

  const parts = (depth: number): [key: string, value: Value][] => {
    const found: [string, Value][] = [];
    while (at < tokens.length && tokens[at++] !== "{");
    while (at < tokens.length && tokens[at] !== "}") {
      const key = tokens[at + 1] === ":" ? unquoted(tokens[(at += 2) - 2]!) : "";
      const part = value(depth + 1);
      if (!part) break;
      found.push([key, part]);
      if (tokens[at] === ",") at++;
    }
    return found;
  };

  const called = (name: string, depth: number): Value | undefined => {
    if (name === "NullVal") return NOTHING;
    if (name === "UnknownVal") return unknownValue();
    if (name === "StringVal") return stringValue(unquoted(tokens[at] ?? ""));
    if (name.includes("Number")) {
      const number = parseNumber(unquoted(tokens[at] ?? "").slice(0, 200));
      return number === undefined ? undefined : numberValue(number);
    }
    const kind = /^(List|Set|Tuple|Map|Object)Val(?:Empty)?$/.exec(name)?.[1];
    if (!kind) return undefined;
    const entries = name.endsWith("Empty") ? [] : parts(depth);
    if (kind === "Map" || kind === "Object") return kind === "Map" ? mapValue(entries, DYNAMIC) : objectValue(entries);
    return printedSequence(
      kind === "Set" ? "set" : "list",
      entries.map(([, part]) => part),
    );
  };

  const value = (depth: number): Value | undefined => {
    checkLimit("nesting", depth);
    const name = (tokens[at++] ?? "").replace(/^cty\.|\.$/g, "");
    if (tokens[at] !== "(") return CONSTANTS.get(name);
    at++;
    let found = called(name, depth);
    close();
    // Marks and refinements are printed as calls on the value.
    while (/^\.\w/.test(tokens[at] ?? "") && tokens[at + 1] === "(") {
      if (found && tokens[at]!.includes("Mark")) found = { ...found, marks: ["sensitive"] };
      at += 2;
      close();
    }
    return found;
  };

  return value(0);
}

const CONSTANTS = new Map<string, Value>([
  ["null", NOTHING],
  ["True", boolValue(true)],
  ["False", boolValue(false)],
  ["DynamicVal", unknownValue()],
  ["EmptyObjectVal", objectValue([])],
  ["EmptyTupleVal", printedSequence("list", [])],
]);
