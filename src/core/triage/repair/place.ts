import { posixRelative } from "./paths.ts";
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
    .replace(/[/\\]+$/, "")
    .split(/[/\\]/)
    .at(-1)!;
}

/** Where the files of a called module belong. A remote one is looked for in a folder named after the call. */
export function calledFolder(from: string, name: string, source: string | undefined): string {
  return source !== undefined && isLocalSource(source) ? joinFolders(from, source) : `modules/${name}`;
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
    if (root && root !== ".") block.path = folderOf(block.path) === "." ? block.path : posixRelative(root, block.path);
}

/** Moves the blocks that look like a called module's to where the call looks for them. */
function supply(call: Placed, placed: readonly Placed[]): void {
  const [name, source, home] = [call.piece.header!.labels[0]!, sourceOf(call), folderOf(call.path)];
  const wanted = calledFolder(home, name, source);
  if (placed.some(({ path }) => folderOf(path) === wanted)) return;
  const taken = new Set(
    placed
      .filter(isCall)
      .map((other) => calledFolder(folderOf(other.path), other.piece.header!.labels[0]!, sourceOf(other))),
  );
  const free = placed.filter(({ path }) => !taken.has(folderOf(path)));
  const namesake = free.filter(
    ({ path }) => folderOf(path) !== home && [name, baseName(source ?? "")].includes(baseName(folderOf(path))),
  );

  const args = new Set([...textOf(call).matchAll(/^\s*([\w-]+)\s*=/gm)].map(([, argument]) => argument));
  const ownVariables = new Set([...textOf(call).matchAll(/\bvar\.([\w-]+)/g)].map(([, variable]) => variable));
  const callers = new Set(placed.filter((other) => other.address === call.address).map(({ piece }) => piece.group));
  const takesArgument = (block: Placed): boolean =>
    [...textOf(block).matchAll(/\bvar\.([\w-]+)|^\s*variable\s+["“]?([\w-]+)/g)].some(
      ([, used, declared]) =>
        args.has(used ?? declared) && !(declared && ownVariables.has(declared) && block.path === call.path),
    );
  const elsewhere = free.filter(
    (block) => !callers.has(block.piece.group) && (!block.named || folderOf(block.path) !== home),
  );
  const groups = new Set(elsewhere.filter(takesArgument).map(({ piece }) => piece.group));

  for (const block of namesake.length > 0 ? namesake : elsewhere.filter(({ piece }) => groups.has(piece.group))) {
    block.path = joinFolders(wanted, baseName(block.path));
  }
}
