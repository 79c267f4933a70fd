import { error, parsedOnce, textAt, warning, type Budget, type Diagnostic, type Files } from "../../../base/index.ts";
import { NotSimulated } from "./datum.ts";
import { Evaluator } from "./evaluate.ts";
import type { Host } from "./library.ts";
import { Scope } from "./scope.ts";
import { namesIn, type Program, type Statement } from "./tree.ts";

const ENTRY_FILES = ["index.ts", "index.js", "__main__.py"];

export type ProgramReader = (files: Files) => Program;

/** Loads the parser of the program's language alone. */
export async function loadReader(paths: readonly string[]): Promise<ProgramReader> {
  const file = ENTRY_FILES.find((name) => paths.includes(name)) ?? ENTRY_FILES[0]!;
  const read = file.endsWith(".py")
    ? (await import("./python.ts")).readPython
    : (await import("./typescript.ts")).readTypeScript;
  return (files) => parsedOnce(files, file, "program", () => read(file, files.get(file) ?? ""));
}

export function syntaxErrors({ language, syntaxErrors: [first] }: Program): Diagnostic[] {
  return first
    ? [error("Invalid syntax", `This is not valid ${language === "python" ? "Python" : "TypeScript"}.`, first)]
    : [];
}

/** A statement that cannot be simulated is left out, and so is whatever needs it; the others go on. Each gets a warning. */
export function runProgram(program: Program, files: Files, host: Host, budget: Budget): Diagnostic[] {
  const evaluator = new Evaluator(program.language, host, budget);
  const scope = new Scope();
  const leftOut = new Map<number, Diagnostic>();
  for (const statement of program.statements) {
    try {
      evaluator.run([statement], scope);
    } catch (problem) {
      if (!(problem instanceof NotSimulated)) throw problem;
      const { end } = statement.range;
      const detail = `${problem.message} The preview goes on without this statement.`;
      // An exported constant is two statements, which end at one place.
      if (!leftOut.has(end)) leftOut.set(end, warning("Not simulated", detail, problem.range));
      for (const name of spoiledBy(statement, files, scope)) scope.declare(name, undefined);
    }
  }
  return [...leftOut.values()];
}

const MAY_CHANGE = /^\s*(?:[-+*/|&?]*=(?![=>])|\+\+|--|(?:\.\w+|\[[^\]]*\])+\s*(?:\(|[-+*/|&?]*=(?![=>])))/;

/** What the statement would have declared, and the data that its text assigns to or calls a method of. */
function spoiledBy(statement: Statement, files: Files, scope: Scope): string[] {
  const text = textAt(files, statement.range);
  const changed = [...text.matchAll(/(?<![.\w$])[A-Za-z_$][\w$]*/g)].filter(({ 0: name, index }) => {
    const kind = scope.own(name)?.kind;
    const isData = kind === "list" || kind === "record" || kind === "primitive";
    const isKeyword = /[(,]\s*$/.test(text.slice(Math.max(0, index - 80), index)) && text[index + name.length] === "=";
    return isData && !isKeyword && MAY_CHANGE.test(text.slice(index + name.length, index + name.length + 200));
  });
  return [...(statement.kind === "declare" ? namesIn(statement.pattern) : []), ...changed.map(([name]) => name)];
}
