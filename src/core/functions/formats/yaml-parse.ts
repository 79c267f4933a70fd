import { Composer, Lexer, Parser, type CST, type Document } from "yaml";
import { checkLimit, positionAt } from "../../base/index.ts";
import { refuse } from "../builtin.ts";

/** The library's stages one by one, since its `parse` knows no limit on depth and words every error at length. */
export function parseYaml(text: string): Document {
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, logLevel: "silent" });
  const [document, another] = composer.compose(tokensOf(text));
  const [problem] = (document ?? composer.streamInfo()).errors;
  if (problem) refuse(`line ${positionAt(text, problem.pos[0]).line} is not valid YAML`);
  if (another) refuse("the text holds more than one YAML document");
  return document ?? refuse("the text holds no YAML document");
}

/** Ends at the first error outside a document. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    // The document and a scalar stand on the stack too.
    checkLimit("nesting", parser.stack.length - 2);
  }
  yield* parser.end();
}
