import { append, hasErrors } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { fileOfBlocks, parseFile, piecesOf, type Block, type Body, type Parsed, type Piece } from "../syntax/index.ts";
import type { Parse } from "./loading.ts";
import type { Configuration } from "./module.ts";
import { MovableCopy } from "./movable-copy.ts";

interface OwnFile {
  readonly text: string;
  readonly parsed: Parsed<Body>;
  /** By the block that the parser made. Absent from a file of arguments, such as a tfvars file. */
  readonly blocks?: ReadonlyMap<Block, MovableCopy<Block>>;
}

/**
 * Private copies of the parsed files, which follow them through edits. Whatever an edit leaves alone stays the very same
 * object, and its ranges are moved in place. So a value or an event that was made from it before the edit is right after
 * it too, down to its origin. The price is that earlier revisions move along with it.
 */
export class Draft {
  private readonly files = new Map<string, OwnFile>();

  /** Loads a configuration from its own trees. If that is sound, the files that it does not read are forgotten. */
  follow(load: (parse: Parse) => Configuration): Configuration {
    const unread = new Set(this.files.keys());
    const configuration = load((file, text, release) => {
      unread.delete(file);
      return this.parse(file, text, release);
    });
    if (!hasErrors(configuration.diagnostics)) for (const file of unread) this.files.delete(file);
    return configuration;
  }

  private parse(file: string, text: string, release: Release): Parsed<Body> {
    const earlier = this.files.get(file);
    const pieces = piecesOf(file, text, release)?.pieces;
    if (pieces) return this.keep(file, earlier?.text === text ? earlier : ofPieces(file, text, pieces, earlier));
    const parsed = parseFile(file, text, release);
    // Half-typed text is left alone, so that all is still there once it is whole again. And blocks are cut out of JSON
    // only once there is a schema, with ranges of their own that no draft could move.
    if (parsed.diagnostics.length > 0 || parsed.tree.blocks.length > 0 || file.endsWith(".json")) return parsed;
    return this.keep(file, { text, parsed: new MovableCopy(parsed, earlier?.parsed).tree });
  }

  private keep(file: string, own: OwnFile): Parsed<Body> {
    this.files.set(file, own);
    return own.parsed;
  }
}

function ofPieces(file: string, text: string, pieces: readonly Piece[], earlier: OwnFile | undefined): OwnFile {
  const present = new Set(pieces.map(({ block }) => block));
  const replaced = new Map<string, Block[]>();
  earlier?.blocks?.forEach((copy, block) => {
    if (!present.has(block)) append(replaced, headerOf(block), copy.tree);
  });
  for (const alike of replaced.values()) alike.reverse();

  const blocks = new Map<Block, MovableCopy<Block>>();
  const own = pieces.map(({ block, shift }) => {
    const copy = earlier?.blocks?.get(block) ?? new MovableCopy(block, replaced.get(headerOf(block))?.pop());
    blocks.set(block, copy);
    return copy.shiftedBy(shift);
  });
  return { text, parsed: fileOfBlocks(file, text, own), blocks };
}

function headerOf({ type, labels }: Block): string {
  return [type, ...labels].join(" ");
}
