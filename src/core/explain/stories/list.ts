import { capitalised } from "../../base/index.ts";
import { isSequence, type SequenceValue } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { citeShapes, cloudOf, otherShape } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import { rangesOf } from "../read/sets.ts";
import { argumentAt, type Trace } from "../read/trace.ts";
import type { Item, UntoldStory } from "../step.ts";
import { nameOf, untold } from "./untold.ts";

/** The counterpart of a set's story: a list argument that keeps the order in which it was written. */
export function keptOrderStories(trace: Trace): UntoldStory[] {
  return trace.events("argument-set").flatMap(({ event: { written }, site }) => {
    if (!isSequence(written) || written.kind === "set" || written.items.length < 2) return [];
    const argument = argumentAt(site);
    const member = trace.member(argument);
    if (!member || !("type" in member) || member.type.kind !== "list") return [];
    return untold("list", argument, `${nameOf(argument)} keeps its order`, () => listSteps(trace, argument, written));
  });
}

function listSteps(trace: Trace, argument: Argument, list: SequenceValue): Drawn {
  const board = new Storyboard(trace.isSecret(argument, list)).tellApart(list.items);
  const items = (key: string, numbered: boolean): Item[] =>
    excerpt(key, list.items, (item, index) =>
      board.item(`e${index}`, item, numbered ? { note: `index ${index}` } : {}),
    );
  const [name, cloud, first] = [nameOf(argument), cloudOf(trace, argument.address), board.text(list.items[0]!)];
  const asSet = otherShape(trace, argument, "set");
  return board
    .column("written", "You wrote", items("written", false))
    .step("written", "Written", `You wrote ${board.list(list.items)}, in this order.`, ...rangesOf(list.items))
    .column("printed", "The plan prints, by index", items("printed", true))
    .step(
      "printed",
      "Printed",
      `${name} is a list, so each element keeps its index, and the plan prints ${first} first.${asSet ? ` ${citeShapes(asSet, "list")}` : ""}`,
      argument.range,
    )
    .column("sent", `Sent to ${cloud}, by index`, items("sent", false))
    .step(
      "sent",
      "Sent",
      `Nothing is hashed or sorted. ${capitalised(cloud)} gets ${first} first, as you wrote it.`,
      argument.range,
    )
    .done();
}
