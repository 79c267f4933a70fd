import type { Range } from "../../base/index.ts";
import type { Expression } from "../../syntax/index.ts";
import type { Edit, Fix } from "../finding.ts";
import type { Source } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";

export function fix(title: string, ...edits: Edit[]): Fix {
  return { title, edits };
}

export function insertion({ file }: Range, offset: number, text: string): Edit {
  return { range: { file, start: offset, end: offset }, text };
}

/** Makes an expression the first argument of a call, and leaves its own text alone. */
export function callOn(range: Range, name: string): Edit[] {
  return [insertion(range, range.start, `${name}(`), insertion(range, range.end, ")")];
}

/** An expression's text, fit to stand before an index or as an operand. */
export function operand(source: Source, expression: Expression): string {
  const text = source.text(expression.range);
  return ["conditional", "binary", "unary", "splat"].includes(expression.kind) ? `(${text})` : text;
}

/** Takes out `toset( )`, or whichever call of one argument is at the range. */
export function dropCall({ source }: Trace, range: Range): Fix[] {
  const call = source.expression(range);
  if (call?.kind !== "call" || call.args.length !== 1) return [];
  return [fix(`Drop ${call.name}()`, { range, text: source.text(call.args[0]!.range) })];
}

/** Rewrites the first match in the type constraint of the variable at this address. */
export function retype(trace: Trace, address: string, pattern: RegExp, text: string): Fix[] {
  const { local } = trace.place(address);
  const range = trace.source.variable(address)?.typeRange;
  const written = trace.source.text(range);
  if (!range || !pattern.test(written)) return [];
  const type = written.replace(pattern, text);
  return [fix(type.length < 30 ? `Declare ${local} as ${type}` : `Change the type of ${local}`, { range, text: type })];
}

/** The range of `name = [ ]` around its entries, with its whole lines if nothing else stands on them. */
export function wholeArgument({ history }: Trace, name: string, entries: Range): Range | undefined {
  const { file } = entries;
  const text = history.files.get(file) ?? "";
  const [start, end] = [text.lastIndexOf(name, entries.start - 1), text.indexOf("]", entries.end) + 1];
  if (start === -1 || end === 0) return undefined;
  const [lineStart, lineEnd] = [text.lastIndexOf("\n", start) + 1, text.indexOf("\n", end) + 1];
  const alone = lineEnd > 0 && (text.slice(lineStart, start) + text.slice(end, lineEnd)).trim() === "";
  return alone ? { file, start: lineStart, end: lineEnd } : { file, start, end };
}
