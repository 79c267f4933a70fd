import type { DifferenceNode } from "../causes/node.ts";
import type { Fix } from "../finding.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Trace } from "../read/trace.ts";
import { fix, insertion } from "./edits.ts";

/** Puts the argument of a difference in its resource's `ignore_changes`. */
export function ignoreChanges({ change, difference }: DifferenceNode, { trace }: Inquiry): Fix[] {
  const [name, key] = difference.path;
  const tag = typeof key === "string" && /^tags(?:_all)?$/.test(String(name));
  return trace ? ignoreFixes(trace, change.address, tag ? `tags[${JSON.stringify(key)}]` : String(name)) : [];
}

export function ignoreFixes({ source, terraform011 }: Trace, address: string, entry: string): Fix[] {
  const { blockRange: range, lifecycle } = source.resource(address) ?? {};
  if (!range || !lifecycle || range.file.endsWith(".json") || lifecycle.ignoreChanges === "all" || terraform011)
    return [];
  const title = `Ignore changes to ${entry}`;
  const last = lifecycle.ignoreChanges.at(-1)?.traversal.range;
  if (last) return [fix(title, insertion(last, last.end, `, ${entry}`))];
  const text = source.text(range);
  const opening = /^[ \t]*lifecycle\s*\{[ \t]*$/m.exec(text);
  const line = `    ignore_changes = [${entry}]`;
  return opening
    ? [fix(title, insertion(range, range.start + opening.index + opening[0].length, `\n${line}`))]
    : [fix(title, insertion(range, range.end - 1, `\n  lifecycle {\n${line}\n  }\n`))];
}
