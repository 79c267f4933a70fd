import { relativePath } from "../../base/index.ts";
import { isLocalSource, joinFolders } from "../../config/index.ts";
import type { Output } from "../output/output.ts";
import type { Piece } from "../text/pieces.ts";
import { addressOf, folderOf } from "./draft.ts";

/** A block, and the file that it is taken to be in. */
export interface Placed {
  readonly piece: Piece;
  readonly address: string;
  path: string;
  /** The report says which file it is in. */
  named: boolean;
}

function textOf({ piece }: Placed): string {
  return piece.lines.join("\n");
}

function sourceOf(call: Placed): string | undefined {
  return /\bsource\s*=?\s*["“”]([^"“”]+)/.exec(textOf(call))?.[1];
}

function isCall({ piece }: Placed): boolean {
  return piece.header?.keyword === "module";
}

function baseName(path: string): string {
  return path
    .replace(/(?<![/\\])[/\\]+$/, "")
    .split(/[/\\]/)
    .at(-1)!;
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
  const placed = blocks.map((piece): Placed => {
    const address = addressOf({ type: piece.header!.keyword, labels: piece.header!.labels });
    const inError = output.errors.find(
      (error) => error.file?.endsWith(".tf") && error.address?.endsWith(address),
    )?.file;
    const path = piece.path?.endsWith(".tf") ? piece.path : undefined;
    return {
      piece,
      address,
      path: joinFolders(".", path ?? inError ?? "main.tf"),
      named: (path ?? inError) !== undefined,
    };
  });
  spreadWithinGroups(placed);
  rebase(placed);
  for (const call of placed.filter(isCall)) supply(call, placed);
  supplyOutputs(placed);
  return placed;
}

/** Blocks that were shown together are in one module, so a folder that is known for one holds for the others. */
function spreadWithinGroups(placed: readonly Placed[]): void {
  const folders = new Map(placed.filter(({ named }) => named).map(({ piece, path }) => [piece.group, folderOf(path)]));
  const callers = new Set(placed.filter(isCall).map(({ piece }) => piece.group));
  for (const block of placed) {
    const folder = folders.get(block.piece.group);
    if (!block.named && folder && !callers.has(block.piece.group)) block.path = joinFolders(folder, "main.tf");
  }
}

/** The root is the folder that calls modules and is not called itself, or else the only one, or the shallowest. */
function rebase(placed: readonly Placed[]): void {
  const calls = placed.filter(isCall);
  const called = new Set(calls.map((call) => baseName(sourceOf(call) ?? "")));
  const callers = calls
    .map(({ path }) => folderOf(path))
    .filter((folder) => !called.has(baseName(folder)) || folder === ".");
  const folders = placed.map(({ path }) => folderOf(path));
  const root =
    callers[0] ?? (folders.includes(".") || folders.some((folder) => /modules?\//.test(folder)) ? "." : folders[0]);
  for (const block of placed)
    if (root && root !== ".") block.path = folderOf(block.path) === "." ? block.path : relativePath(root, block.path);
}

/** Gives a called module the blocks that look like its own: by their folder's name, their variables, or their file's name. */
function supply(call: Placed, placed: Placed[]): void {
  const [name, source, home] = [call.piece.header!.labels[0]!, sourceOf(call), folderOf(call.path)];
  const wanted = calledFolder(home, name, source);
  if (placed.some(({ path }) => folderOf(path) === wanted)) return;
  const taken = new Set(
    placed
      .filter(isCall)
      .map((other) => calledFolder(folderOf(other.path), other.piece.header!.labels[0]!, sourceOf(other))),
  );
  const callers = new Set(placed.filter(({ address }) => address === call.address).map(({ piece }) => piece.group));
  const apart = placed.filter(({ piece }) => !callers.has(piece.group));
  const free = apart.filter(({ path }) => !taken.has(folderOf(path)));
  const move = (blocks: readonly Placed[]): boolean => {
    for (const block of blocks) block.path = joinFolders(wanted, baseName(block.path));
    return blocks.length > 0;
  };
  if (
    move(
      free.filter(
        ({ path }) => folderOf(path) !== home && [name, baseName(source ?? "")].includes(baseName(folderOf(path))),
      ),
    )
  )
    return;

  // One folder cannot have two files of one name, so the second that is shown lies elsewhere.
  const isTwin = (block: Placed): boolean =>
    block.named && call.named && baseName(block.piece.path ?? "") === baseName(call.path) && !isCall(block);
  const elsewhere = free.filter((block) => !block.named || folderOf(block.path) !== home || isTwin(block));
  const groups = new Set(elsewhere.filter((block) => takesArgument(block, call)).map(({ piece }) => piece.group));
  if (move(elsewhere.filter(({ piece }) => groups.has(piece.group))) || !isLocalSource(source ?? "")) return;
  const twins = apart.filter((block) => isTwin(block) && !/[\w-]\//.test(block.piece.path ?? ""));
  if (!move(twins.filter(({ path }) => folderOf(path) === home)))
    placed.push(...twins.map((block) => ({ ...block, path: joinFolders(wanted, baseName(block.path)) })));
}

function takesArgument(block: Placed, call: Placed): boolean {
  const args = new Set([...textOf(call).matchAll(/^\s*([\w-]+)\s*=/gm)].map(([, argument]) => argument));
  const declared = block.address.startsWith("var.") ? block.address.slice("var.".length) : undefined;
  // A variable that the call itself reads belongs to the caller, even if an argument has its name.
  if (declared !== undefined)
    return args.has(declared) && !(block.path === call.path && textOf(call).includes(block.address));
  return [...textOf(block).matchAll(/\bvar\.([\w-]+)/g)].some(([, used]) => args.has(used));
}

/** Blocks that are shown with an output which is read from a module are that module's. */
function supplyOutputs(placed: readonly Placed[]): void {
  for (const output of placed.filter(({ address, named }) => address.startsWith("output.") && !named)) {
    const read = new RegExp(
      String.raw`\bmodule\.([\w-]+)\.${output.piece.header!.labels[0]!.replaceAll(/[^\w-]/g, "")}\b`,
    );
    const readers = placed.filter((block) => read.test(textOf(block)));
    const [reader] = readers;
    if (
      !reader ||
      folderOf(reader.path) !== folderOf(output.path) ||
      readers.some(({ piece }) => piece.group === output.piece.group)
    )
      continue;
    const name = read.exec(textOf(reader))![1]!;
    const call = placed.find(({ address }) => address === `module.${name}`);
    const path = joinFolders(calledFolder(folderOf(reader.path), name, call && sourceOf(call)), "main.tf");
    for (const block of placed) if (block.piece.group === output.piece.group) block.path = path;
  }
}
