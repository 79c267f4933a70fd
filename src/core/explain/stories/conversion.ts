import { formatPath, type Path, type Range } from "../../base/index.ts";
import { isSequence, keyedPartsOf, partAt, sameType, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { shortType, withArticle } from "../draw/words.ts";
import type { Argument } from "../read/flow.ts";
import { rangeKey } from "../read/source.ts";
import { argumentAt, perTrace, type Trace } from "../read/trace.ts";
import type { Item, UntoldStory } from "../step.ts";
import { nameOf, untold } from "./untold.ts";

/** A value that was given another type. */
interface Conversion {
  readonly argument: Argument;
  readonly from: Value;
  readonly to: Value;
  /** Completes a sentence that goes on ", so …". */
  readonly because: string;
}

const conversionsOf = perTrace((trace): Conversion[] => {
  const found: Conversion[] = [];
  for (const { event, site } of trace.events("argument-set")) {
    const { written: from, converted: to } = event;
    if (!to || !isConverted(from, to)) continue;
    const argument = argumentAt(site);
    found.push({ argument, from, to, because: `${nameOf(argument)} takes ${withArticle(shortType(to.type))}` });
  }
  for (const { event, site } of trace.events("unified")) {
    const from = event.chosen === undefined ? undefined : event.operands[event.chosen]?.value;
    if (!from || !isConverted(from, event.result)) continue;
    const because = "Both results of a conditional must have one type";
    found.push({ argument: { ...argumentAt(site), range: event.range }, from, to: event.result, because });
  }
  return found;
});

function isConverted(from: Value, to: Value): boolean {
  return from !== to && from.kind !== "null" && from.type.kind !== "dynamic" && !sameType(from.type, to.type);
}

/** `tuple → set(string)` for each place where a written value changes its type, once for all instances. */
export function conversionLabels(trace: Trace): { range: Range; label: string }[] {
  const labels = new Map<string, { range: Range; label: string }>();
  for (const { argument, from, to } of conversionsOf(trace)) {
    const { range } = argument;
    const [before, after] = [shortType(from.type), shortType(to.type)];
    if (range && before !== after) labels.set(rangeKey(range), { range, label: `${before} → ${after}` });
  }
  return [...labels.values()];
}

/** Sets have a story of their own. */
export function conversionStories(trace: Trace): UntoldStory[] {
  return conversionsOf(trace)
    .filter(({ to }) => to.kind !== "set")
    .map((conversion) => {
      const title = `How ${nameOf(conversion.argument)} becomes ${withArticle(shortType(conversion.to.type))}`;
      return untold("conversion", conversion.argument, title, () => conversionSteps(trace, conversion));
    });
}

/** A leaf of a converted value, before and after. */
export interface Leaf {
  readonly name: string;
  readonly from: Value;
  readonly to: Value;
}

/** A set's elements cannot be followed by position, so a set that is made on the way counts as a leaf. */
export function leavesOf(from: Value, to: Value, path: Path = []): Leaf[] {
  const parts = to.kind === "set" && from.kind !== "set" ? [] : [...keyedPartsOf(from)];
  if (parts.length === 0 || from.marks) return [{ name: formatPath(path), from, to }];
  return parts.flatMap(([step, part]) => {
    const converted = partAt(to, step);
    return converted ? leavesOf(part, converted, [...path, step]) : [];
  });
}

export function isChanged({ from, to }: Leaf): boolean {
  return "value" in from && from.kind !== to.kind;
}

/** One side of the leaves, each with its type. */
export function leafItems(board: Storyboard, key: string, leaves: readonly Leaf[], side: "from" | "to"): Item[] {
  const changed = leaves.flatMap((leaf, index) => (isChanged(leaf) ? index : []));
  const draw = (leaf: Leaf, index: number): Item =>
    board.item(`e${index}`, leaf[side], {
      note: [leaf.name, shortType(leaf[side].type)].filter(Boolean).join(": "),
      ...(side === "to" && isChanged(leaf) && { state: "changed" }),
    });
  return excerpt(key, leaves, draw, changed);
}

/** `250 becomes "250"`. */
export function changeText(board: Storyboard, { from, to }: Leaf): string {
  return `${board.text(from)} becomes ${board.text(to)}`;
}

function conversionSteps(trace: Trace, { argument, from, to, because }: Conversion): Drawn {
  const board = new Storyboard(trace.isSecret(argument, from, to));
  const leaves = leavesOf(from, to);
  const example = leaves.find(isChanged);
  const order = from.kind === "set" && isSequence(to) ? " They take the set's sorted order." : "";
  const effect = example ? `On the way, ${changeText(board, example)}.` : `The elements stay as they are.${order}`;
  return board
    .column("written", `Written: ${shortType(from.type)}`, leafItems(board, "written", leaves, "from"))
    .step("written", "Written", `${board.text(from)} is ${withArticle(shortType(from.type))}.`, argument.range)
    .column("converted", `Converted: ${shortType(to.type)}`, leafItems(board, "converted", leaves, "to"))
    .step("converted", "Converted", `${because}, so Terraform converts it. ${effect}`, argument.range)
    .done();
}
