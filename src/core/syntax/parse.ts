import { error, parsedOnce, type Diagnostic, type Files } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { jsonBody } from "./json/body.ts";
import { parseJsonValue } from "./json/value.ts";
import { parseAsSaved } from "./line-ends.ts";
import { NEWEST_GRAMMAR, type Grammar } from "./native/cursor.ts";
import { parseNativeExpression, parseNativeFile, parseNativeTemplate } from "./native/parse.ts";
import type { Body, Expression, Parsed, StringLiteral } from "./tree.ts";

function grammarOf(release: Release | undefined): Grammar {
  if (!release) return NEWEST_GRAMMAR;
  return {
    namespaces: release.does("functionNamespaces"),
    pointsAtOpenBracket: release.does("unclosedBracketErrors"),
  };
}

/**
 * A configuration or tfvars file; JSON if its name ends in `.json`. Like the other parsers it always returns a tree,
 * and throws only `LimitExceeded`. Without a release, it reads as the newest does.
 */
export function parseFile(file: string, text: string, release?: Release): Parsed<Body> {
  return forRelease(text, release, (grammar) => parseWith(grammar, file, text));
}

/** The same for one of a scenario's files, which is parsed once however often it is asked for. */
export function parseFileIn(files: Files, file: string, release: Release): Parsed<Body> {
  return forRelease(files.get(file)!, release, (grammar) =>
    parsedOnce(files, file, JSON.stringify(grammar), () =>
      parseAsSaved(files, file, (text) => parseWith(grammar, file, text)),
    ),
  );
}

/**
 * A file without mistakes or provider functions parses alike in every release. The release is then not consulted, so
 * comparisons do not list its grammar as a difference.
 */
function forRelease(
  text: string,
  release: Release | undefined,
  parse: (grammar: Grammar) => Parsed<Body>,
): Parsed<Body> {
  const newest = parse(NEWEST_GRAMMAR);
  return release && (newest.diagnostics.length > 0 || text.includes("provider::")) ? parse(grammarOf(release)) : newest;
}

function parseWith(grammar: Grammar, file: string, text: string): Parsed<Body> {
  return file.endsWith(".json") ? parseJsonFile(file, text, grammar) : parseNativeFile({ file, text }, grammar);
}

/** A lone expression, as typed into a console or given for a variable. */
export function parseExpression(file: string, text: string, release?: Release): Parsed<Expression> {
  return parseNativeExpression({ file, text }, text.includes("::") ? grammarOf(release) : NEWEST_GRAMMAR);
}

/** A whole text as a template, as `templatefile` reads it. */
export function parseTemplate(file: string, text: string): Parsed<Expression> {
  return parseNativeTemplate({ file, text }, NEWEST_GRAMMAR);
}

function parseJsonFile(file: string, text: string, grammar: Grammar): Parsed<Body> {
  const parsed = parseJsonValue(file, text, (literal) => readTemplate(literal, grammar));
  const diagnostics: Diagnostic[] = [...parsed.diagnostics];
  const { kind, range } = parsed.tree;
  const isBody = kind === "object" || kind === "tuple";
  if (!isBody) diagnostics.push(error("Root value must be object", "The file must hold one sound JSON object.", range));
  return { tree: jsonBody(isBody ? parsed.tree : { kind: "null", range }, diagnostics), diagnostics };
}

/** Only some places read a JSON string as a template, so its mistakes wait until it is evaluated. */
function readTemplate(literal: StringLiteral, grammar: Grammar): Expression {
  const { value: text, range } = literal;
  if (!/[$%]\{/.test(text)) return literal;
  const { tree, diagnostics } = parseNativeTemplate({ file: range.file, text, offset: range.start + 1 }, grammar);
  return diagnostics.length > 0 ? { kind: "invalid", diagnostics, range } : tree;
}
