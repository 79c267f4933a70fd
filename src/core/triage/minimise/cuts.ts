import type { Files, Range } from "../../base/index.ts";
import type { Edit } from "../../explain/index.ts";
import { childrenOf, parseFile, type Body, type Expression } from "../../syntax/index.ts";

/** From coarse to fine. */
export const GRAINS = ["block", "member", "element"] as const;
export type Grain = (typeof GRAINS)[number];

/** The removals of one grain that could be tried. One may lie within another. */
export function cutsOf(files: Files, grain: Grain): Range[] {
  return [...files].flatMap(([path, text]) => {
    if (/\.(?:[tj]s|py)$/.test(path)) return statementsOf(path, text, grain);
    if (!/\.(?:tf|tofu|tfvars)$/.test(path)) return [];
    const { tree } = parseFile(path, text);
    if (grain === "block") return membersOf(tree).map((range) => withItsLine(text, range));
    const bodies = tree.blocks.flatMap(({ body }) => bodiesIn(body));
    if (grain === "member") return bodies.flatMap(membersOf).map((range) => withItsLine(text, range));
    return [tree, ...bodies]
      .flatMap(({ attributes }) => attributes.flatMap(({ value }) => elementsIn(value)))
      .map((range) => withItsLine(text, range));
  });
}

function bodiesIn(body: Body): Body[] {
  return [body, ...body.blocks.flatMap((block) => bodiesIn(block.body))];
}

function membersOf({ attributes, blocks }: Body): Range[] {
  return [...attributes, ...blocks].map(({ range }) => range);
}

function elementsIn(expression: Expression): Range[] {
  const own =
    expression.kind === "tuple"
      ? expression.items.map(({ range }) => range)
      : expression.kind === "object"
        ? expression.items.map(({ key, value }) => ({ ...key.range, end: value.range.end }))
        : [];
  return [...own, ...childrenOf(expression).flatMap(elementsIn)];
}

/** In a program, paragraphs and then lines. A cut that breaks it is found out like any other that loses the finding. */
function statementsOf(file: string, text: string, grain: Grain): Range[] {
  const pattern = grain === "block" ? /^(?:.+\n)+\n*/gm : grain === "member" ? /^.+\n/gm : /"[^"\n]*", */g;
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ file, start: index, end: index + found.length }));
}

/** With the comma after it and, if it stands alone on its lines, with those lines. */
function withItsLine(text: string, range: Range): Range {
  const after = /^ *,? *(?:(?:#|\/\/).*)?(\n?)/.exec(text.slice(range.end, range.end + 400))!;
  const lineStart = text.lastIndexOf("\n", range.start - 1) + 1;
  const alone = after[1] === "\n" && text.slice(lineStart, range.start).trim() === "";
  return alone
    ? { ...range, start: lineStart, end: range.end + after[0].length }
    : { ...range, end: range.end + /^(?: *, *)?/.exec(after[0])![0].length };
}

/** Removals as edits, without those that lie within another. */
export function removals(cuts: readonly Range[]): Edit[] {
  const edits: Edit[] = [];
  for (const range of cuts.toSorted((a, b) => a.file.localeCompare(b.file) || a.start - b.start || b.end - a.end)) {
    const last = edits.at(-1)?.range;
    if (last?.file !== range.file || last.end <= range.start) edits.push({ range, text: "" });
  }
  return edits;
}
