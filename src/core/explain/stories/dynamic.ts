import { formatPath, groupBy, type Path } from "../../base/index.ts";
import { UNKNOWN } from "../../render/index.ts";
import { isRecord, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted, shortType } from "../draw/words.ts";
import type { Argument } from "../read/flow.ts";
import { perTrace, type EventOf, type Trace, type TracedOf } from "../read/trace.ts";
import type { Item, UntoldStory } from "../step.ts";
import { drawChain, TRAVELLER, unknownItem } from "./unknown.ts";
import { nameOf, untold } from "./untold.ts";

export type Expansion = TracedOf<"dynamic-expanded">;

/** Blocks past this many are made in one step. */
const MOST_SINGLE_STEPS = 3;

export function dynamicStories(trace: Trace): UntoldStory[] {
  return trace.events("dynamic-expanded").map((expansion) => {
    const argument = blocksOf(expansion);
    return untold("dynamic-block", argument, `How dynamic "${nameOf(argument)}" expands`, () =>
      dynamicSteps(trace, expansion),
    );
  });
}

export function blocksOf({ event, site }: Expansion): Argument {
  return { address: site.address, path: event.path, range: event.range };
}

/** Names the blocks of one type within an instance. */
export function blocksKey(address: string, path: Path): string {
  return `${address} ${formatPath(path)}`;
}

const countsOf = perTrace((trace) =>
  groupBy(trace.events("blocks-counted"), ({ event, site }) => blocksKey(site.address, event.path)),
);

/** How the blocks were held against the schema's limits. */
export function countOf(trace: Trace, { event, site }: Expansion): EventOf<"blocks-counted"> | undefined {
  const counts = countsOf(trace).get(blocksKey(site.address, event.path));
  return (counts?.find((count) => !count.event.passed) ?? counts?.[0])?.event;
}

export function dynamicSteps(trace: Trace, expansion: Expansion): Drawn {
  const { event } = expansion;
  const blocks = event.blocks.map(({ block }) => block);
  const board = new Storyboard(trace.isSecret(blocksOf(expansion), event.forEach));
  if (event.unknown) drawUnknown(board, trace, expansion);
  else drawKnown(board.tellApart(blocks), trace, expansion);
  drawCount(board, trace, expansion);
  return board.done();
}

function othersOf(board: Storyboard, { event }: Expansion, more: Partial<Item> = {}): Item[] {
  const own = new Set(event.blocks.map(({ block }) => block));
  const others = event.all.filter((block) => !own.has(block));
  return excerpt("others", others, (block, index) =>
    board.item(`other${index}`, block, { note: "written elsewhere", ...more }),
  );
}

function drawKnown(board: Storyboard, trace: Trace, expansion: Expansion): void {
  const { blocks, forEach, forEachRange, iterator, range } = expansion.event;
  const name = nameOf(blocksOf(expansion));
  const keyed = (key: Value): Partial<Item> => (forEach.kind === "set" ? {} : { note: `key ${board.text(key)}` });
  board.column(
    "for_each",
    "for_each",
    excerpt("for_each", blocks, ({ key, element }, index) => board.item(`e${index}`, element, keyed(key))),
  );
  const order =
    forEach.kind === "set"
      ? " A set gives them in sorted order."
      : isRecord(forEach)
        ? " They are taken in the order of their keys."
        : "";
  const source = board.derived(trace.source.text(forEachRange), "for_each");
  const holds =
    blocks.length === 0
      ? `nothing, so no ${name} block is made.`
      : `${counted(blocks.length, "element")}, and each makes one ${name} block.${order}`;
  board.step("for_each", "for_each", `${source} holds ${holds}`, forEachRange);

  for (const [index, { element, block }] of blocks.slice(0, MOST_SINGLE_STEPS + 1).entries()) {
    const rest = index === MOST_SINGLE_STEPS && blocks.length > index + 1;
    const made = excerpt("made", rest ? blocks : blocks.slice(0, index + 1), (each, position) =>
      board.item(`e${position}`, each.element, { text: board.text(each.block), state: undefined }),
    );
    const caption = rest
      ? `The other ${blocks.length - index} elements do the same, which makes ${counted(blocks.length, "block")}.`
      : `With ${iterator}.value = ${board.text(element)}, the content gives ${board.text(block)}.`;
    board.column("blocks", `${name} blocks`, [...othersOf(board, expansion), ...made]);
    board.step(rest ? "rest" : `block${index}`, rest ? "The rest" : `Block ${index + 1}`, caption, range);
  }
}

function drawUnknown(board: Storyboard, trace: Trace, expansion: Expansion): void {
  const { forEach, forEachRange, blocks, all, unknown, range } = expansion.event;
  const others = all.length - blocks.length;
  const name = nameOf(blocksOf(expansion));
  drawChain(board, trace, forEach, forEachRange);
  const source = board.derived(trace.source.text(forEachRange), "its value");
  const type = forEach.type.kind === "dynamic" ? "" : `${shortType(forEach.type)}, `;
  board.column("for_each", "for_each", [unknownItem(source, `${type}length unknown`)]);
  board.step(
    "for_each",
    "for_each",
    `So for_each = ${source} is unknown, and Terraform cannot tell how many ${name} blocks there will be.`,
    forEachRange,
  );

  if (unknown === "placeholder") {
    const placeholder = unknownItem(blocks[0] ? board.text(blocks[0].block) : UNKNOWN, "placeholder");
    board.column("blocks", `${name} blocks`, [...othersOf(board, expansion), placeholder]);
    const caption = `${trace.tool} puts exactly one placeholder block in their place, however many there will be. All its arguments are unknown, even constant ones.`;
    board.step("placeholder", "Placeholder", caption, range);
    return;
  }
  const children = others > 0 ? othersOf(board, expansion, { state: "muted", note: "hidden" }) : undefined;
  board.column("blocks", `${name} blocks`, [{ ...unknownItem(name), children }]);
  const hidden = others > 0 ? ` That also hides the ${counted(others, "block")} written beside it.` : "";
  board.step(
    "unknown",
    "All unknown",
    `${trace.tool} makes the whole ${name} collection unknown, so the plan shows none of its blocks.${hidden}`,
    range,
  );
}

function drawCount(board: Storyboard, trace: Trace, expansion: Expansion): void {
  const counts = countOf(trace, expansion);
  if (!counts || (counts.least === 0 && counts.most === undefined) || expansion.event.unknown === "wholeCollection")
    return;
  const { count, least, most, passed } = counts;
  const tooMany = most !== undefined && count > most;
  const rule = tooMany || least === 0 ? `at most ${most}` : `at least ${least}`;
  const comparison = passed ? counted(count, "block") : `${count} ${tooMany ? `> ${most}` : `< ${least}`}`;
  const from = expansion.event.unknown
    ? [TRAVELLER]
    : expansion.event.blocks.slice(0, 10).map((_, index) => `e${index}`);
  board.column("counted", `Needs ${rule}`, [
    { id: "count", text: comparison, from, state: passed ? undefined : "error" },
  ]);
  const counting = expansion.event.unknown ? "The placeholder is counted as one real block. " : "";
  const blocks = blocksOf(expansion);
  const title = trace.errors
    .allAt(trace.source.resource(blocks.address)?.blockRange, "too-few-blocks", "too-many-blocks")
    .find(({ operands }) => operands?.name === nameOf(blocks))?.title;
  const verdict = passed
    ? `there ${count === 1 ? "is" : "are"} ${count}, so that passes`
    : `${comparison}, so Terraform stops${title ? ` with "${title}"` : ""}`;
  board.step("counted", "Counted", `${counting}The schema asks for ${rule}, and ${verdict}.`, expansion.event.range);
}
