import type { Path, PathStep } from "../../base/index.ts";
import { unknownValue, type Value } from "../../values/index.ts";
import type { Tolerated } from "../plan.ts";
import { ADDRESS } from "./address.ts";
import { readGoValue } from "./go-syntax.ts";
import { withoutStrings } from "./line.ts";
import { NOTHING, unquoted } from "./printed.ts";

// The ways in which a provider's answer can differ from what Terraform expected, as internal/plans/objchange words
// them. Errors and the warnings in a log use the same words, and so does the simulator.

export type Mismatch =
  /** One value where another was promised. Either may be null, and the second unknown. */
  | { readonly form: "value"; readonly expected: Value; readonly actual: Value }
  /** The planned value is not the configured one. Without `configured`, the attribute is neither set nor computed. */
  | { readonly form: "unconfigured"; readonly planned: Value; readonly configured?: Value }
  /** The plan has a block or a secret otherwise than the configuration has, and neither is printed. */
  | { readonly form: "off-configuration" }
  /** The planned set has no known size, where the configured one has. */
  | { readonly form: "size-unknown" }
  /** A block, or with an empty path the object itself. */
  | { readonly form: "absent" | "present" }
  | { readonly form: "vanished" | "appeared"; readonly key: PathStep }
  | { readonly form: "size"; readonly expected: number; readonly actual: number; readonly blocks: boolean }
  /** An element of a set has no match on the other side. `side` is where it stands. */
  | { readonly form: "unmatched"; readonly side: "planned" | "actual"; readonly element?: Value }
  | { readonly form: "action"; readonly expected: string; readonly actual: string }
  | { readonly form: "sensitive" | "still-unknown" | "type" | "unreadable" };

/** `.rule[0].tags["a"]: was …`, as the path and what follows it. */
export function readPath(text: string): { path: Path; rest: string } {
  const step = /\.([\w-]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|\[[^\]]*\]/y;
  const path: PathStep[] = [];
  let end = 0;
  for (let found; (found = step.exec(text)); end = step.lastIndex) {
    const [, name, index, key] = found;
    path.push(name ?? (key ? unquoted(key) : Number(index ?? 0)));
  }
  return { path, rest: text.slice(end).replace(/^[:.]? */, "") };
}

export function readMismatch(problem: string): Mismatch {
  const words = withoutStrings(problem);
  const valueAfter = (lead: RegExp): Value | undefined => {
    const found = lead.exec(words);
    return found ? readGoValue(problem.slice(found.index + found[0].length)) : undefined;
  };
  const action = /planned action from (\w+) to (\w+)/.exec(words);
  if (action) return { form: "action", expected: action[1]!, actual: action[2]! };
  if (words.includes("count in plan (cty.UnknownVal")) return { form: "size-unknown" };
  if (/config wants|count in config|sensitive planned value|planned value for a non-computed/.test(words))
    return { form: "off-configuration" };
  const presence = /was (?:present|absent), but now (present|absent)/.exec(words)?.[1];
  if (presence) return { form: presence === "absent" ? "absent" : "present" };
  const size = /(block )?(?:count|length) changed from (\d+) to (\d+)/.exec(words);
  if (size)
    return { form: "size", expected: Number(size[2]), actual: Number(size[3]), blocks: words.includes("block") };
  const [, key, fate] = /(?:element|key) (\d+|".*") has (vanished|appeared)/.exec(problem) ?? [];
  if (key)
    return { form: fate === "vanished" ? fate : "appeared", key: key.startsWith('"') ? unquoted(key) : Number(key) };
  const side = /^(planned|actual) set element/.exec(words)?.[1];
  if (side)
    return { form: "unmatched", side: side === "planned" ? side : "actual", element: valueAfter(/set element /) };
  if (words.includes("sensitive")) return { form: "sensitive" };
  if (words.includes("still unknown")) return { form: "still-unknown" };
  if (words.includes("wrong final value type")) return { form: "type" };
  const planned = valueAfter(/^planned value /);
  const configured = valueAfter(/match config value /);
  // Where the sentence is cut off, it does not show that the attribute is unset.
  if (planned)
    return configured || words.includes("non-computed")
      ? { form: "unconfigured", planned, configured }
      : { form: "off-configuration" };
  if (words.includes("was known, but now unknown")) return { form: "value", expected: NOTHING, actual: unknownValue() };
  const [expected, actual] = [valueAfter(/^was /), valueAfter(/, but now /)];
  return expected && actual ? { form: "value", expected, actual } : { form: "unreadable" };
}

const WARNING = new RegExp(
  String.raw`Provider "(?<provider>[^ ]+)" produced an (?<what>unexpected new value|invalid plan) for (?<address>${ADDRESS}), but we are tolerating`,
  "u",
);
const MOST_LINES = 200;

/** The problems that a log lists where Terraform lets a provider on the legacy SDK pass. The lines may be wrapped. */
export function readTolerated(lines: readonly string[]): Tolerated[] {
  return lines.flatMap((line, at) => {
    if (!line.includes('Provider "')) return [];
    const { provider = "", what, address } = WARNING.exec(lines.slice(at, at + 4).join(" "))?.groups ?? {};
    if (!address) return [];
    return listedProblems(lines, at + 1).map((problem): Tolerated => {
      const { path, rest } = readPath(problem);
      const mismatch = readMismatch(rest);
      const { expected, actual } = mismatch.form === "value" ? mismatch : { expected: NOTHING, actual: NOTHING };
      const source = provider.replaceAll(/^provider\[|[\\"\]]|registry\.\w+\.\w+\//g, "");
      return {
        address,
        provider: source,
        check: what === "invalid plan" ? "plan" : "result",
        path,
        problem,
        expected,
        actual,
      };
    });
  });
}

function listedProblems(lines: readonly string[], start: number): string[] {
  const problems: string[] = [];
  for (let at = start; at < Math.min(lines.length, start + MOST_LINES); at++) {
    const line = lines[at]!;
    const item = /^\s*- (\..*)/.exec(line)?.[1];
    if (item) problems.push(item);
    else if (
      /\[(?:WARN|INFO|DEBUG|TRACE|ERROR)\]|^```/.test(line) ||
      (problems.length > 0 ? line === "" : at > start + 6)
    )
      break;
    else if (problems.length > 0) problems.push(`${problems.pop()} ${line.trim()}`);
  }
  return problems;
}
