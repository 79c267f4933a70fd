import { error, type Diagnostic, type Range } from "../../base/index.ts";
import { jsonBody } from "../json/body.ts";
import { parseJsonValue } from "../json/value.ts";
import type { Body, Expression, Parsed, Unquoted } from "../tree.ts";
import { parseInterpolations } from "./interpolation.ts";
import { Mistake } from "./mistake.ts";
import { StructureParser } from "./structure.ts";

/**
 * A file for Terraform 0.11 or earlier, in HCL 1 or JSON. A mistake in its structure leaves an empty body. A mistake
 * inside a string leaves an invalid expression, since not every string is interpolated.
 */
export function parseHcl1File(file: string, text: string): Parsed<Body> {
  const diagnostics: Diagnostic[] = [];
  const range = { file, start: 0, end: 0 };
  const empty: Body = { attributes: [], blocks: [], range, missingRange: range };
  if (text.trimStart().startsWith("{")) return parseJson(file, text, empty);
  const tree = caught(file, diagnostics, () => new StructureParser(file, text, readString).body());
  return { tree: tree ?? empty, diagnostics };
}

/** What would stand inside `${ }`, as typed into a console. */
export function parseHilExpression(file: string, source: string): Expression {
  const text = `\${${source}}`;
  const offsets = Array.from({ length: text.length + 1 }, (_, at) => Math.min(Math.max(at - 2, 0), source.length));
  return readString({ text, offsets }, { file, start: 0, end: source.length });
}

function parseJson(file: string, text: string, empty: Body): Parsed<Body> {
  const { tree, diagnostics } = parseJsonValue(file, text, ({ value, range }) => {
    const offsets = Array.from({ length: value.length + 1 }, (_, at) => range.start + 1 + at);
    return readString({ text: value, offsets }, range);
  });
  return { tree: diagnostics.length > 0 ? empty : jsonBody(tree, []), diagnostics: diagnostics.slice(0, 1) };
}

function readString(unquoted: Unquoted, range: Range): Expression {
  const diagnostics: Diagnostic[] = [];
  const expression = caught(range.file, diagnostics, () => parseInterpolations(unquoted, range));
  return expression ?? { kind: "invalid", diagnostics, range, unquoted };
}

function caught<Tree>(file: string, diagnostics: Diagnostic[], parse: () => Tree): Tree | undefined {
  try {
    return parse();
  } catch (thrown) {
    if (!(thrown instanceof Mistake)) throw thrown;
    diagnostics.push(error(thrown.message, thrown.detail, { file, start: thrown.offset, end: thrown.offset }));
    return undefined;
  }
}
