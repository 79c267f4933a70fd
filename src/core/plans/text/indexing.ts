import type { Operands } from "../../base/index.ts";
import { unquoted } from "./printed.ts";

/** One `collection[key]` in the source that an error quotes, with what the error's own lines say of it. */
export interface Indexing {
  readonly collection: string;
  /** Terraform's words for the collection: `tuple with 2 elements`. */
  readonly is?: string;
  readonly key?: string | number;
  readonly count?: number;
}

const MOST_SOURCE = 2000;

/**
 * The indexes that an "Invalid index" error can be about. Colours underline the right one, and a copy loses them. One
 * that the listed values show to fail is given alone, and those that they show to succeed are left out.
 */
export function suspectIndexes({ source = "", values = [] }: Operands): Indexing[] {
  const code = source.slice(0, MOST_SOURCE).replaceAll(/(?<=[a-z_\]][\w-]*)\.(\d+)\b/gi, "[$1]");
  // The index at fault may stand in what was cut off.
  if (values.length === 0 && code.split("[").length !== code.split("]").length) return [];
  const described = new Map(values.map(({ name, is }) => [name, is]));
  const open = [...code.matchAll(/(?<=[\w\])])\[(?!\*)/g)].flatMap(({ index }): Indexing | [] => {
    const collection = code.slice(startOfOperand(code, index), index);
    const written = code.slice(index + 1, matching(code, index, 1));
    const is = described.get(collection);
    const text = described.get(written) ?? written;
    const key = /^\d+$/.test(text) ? Number(text) : /^"[^$]*"$/.test(text) ? unquoted(text) : undefined;
    const count = countIn(is);
    const isWithin = typeof key === "number" && /^(?:tuple|list)/.test(is ?? "") && key < (count ?? 0);
    return isWithin || values.some(({ name }) => name.startsWith(`${collection}[${written}]`))
      ? []
      : { collection, is, key, count };
  });
  const failing = open.find(
    ({ is = "", key, count }) =>
      count === 0 || /^(?:an? )?set|^["\d]/.test(is) || (typeof key === "number" && count !== undefined),
  );
  if (failing) return [failing];
  // Terraform lists the collection that it fails on, unless that is a part of what an index gives.
  const listed = open.filter(({ is, collection }) => is !== undefined || /[\])]/.test(collection));
  const likely = values.length > 0 && listed.length > 0 ? listed : open;
  if (likely.length > 0) return [...new Map(likely.map((each) => [each.collection, each])).values()];
  const collections = values.filter(({ is }) => /\b(?:tuple|object|list|map|set)\b/.test(is));
  const only = collections.find(({ is }) => countIn(is) === 0) ?? collections[0];
  return only ? [{ collection: only.name, is: only.is, count: countIn(only.is) }] : [];
}

function countIn(is: string = ""): number | undefined {
  if (/^empty|no attributes/.test(is)) return 0;
  const count = /with (\d+) (?:element|attribute)/.exec(is)?.[1];
  return count === undefined ? undefined : Number(count);
}

/** Where the bracket at `start` is matched, looking forwards or backwards; else the end of the text. */
function matching(code: string, start: number, direction: 1 | -1): number {
  let [at, depth] = [start, 0];
  for (; at >= 0 && at < code.length; at += direction) {
    depth += "[(".includes(code[at]!) ? 1 : "])".includes(code[at]!) ? -1 : 0;
    if (depth === 0) break;
  }
  return at;
}

/** The start of the reference or call that ends at `end`. */
function startOfOperand(code: string, end: number): number {
  let at = end - 1;
  while (at >= 0 && /[\w.*\])-]/.test(code[at]!)) at = ("])".includes(code[at]!) ? matching(code, at, -1) : at) - 1;
  return Math.max(0, at + 1);
}
