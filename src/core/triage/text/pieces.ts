import { FENCE, withoutPlans } from "../../plans/text/index.ts";
import { endOfBlock, endOfBrackets, readHeader, type Header } from "./blocks.ts";

/** A stretch of a post that is code of some kind. */
export interface Piece {
  readonly kind: "block" | "assignment" | "json" | "lock" | "program";
  readonly lines: readonly string[];
  /** For a block. */
  readonly header?: Header;
  /** The file that the post says it is in. */
  readonly path?: string;
  /** The post ends with its last line, which may be only a part of what was written. */
  readonly isLast: boolean;
  /** Pieces with one number were shown together: in one fence, or with no prose between them. */
  readonly group: number;
}

const PATH =
  /(?<![\w./@-])(?:\.{1,2}\/|\/|~\/)*(?:[\w.-]+[/\\])*[\w.-]*\.(?:tf\.json|tfvars\.json|tfvars|tfstate|tofu|tf|hcl)(?![\w-]|\.\w)/g;
const ASSIGNMENT = /^\s*[\w-]+\s*=\s*\S/;
const PROGRAM_START =
  /^\s*(?:import\b.*\bpulumi|from pulumi|const .* = require\(.@pulumi|(?:(?:export )?(?:const|let|var) \w+ = )?new aws\.\w+\.\w+\(|\w+ = aws\.\w+\.[A-Z]\w+\()/;
const STATEMENT =
  /^(?:\s*$|\s*(?:\/\/|# )|\s*(?:import|from|export|const|let|var|new)\s.*[;={("']|import \w|from \w+ import|\s*[\w.]+(?: =|\()|for .*[:{]$|def )/;
/** `terraform show` prints state as if it were configuration, and a plan prints moved resources without a sign. */
const PRINTED_ADDRESS = /^\s*# (?:[^\s.]+\.\S+:(?: \(tainted\))?$|\S+ (?:has|will) |\((?:moved|imported) )/;

/** The file that a line names as a heading for what follows. Errors and sentences about several files name none. */
function pathNamedBy(line: string): string | undefined {
  if (line.length > 200 || /\bon \S+ line \d|https?:|\.tf:\d/.test(line)) return undefined;
  const paths = line.match(PATH) ?? [];
  return paths.length === 1 ? paths[0].replaceAll("\\", "/") : undefined;
}

/** Finds the code in a post, fenced or not. Plan output and errors are read elsewhere. */
export function findPieces(post: readonly string[]): Piece[] {
  const pieces: Piece[] = [];
  const lines = withoutPlans(post);
  const written = post.findLastIndex(Boolean) + 1;
  let path: string | undefined;
  let group = 0;
  let fenced = false;
  /** Code has followed the heading that named `path`. */
  let used = false;
  let comments: string[] = [];
  for (let at = 0; at < lines.length;) {
    const line = lines[at]!;
    const found = pieceAt(lines, at, fenced);
    if (found) {
      const { kind, header, end } = found;
      const own = lines.slice(at, end);
      if (kind)
        pieces.push({
          kind,
          header,
          lines: kind === "block" ? [...comments, ...own] : own,
          path,
          group,
          isLast: end >= written,
        });
      [at, used, comments] = [end, true, []];
      continue;
    }
    at++;
    const fence = FENCE.exec(line);
    const named = pathNamedBy(line);
    const isComment = /^\s*(?:#(?!#+ )|\/\/)/.test(line);
    comments = isComment && !named ? [...comments.slice(-20), line] : [];
    if (fence) fenced = !fenced;
    if (!named && !fence && (isComment || !/\p{L}/u.test(line))) continue;
    group++;
    // A name holds until prose or a fence follows the code that it headed.
    if (named) [path, used] = [named, false];
    else if (used) path = undefined;
  }
  return pieces;
}

/** Without a kind, the lines are to be passed over. */
function pieceAt(
  lines: readonly string[],
  at: number,
  fenced: boolean,
): { kind?: Piece["kind"]; header?: Header; end: number } | undefined {
  const line = lines[at]!;
  const header = readHeader(line, lines[at + 1]);
  if (header) {
    const end = endOfBlock(lines, at, fenced);
    const above = lines[at - 1] ?? "";
    if (PRINTED_ADDRESS.test(above) && !pathNamedBy(above)) return { end };
    return { kind: header.keyword === "provider" && header.labels[0]!.includes("/") ? "lock" : "block", header, end };
  }
  if (PROGRAM_START.test(line)) return { kind: "program", end: endOfProgram(lines, at, fenced) };
  if (/^\s*\{\s*(?:"|$)/.test(line)) return { kind: "json", end: endOfBrackets(lines, at) };
  if (/^\s*(?:[-+~!]|-\/\+|\+\/-|<=)\s+(?:resource|data) "/.test(line)) return { end: endOfBrackets(lines, at) };
  return ASSIGNMENT.test(line) ? { kind: "assignment", end: endOfBrackets(lines, at) } : undefined;
}

function endOfProgram(lines: readonly string[], start: number, fenced: boolean): number {
  let end = start;
  while (
    end < lines.length &&
    !FENCE.test(lines[end]!) &&
    (fenced || end === start || STATEMENT.test(lines[end]!) || /^\s+\S/.test(lines[end]!))
  ) {
    end = endOfBrackets(lines, end);
  }
  return end;
}
