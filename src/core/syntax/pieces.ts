import type { Release } from "../releases/index.ts";
import { ParseMemo } from "./memo.ts";
import { NEWEST_GRAMMAR } from "./native/cursor.ts";
import { parseNativeFile } from "./native/parse.ts";
import { parseFile } from "./parse.ts";
import type { Block, Body, Parsed } from "./tree.ts";

/** A top-level block as it was once parsed. */
export interface Piece {
  readonly block: Block;
  /** How far edits have moved it since: what must be added to each of its ranges. */
  readonly shift: number;
}

/** A sound file that holds nothing but blocks. */
export interface Pieces {
  readonly text: string;
  readonly pieces: readonly Piece[];
  /** A tree of those blocks, with their ranges as they were. */
  readonly rough: Parsed<Body>;
}

/** Holds the last sound text of each file, so that half-typed ones in between cost nothing afterwards. */
const memo = new ParseMemo<Pieces | undefined>();

/** Only the blocks that were edited since the last call are parsed. Undefined for a file of any other kind. */
export function piecesOf(file: string, text: string, release: Release): Pieces | undefined {
  if (file.endsWith(".json") || (text.includes("provider::") && !release.does("functionNamespaces"))) return undefined;
  const found = memo.get(file, text, (last) => (last && edited(file, text, last)) ?? whole(file, text) ?? last);
  return found?.text === text ? found : undefined;
}

/** `parseFile` for those who look at no range. Unless somebody follows the file in pieces, they share the exact parse. */
export function parseRoughly(file: string, text: string, release: Release): Parsed<Body> {
  return (memo.has(file) ? piecesOf(file, text, release)?.rough : undefined) ?? parseFile(file, text, release);
}

export function fileOfBlocks(file: string, text: string, blocks: readonly Block[]): Parsed<Body> {
  const range = { file, start: 0, end: text.length };
  return { tree: { attributes: [], blocks, range, missingRange: { ...range, end: 0 } }, diagnostics: [] };
}

function blocksIn({ tree, diagnostics }: Parsed<Body>): Piece[] | undefined {
  return diagnostics.length + tree.attributes.length > 0
    ? undefined
    : tree.blocks.map((block) => ({ block, shift: 0 }));
}

function whole(file: string, text: string): Pieces | undefined {
  const rough = parseFile(file, text);
  const pieces = blocksIn(rough);
  return pieces && { text, pieces, rough };
}

/**
 * Parses from the start of the last block that begins before the edit to the brace of the first that ends after it. The
 * parser is in the same state at both places as it is outside a file, so the rest of the text reads as it did.
 */
function edited(file: string, text: string, last: Pieces): Pieces | undefined {
  const { from, to } = changedStretch(last.text, text);
  const growth = text.length - last.text.length;
  const first = last.pieces.findLastIndex(({ block, shift }) => block.range.start + shift < from);
  const final = last.pieces.findIndex(({ block, shift }) => block.range.end + shift > to);
  const [opening, closing] = [last.pieces[first], last.pieces[final]];
  const start = opening ? opening.block.range.start + opening.shift : 0;
  const end = closing ? closing.block.range.end + closing.shift + growth : text.length;
  // Whoever wants exact ranges parses the whole file next, and can share that parse.
  if (end - start > text.length / 2) return undefined;

  const between = blocksIn(parseNativeFile({ file, text: text.slice(start, end), offset: start }, NEWEST_GRAMMAR));
  // The brace may now stand in a comment.
  if (!between || (closing && between.at(-1)?.block.range.end !== end)) return undefined;
  const after = closing ? last.pieces.slice(final + 1) : [];
  const pieces = [
    ...last.pieces.slice(0, Math.max(first, 0)),
    ...between,
    ...after.map(({ block, shift }) => ({ block, shift: shift + growth })),
  ];
  const blocks = pieces.map(({ block }) => block);
  return { text, pieces, rough: fileOfBlocks(file, text, blocks) };
}

/** Whole stretches are compared many times faster than their characters one by one. */
const STRIDES = [4096, 64, 1];

/** The part of `old` outside which the two texts are the same. */
function changedStretch(old: string, text: string): { readonly from: number; readonly to: number } {
  const shorter = Math.min(old.length, text.length);
  const from = sharedLength(shorter, (whole, start, end) => whole.slice(start, end));
  const tail = sharedLength(shorter - from, (whole, start, end) => whole.slice(-end, whole.length - start));
  return { from, to: old.length - tail };

  function sharedLength(most: number, cut: (whole: string, start: number, end: number) => string): number {
    let length = 0;
    for (const stride of STRIDES) {
      while (length + stride <= most && cut(old, length, length + stride) === cut(text, length, length + stride))
        length += stride;
    }
    return length;
  }
}
