import { startsWithPath } from "../../base/index.ts";
import { isSequence, isWhollyKnown, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import type { Fix, Suspect } from "../finding.ts";
import { causeName, chainTo } from "../read/causes.ts";
import { releaseFixes } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import { settingOf } from "../read/sets.ts";
import type { Trace, TracedOf } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import type { UntoldStory } from "../step.ts";
import { TRAVELLER, unknownItem } from "../stories/unknown.ts";
import { nameOf, untold } from "../stories/untold.ts";
import { fix, insertion } from "./edits.ts";

type Loss = TracedOf<"list-lost-type">;

/** Up to 0.11, a list that holds an unknown becomes a string, and is refused. */
export const rule: Rule = {
  kind: "list-lost-type",
  rank: 10,
  detect: ({ trace }) => (trace ? listLostType(trace) : []),
};

function listLostType(trace: Trace): Suspect[] {
  return trace.events("list-lost-type").flatMap((loss): Suspect | [] => {
    if (loss.event.accepted) return [];
    const argument = argumentOf(trace, loss);
    const name = nameOf(argument);
    const tell: Suspect["tell"] = () => ({
      title: `The list for ${name} has turned into a string`,
      summary: `Up to 0.11 an unknown value has no type, so a list with one unknown element becomes a single unknown string.${loss.event.bracketed ? " Brackets make that a list of one string, which has none of a block's fields." : ""}`,
      layer: "Terraform",
      shows: "error",
      fixes: [...bracketFixes(loss, argument), ...releaseFixes(trace, "language")],
      ...draw(trace, loss, argument),
    });
    const errors = trace.errors
      .allAt(trace.source.resource(argument.address)?.blockRange, "should-be-a-list", "field-not-set")
      .filter(({ operands }) => startsWithPath(operands!.path!, argument.path));
    return { argument, errors, tell };
  });
}

/** Where brackets get the string past the provider, there is no fault, but the reason is worth seeing. */
export function workaroundStories(trace: Trace): UntoldStory[] {
  return trace.events("list-lost-type").flatMap((loss) => {
    const argument = argumentOf(trace, loss);
    return loss.event.accepted
      ? untold("bracket-workaround", argument, `Why ${nameOf(argument)} passes in brackets`, () =>
          draw(trace, loss, argument),
        )
      : [];
  });
}

function argumentOf(trace: Trace, { event: { path }, site: { address } }: Loss): Argument {
  return { address, path, range: settingOf(trace, { address, path })?.site.range };
}

function bracketFixes({ event }: Loss, { range }: Argument): Fix[] {
  if (event.bracketed || !range || range.file.endsWith(".json")) return [];
  return [fix("Put brackets around it", insertion(range, range.start, "["), insertion(range, range.end, "]"))];
}

/** The list as it was before it lost its type: the last one that was passed on with the same unknown in it. */
function listBefore(trace: Trace, lost: Value): Value | undefined {
  const [root] = chainTo(lost);
  const holdsRoot = (value: Value): boolean => isSequence(value) && !isWhollyKnown(value) && chainTo(value)[0] === root;
  return trace
    .events("argument-set")
    .findLast(({ event, site }) => !trace.place(site.address).resource && holdsRoot(event.written))?.event.written;
}

function draw(trace: Trace, { event }: Loss, argument: Argument): Drawn {
  const lost = settingOf(trace, argument)?.event.written;
  const board = new Storyboard(trace.isSecret(argument));
  const [root] = lost ? chainTo(lost) : [];
  const list = lost && listBefore(trace, lost);
  const culprit = root?.address ? causeName(root) : "one of its elements";
  const source = board.derived(`"${event.sourceText}"`, "the source text");

  const children =
    list && isSequence(list)
      ? excerpt("list", list.items, (item, index) =>
          board.item(
            `e${index}`,
            item,
            item.kind === "unknown" && item.cause ? { text: causeName(chainTo(item)[0]!), note: "unknown" } : {},
          ),
        )
      : [{ ...unknownItem(culprit, "unknown"), id: "e0" }];
  board.column("list", "The list", [{ id: "list", text: "list", children }]);
  board.step(
    "list",
    "A list",
    `The list holds ${culprit}, which is unknown while Terraform validates, even once the resource exists.`,
    list?.origin?.range ?? root?.range,
  );

  board.column("string", "After interpolation", [
    { ...unknownItem("one unknown string", "no longer a list"), from: ["list", ...children.map(({ id }) => id)] },
  ]);
  board.step(
    "collapsed",
    "Becomes a string",
    `${trace.tool} has one marker for "unknown", and it is a string. The whole result of ${source} is replaced by it, so the list is gone.`,
    argument.range,
  );

  const text = { id: TRAVELLER, text: source, note: "a string" };
  const state = event.accepted ? undefined : ("error" as const);
  board.column("provider", "The provider sees", [
    event.bracketed ? { id: "brackets", text: "list", children: [text], state } : { ...text, state },
  ]);
  const verdict = !event.bracketed
    ? `That is a string, so it answers "${nameOf(argument)}: should be a list".`
    : event.accepted
      ? "The brackets make that a list, which is all that it checks. The real elements are spliced in once they are known."
      : "The brackets make that a list, but its one element is a string with no fields, so each required field is reported as not set.";
  return board
    .step(
      "checked",
      event.accepted ? "Passes" : "Refused",
      `For an unknown value the provider checks the source text instead. ${verdict}`,
      argument.range,
    )
    .done();
}
