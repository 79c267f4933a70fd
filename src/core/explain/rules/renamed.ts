import { groupBy, type Range } from "../../base/index.ts";
import { declaredAddress, formatModule } from "../../state/index.ts";
import { keyedPartsOf } from "../../values/index.ts";
import { placeName } from "../causes/differences.ts";
import { movedBlock, movesFor, type Move } from "../causes/moves.ts";
import { isNameLike, renameKey, renamesOf, type Rename } from "../causes/renames.ts";
import { changeItem } from "../causes/wording.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted, listing } from "../draw/words.ts";
import type { Fix } from "../finding.ts";
import { isInReport, type Inquiry } from "../inquiry.ts";
import type { Trace } from "../read/trace.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";
import { fix, insertion } from "./edits.ts";

/** One object is destroyed and its like is created, where a `moved` block would keep it. */
export const rule: Rule = {
  kind: "renamed",
  rank: 46,
  cause: {
    claim({ change, difference }, inquiry) {
      const renames = renamesOf(inquiry);
      const rename = difference ? undefined : renames.get(change);
      // Blocks for an object and for those that hold its id only work together.
      const together = rename && [rename, ...rename.needs.flatMap((needed) => renames.get(needed) ?? [])];
      return together?.flatMap((each) => [
        `renamed ${renameKey(each)}`,
        `renamed ${declaredAddress(each.old.instance)}`,
      ]);
    },
    tell,
  },
};

function tell({ ends }: Root, inquiry: Inquiry): ToldCause {
  const renames = [...new Set(ends.map(({ change }) => renamesOf(inquiry).get(change)!))];
  const moves = movesFor(renames, inquiry);
  const [{ old, fresh }, move] = [renames[0]!, moves[0]!];
  const inModule = move.module.length > 0 ? `${formatModule(move.module)}.` : "";
  const more = moves.length > 1 ? `, and ${moves.length - 1} more` : "";
  const edited = [...new Set(renames.flatMap(({ edits }) => edits.slice(0, 4).map(placeName)))];
  const blocks = moves.length === 1 ? "A moved block keeps" : `${counted(moves.length, "moved block")} keep`;
  const range = inquiry.trace && blockOf(move, inquiry.trace)?.range;
  const places = [
    ...new Set(moves.map(({ module }) => formatModule(module.map(({ name }) => ({ name }))) || "the root module")),
  ];
  // Lines that are cut, or that have no name to know the object by, fit two different objects as well.
  const isGuess =
    isInReport(inquiry) &&
    ([old, fresh].some(({ cut, isAbridged }) => cut || isAbridged) ||
      ![...keyedPartsOf(old.before)].some(([name]) => isNameLike([name])));
  return {
    argument: { address: old.address, path: [], range },
    title: `${inModule}${move.from} ${isGuess ? "seems to have become" : "is now"} ${inModule}${move.to}${more}`,
    summary: [
      `Terraform knows an object only by its address, so it destroys ${old.address} and creates ${fresh.address} ${isGuess ? "with values that agree as far as they are shown. If they are two different objects, one was taken out of the configuration and the other added" : "with the same values"}.`,
      `${blocks} ${renames.length === 1 ? "the object" : `all ${renames.length} objects`}.`,
      edited.length > 0 && `After the move, ${listing(edited, 3)} would still change.`,
    ]
      .filter(Boolean)
      .join(" "),
    layer: "configuration",
    shows: "plan",
    fixes: inquiry.trace ? fixesFor(moves, inquiry.trace) : [],
    advice: `Add ${moves.length === 1 ? "this block" : "these blocks"} to ${listing(places)}. Before Terraform 1.1, run terraform state mv with the same addresses.`,
    snippet: moves.map(movedBlock).join("\n\n"),
    isFinding: true,
    ...draw(renames, range),
  };
}

/** The resource or module call that a move leads to. */
function blockOf({ module, fresh }: Move, { source }: Trace): { range: Range; blockRange: Range } | undefined {
  const { instance } = fresh;
  const holder = source.module(
    `${formatModule(module)}${module.length > 0 ? "." : ""}${instance.type}.${instance.name}`,
  );
  const call = instance.module[module.length];
  return call ? holder?.calls.get(call.name) : holder?.resources.get(`${instance.type}.${instance.name}`);
}

function fixesFor(moves: readonly Move[], trace: Trace): Fix[] {
  const byBlock = groupBy(moves, (move) => blockOf(move, trace)?.blockRange);
  const edits = [...byBlock].flatMap(([range, own]) =>
    range && !range.file.endsWith(".json")
      ? insertion(range, range.end, own.map((move) => `\n\n${movedBlock(move)}`).join(""))
      : [],
  );
  return edits.length === byBlock.size
    ? [fix(moves.length === 1 ? "Add a moved block" : "Add moved blocks", ...edits)]
    : [];
}

function draw(renames: readonly Rename[], range: Range | undefined): Drawn {
  const board = new Storyboard();
  const [{ old, fresh }] = renames as [Rename];
  board.column(
    "state",
    "In the state",
    excerpt("state", renames, (each, index) => ({ id: `r${index}`, text: each.old.address })),
  );
  board.step("state", "In the state", `The state holds an object under the address ${old.address}.`);
  board.column(
    "now",
    "In the configuration",
    excerpt("now", renames, (each, index) => ({ id: `r${index}`, text: each.fresh.address, state: "changed" })),
  );
  board.step(
    "configured",
    "Configured",
    `The configuration describes the same object as ${fresh.address}, and no longer has the old address.`,
    range,
  );
  const halves = renames
    .slice(0, 4)
    .flatMap((each, index) => [each.old, each.fresh].map((change) => changeItem(change, [`r${index}`])));
  board.column("outcome", "The plan", halves);
  return board
    .step(
      "outcome",
      "The outcome",
      "Nothing tells Terraform that the two belong together, so it destroys the one and creates the other.",
      range,
    )
    .done();
}
