import { baseName, checkLimit, groupBy, relativePath } from "../../base/index.ts";
import { isLocalSource, joinFolders } from "../../config/index.ts";
import type { Output } from "../../plans/text/index.ts";
import { localAddress } from "../simulation.ts";
import type { Piece } from "../text/pieces.ts";
import { addressOf, folderOf } from "./assembly.ts";

/** A block, and the file that it is taken to be in. */
export interface Placed {
  readonly piece: Piece;
  readonly address: string;
  readonly text: string;
  /** For a module call, its `source`. */
  readonly source?: string;
  /** The names of the variables that it reads. */
  readonly reads: readonly string[];
  /** The report says which file it is in. */
  readonly named: boolean;
  path: string;
  /** These two follow from `path`, and are kept because each call asks them of every block. */
  folder: string;
  /** For a module call, where it looks for the module's files. */
  target?: string;
}

function put<Block extends Pick<Placed, "piece" | "source">>(
  block: Block,
  path: string,
): Block & Pick<Placed, "path" | "folder"> {
  const { piece, source } = block;
  const folder = folderOf(path);
  const target =
    piece.header!.keyword === "module" ? calledFolder(folder, piece.header!.labels[0]!, source) : undefined;
  return Object.assign(block, { path, folder, target });
}

function isCall({ target }: Placed): boolean {
  return target !== undefined;
}

function labelOf({ piece }: Placed): string {
  return piece.header!.labels[0]!;
}

/** Where the files of a called module belong. A remote one is looked for in a folder named after the call. */
export function calledFolder(from: string, name: string, source: string | undefined): string {
  return source !== undefined && isLocalSource(source) ? joinFolders(from, source) : `modules/${name}`;
}

/** The `source` by which a module in one folder calls the one in another. */
export function localSource(from: string, to: string): string {
  return relativePath(from, to).replace(/^(?!\.\.)/, "./");
}

/** Gives each block a path relative to the root module, from headings, errors, and what the module calls imply. */
export function placeBlocks(blocks: readonly Piece[], output: Output): Placed[] {
  const located = output.errors.filter(({ file }) => file?.endsWith(".tf"));
  const errorsAt = groupBy(located, ({ address = "" }) => localAddress(address));
  const placed = blocks.map((piece): Placed => {
    const address = addressOf({ type: piece.header!.keyword, labels: piece.header!.labels });
    const text = piece.lines.join("\n");
    const path = piece.path?.endsWith(".tf") ? piece.path : errorsAt.get(address)?.[0]!.file;
    const block = {
      piece,
      address,
      text,
      source: /\bsource\s*=?\s*["“”]([^"“”]+)/.exec(text)?.[1]!.replaceAll("\\", "/"),
      reads: text.match(/(?<=\bvar\.)[\w-]+/g) ?? [],
      named: path !== undefined,
    };
    return put(block, joinFolders(".", path ?? "main.tf"));
  });
  spreadWithinGroups(placed);
  rebase(placed);
  for (const call of placed.filter(isCall)) supply(call, placed);
  supplyOutputs(placed);
  return placed;
}

/** Blocks that were shown together are in one module, so a folder that is known for one holds for the others. */
function spreadWithinGroups(placed: readonly Placed[]): void {
  const folders = new Map(placed.filter(({ named }) => named).map(({ piece, folder }) => [piece.group, folder]));
  const callers = new Set(placed.filter(isCall).map(({ piece }) => piece.group));
  for (const block of placed) {
    const folder = folders.get(block.piece.group);
    if (!block.named && folder && !callers.has(block.piece.group)) put(block, joinFolders(folder, "main.tf"));
  }
}

/** The root is the folder that calls modules and is not called itself, or else the only one, or the shallowest. */
function rebase(placed: readonly Placed[]): void {
  const calls = placed.filter(isCall);
  const called = new Set(calls.map(({ source = "" }) => baseName(source)));
  const caller = calls.find(({ folder }) => folder === "." || !called.has(baseName(folder)));
  const isRooted = placed.some(({ folder }) => folder === "." || /modules?\//.test(folder));
  const root = caller?.folder ?? (isRooted ? "." : placed[0]?.folder);
  if (!root || root === ".") return;
  for (const block of placed) if (block.folder !== ".") put(block, relativePath(root, block.path));
}

/** Gives a called module the blocks that look like its own: by their folder's name, their variables, or their file's name. */
function supply(call: Placed, placed: Placed[]): void {
  const [home, wanted] = [call.folder, call.target!];
  if (placed.some(({ folder }) => folder === wanted)) return;
  const taken = new Set(placed.map(({ target }) => target));
  const callers = new Set(placed.filter(({ address }) => address === call.address).map(({ piece }) => piece.group));
  const apart = placed.filter(({ piece }) => !callers.has(piece.group));
  const free = apart.filter(({ folder }) => !taken.has(folder));
  const moveOne = (block: Placed): Placed => put(block, joinFolders(wanted, baseName(block.path)));
  const move = (blocks: readonly Placed[]): boolean => blocks.map(moveOne).length > 0;
  const names = [labelOf(call), baseName(call.source ?? "")];
  if (move(free.filter(({ folder }) => folder !== home && names.includes(baseName(folder))))) return;

  // One folder cannot have two files of one name, so the second that is shown lies elsewhere.
  const isTwin = (block: Placed): boolean =>
    block.named && call.named && !isCall(block) && baseName(block.piece.path ?? "") === baseName(call.path);
  const elsewhere = free.filter((block) => !block.named || block.folder !== home || isTwin(block));
  const args = new Set(Array.from(call.text.matchAll(/^\s*([\w-]+)\s*=/gm), ([, name]) => name!));
  const groups = new Set(elsewhere.filter((block) => takesArgument(block, call, args)).map(({ piece }) => piece.group));
  if (move(elsewhere.filter(({ piece }) => groups.has(piece.group))) || !isLocalSource(call.source ?? "")) return;
  const twins = apart.filter((block) => isTwin(block) && !/[\w-]\//.test(block.piece.path ?? ""));
  if (move(twins.filter(({ folder }) => folder === home))) return;
  placed.push(...twins.map((block) => moveOne({ ...block })));
  checkLimit("reportBlocks", placed.length);
}

function takesArgument(block: Placed, call: Placed, args: ReadonlySet<string>): boolean {
  const declared = block.address.startsWith("var.") ? block.address.slice("var.".length) : undefined;
  // A variable that the call itself reads belongs to the caller, even if an argument has its name.
  if (declared !== undefined)
    return args.has(declared) && !(block.path === call.path && call.text.includes(block.address));
  return block.reads.some((name) => args.has(name));
}

/** Blocks that are shown with an output which is read from a module are that module's. */
function supplyOutputs(placed: readonly Placed[]): void {
  const reads = placed.flatMap((reader) =>
    Array.from(reader.text.matchAll(/\bmodule\.([\w-]+)\.([\w-]+)/g), ([, name, label]) => ({ reader, name, label })),
  );
  for (const output of placed.filter(({ address, named }) => address.startsWith("output.") && !named)) {
    const own = reads.filter(({ label }) => label === labelOf(output));
    if (own[0]?.reader.folder !== output.folder) continue;
    if (own.some(({ reader }) => reader.piece.group === output.piece.group)) continue;
    const { reader, name = "" } = own[0];
    const call = placed.find(({ address }) => address === `module.${name}`);
    const path = joinFolders(calledFolder(reader.folder, name, call?.source), "main.tf");
    for (const block of placed) if (block.piece.group === output.piece.group) put(block, path);
  }
}
