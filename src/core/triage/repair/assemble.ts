import { checkLimit } from "../../base/index.ts";
import { joinFolders } from "../../config/index.ts";
import { STATE_FILE } from "../../session/index.ts";
import type { Output } from "../../plans/text/index.ts";
import type { Piece } from "../text/pieces.ts";
import type { Assembly } from "./assembly.ts";
import { mendPiece } from "./mend.ts";
import { placeBlocks, type Placed } from "./place.ts";

/** Errors that are about how the text is written. A report of one must keep its bad lines. */
const SYNTAX_ERROR =
  /^(?:Invalid (?:block definition|character|expression|multi-line|single-argument)|Missing (?:newline|item|attribute sep|key)|Argument or block|Unclosed|Unterminated)/;
const LOCK_FILE = ".terraform.lock.hcl";
const REPEATABLE = /^(?:locals|terraform|moved|removed|import|provider\.)/;

/** Makes files from the code in a thread. The first post that shows resources or modules gives the configuration. */
export function assemble(
  posts: readonly (readonly Piece[])[],
  output: Output,
  terraform011: boolean,
  assembly: Assembly,
): void {
  const isPlanned = (piece: Piece): boolean =>
    piece.kind === "program" || /^(?:resource|module|data|output)$/.test(piece.header?.keyword ?? "");
  const main =
    posts.find((pieces) => pieces.some(isPlanned)) ??
    posts.find((pieces) => pieces.some(({ kind }) => kind === "block")) ??
    posts[0] ??
    [];
  const ofKind = (kind: Piece["kind"], pieces: readonly Piece[] = main): Piece[] =>
    pieces.filter((piece) => piece.kind === kind);
  checkLimit("reportBlocks", ofKind("block").length);
  checkLimit(
    "reportCode",
    ofKind("block")
      .flatMap(({ lines }) => lines)
      .join("\n").length,
  );
  const dropsBadLines = !terraform011 && !output.errors.some(({ title }) => SYNTAX_ERROR.test(title));

  for (const { piece, path } of firstVersions(placeBlocks(ofKind("block"), output), assembly))
    assembly.append(path, mendPiece(piece, path, assembly, dropsBadLines));
  if (assembly.files.size === 0) addProgram(ofKind("program"), assembly);
  addVariableValues(ofKind("assignment"), assembly);
  for (const piece of ofKind("lock")) assembly.append(LOCK_FILE, mendPiece(piece, LOCK_FILE, assembly, true));
  for (const pieces of new Set([main, ...posts])) for (const piece of ofKind("json", pieces)) addJson(piece, assembly);
}

/** Reports often show a block again, as it was changed or as it would work. */
function firstVersions(blocks: readonly Placed[], assembly: Assembly): Placed[] {
  const keyOf = ({ piece, folder, address }: Placed): string => {
    const distinguishing = /^\s*(?:alias\s*=.*|from\s*=.*|required_providers|[\w-]+(?=\s*=))/m;
    const isRepeatable =
      REPEATABLE.test(address) && (!address.startsWith("provider.") || /\balias\b/.test(piece.lines.join()));
    return `${folder}:${address}:${isRepeatable ? distinguishing.exec(piece.lines.slice(1).join("\n"))?.[0].trim() : ""}`;
  };
  const kept = new Map<string, Placed>();
  for (const block of blocks) {
    const key = keyOf(block);
    const title = `${block.address} is shown more than once. Took the first; undo this to take the last.`;
    if (!kept.has(key) || !assembly.propose(`version:${key}`, title, block.path)) kept.set(key, block);
  }
  return [...kept.values()];
}

function addProgram(pieces: readonly Piece[], assembly: Assembly): void {
  const declares = ({ lines }: Piece): boolean => lines.some((line) => /\baws\.\w+\.[A-Z]/.test(line));
  const lines = (pieces.find(declares) ?? pieces[0])?.lines;
  if (!lines) return;
  assembly.countCode(lines);
  const margin = /^\s*/.exec(lines[0]!)![0];
  let text = lines
    .map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line))
    .join("\n")
    .trimEnd();
  const isPython = !/\bnew aws\.|@pulumi\//.test(text);
  const file = isPython ? "__main__.py" : "index.ts";
  const mend = (id: string, title: string, mended: string): void => {
    if (mended !== text && assembly.propose(`${id}:${file}`, title, file)) text = mended;
  };
  mend("quotes", `Straightened the curly quotes in ${file}.`, text.replaceAll(/[“”]/g, '"').replaceAll(/[‘’]/g, "'"));
  mend(
    "elision",
    `Took out the "..." that stands for omitted text in ${file}.`,
    text.replaceAll(/^ *(?:\.{3,}|…),?\n/gm, ""),
  );
  const header = isPython ? "import pulumi_aws as aws" : 'import * as aws from "@pulumi/aws";';
  mend(
    "import",
    `Added the import of the aws package to ${file}.`,
    /pulumi[_/]aws\b/.test(text) ? text : `${header}\n\n${text}`,
  );
  assembly.append(file, text);
}

/** Bare assignments are a tfvars file if the report says so, or if they name variables of the root module. */
function addVariableValues(pieces: readonly Piece[], assembly: Assembly): void {
  const root = assembly.textIn(".");
  const variables = new Set(
    [...root.matchAll(/\bvar\.([\w-]+)|^variable "?([\w-]+)/gm)].map(([, used, declared]) => used ?? declared),
  );
  for (const piece of pieces) {
    const name = /[\w-]+/.exec(piece.lines[0]!)![0];
    const isValue =
      piece.path?.includes(".tfvars") || !/\b(?:var|local|module|data)\.|\w\(|\$\{/.test(piece.lines.join());
    if (isValue && variables.delete(name))
      assembly.append("terraform.tfvars", mendPiece(piece, "terraform.tfvars", assembly, true));
  }
}

/** The file that a JSON document is, if it is one that Terraform reads. */
function fileOfJson(text: string, path: string = ""): string | undefined {
  if (/"(?:terraform_version|lineage|format_version)":/.test(text) && /"(?:resources|modules|root_module)":/.test(text))
    return STATE_FILE;
  if (path.endsWith(".tfvars.json")) return "terraform.tfvars.json";
  const isConfiguration =
    path.endsWith(".tf.json") || /^\s*\{\s*"(?:resource|variable|module|provider|terraform|locals)":/.test(text);
  return isConfiguration ? joinFolders(".", path || "main.tf.json") : undefined;
}

function addJson({ lines, path }: Piece, assembly: Assembly): void {
  const text = lines.join("\n");
  const file = fileOfJson(text, path);
  const isState = file === STATE_FILE;
  if (!file || assembly.files.has(file) || (assembly.files.size === 0 && isState)) return;
  if (!isState) assembly.countCode(lines);
  try {
    JSON.parse(text);
  } catch {
    const title = `Left out the ${isState ? "state" : file} that is shown, since it is not whole JSON.`;
    if (assembly.propose(`json:${file}`, title, file)) return;
  }
  assembly.append(file, text);
}
