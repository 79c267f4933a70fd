import type { Item, Step } from "./step.ts";

const STATES = new Map(
  Object.entries({ added: "added", removed: "removed", changed: "changed", error: "the problem" }),
);

/** A note that names an action says more than the state does. */
const ACTION = /\b(add|remov|chang|creat|updat|replac|destroy)/;

/** An item as one line of text, with all that its picture says. */
function itemText({ text, note, state, children }: Item): string {
  const said = ACTION.test(note ?? "") ? undefined : STATES.get(state ?? "");
  const remarks = [note, said].filter(Boolean).join(", ");
  const body = children ? `${text} [${children.map(itemText).join(", ")}]` : text;
  return remarks ? `${body} (${remarks})` : body;
}

/** A step for the terminal and for screen readers: its caption, then a line for each column. */
export function stepText({ caption, frame }: Step): string {
  const columns = frame.columns.map(({ title, items }) => `${title}: ${items.map(itemText).join(", ") || "nothing"}`);
  return [caption, ...columns].join("\n");
}
