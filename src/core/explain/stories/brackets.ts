import { isSequence, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted } from "../draw/words.ts";
import { shownAs } from "../read/given.ts";
import { bare } from "../read/source.ts";
import { argumentAt, type Trace, type TracedOf } from "../read/trace.ts";
import type { Item, UntoldStory } from "../step.ts";
import { nameOf, untold } from "./untold.ts";

export type Brackets = TracedOf<"bracketed">;

/** Brackets around a list: flattened up to 0.11, nested from 0.12. Neither is a fault in itself. */
export function bracketStories(trace: Trace): UntoldStory[] {
  return trace.events("bracketed").map((brackets) => {
    const { flattened, range } = brackets.event;
    const argument = { ...trace.receiver(brackets.site, range), range };
    const title = `The brackets in ${nameOf(argument)} ${flattened ? "are flattened" : "nest a list"}`;
    return untold(flattened ? "flattening" : "nesting", argument, title, (): Drawn =>
      drawBrackets(trace, brackets).done(),
    );
  });
}

export function isListLike({ type }: Value): boolean {
  return type.kind === "list" || type.kind === "set" || type.kind === "tuple";
}

/** The position of the first element in the brackets that is itself a list. */
export function innerList({ event }: Brackets): number {
  return Math.max(
    0,
    event.elements.findIndex(({ value }) => isListLike(value)),
  );
}

export function drawBrackets(trace: Trace, brackets: Brackets): Storyboard {
  const { elements, result, flattened, range } = brackets.event;
  const board = new Storyboard(
    trace.isSecret(argumentAt(brackets.site), result) || trace.isSecret(trace.receiver(brackets.site, range)),
  );
  const position = innerList(brackets);
  const inner = { ...elements[position]!, value: shownAs(trace, elements[position]!.value) };
  const written = trace.source.expression(inner.range);
  const source = board.derived(trace.source.text(written ? bare(written).range : inner.range), "This");
  const holds = isSequence(inner.value)
    ? ` of ${counted(inner.value.items.length, "element")}`
    : ", though its elements are not known yet";
  const kind = inner.value.type.kind === "set" ? "a set" : "a list";
  board.column("inner", source, [innerItem(board, position, inner.value)]);
  board.step("inner", "A list", `${source} is already ${kind}${holds}.`, inner.range);

  board.column("wrapped", "In brackets", [wrappedItem(board, trace, brackets)]);
  const outer =
    elements.length === 1
      ? `Its only element is the whole of ${source}.`
      : `Its element ${position} is the whole of ${source}.`;
  board.step("wrapped", "In brackets", `The brackets make a new list around it. ${outer}`, range);
  if (!flattened) return board;

  const spliced = elements.flatMap(({ value }, index) =>
    isSequence(value)
      ? value.items.map((item, place) => ({ id: `e${index}.${place}`, item }))
      : { id: `e${index}`, item: value },
  );
  const children = excerpt("flat", spliced, ({ id, item }) => board.item(id, item));
  board.column("flat", "Flattened", [{ id: "outer", text: "list", children }]);
  const caption = `${trace.tool} splices the inner list into the outer one, which leaves a flat list${isSequence(result) ? ` of ${result.items.length}` : ""}. From 0.12 it stays nested.`;
  return board.step("flattened", "Flattened", caption, range);
}

function innerItem(board: Storyboard, position: number, value: Value, more: Partial<Item> = {}): Item {
  const unknown =
    value.kind === "unknown"
      ? { text: value.type.kind === "set" ? "set" : "list", note: "elements not known yet" }
      : {};
  return board.nested(`e${position}`, value, { ...unknown, ...more }, 2);
}

/** The outer list, with `marked` laid over the inner one. */
export function wrappedItem(board: Storyboard, trace: Trace, brackets: Brackets, marked: Partial<Item> = {}): Item {
  const position = innerList(brackets);
  const children = excerpt(
    "outer",
    brackets.event.elements,
    ({ value }, index) => innerItem(board, index, shownAs(trace, value), index === position ? marked : {}),
    [position],
  );
  return { id: "outer", text: "list", children };
}
