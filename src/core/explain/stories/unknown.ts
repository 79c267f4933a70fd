import { capitalised, type Range } from "../../base/index.ts";
import { SENSITIVE } from "../../render/index.ts";
import { formatNumber, type Cause, type Refinement, type Value } from "../../values/index.ts";
import type { Storyboard } from "../draw/storyboard.ts";
import { counted } from "../draw/words.ts";
import { causeName, chainTo, rootReason } from "../read/causes.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Item } from "../step.ts";

/** The id of the unknown value, as it travels from column to column. */
export const TRAVELLER = "unknown";

const MOST_HOPS = 3;

export function unknownItem(text: string, note: string = "known after apply"): Item {
  return { id: TRAVELLER, text, note, state: "unknown" };
}

/**
 * Draws how an unknown gets from its cause into `value`: a step for the cause, and one for each of the last hops.
 * The hop at `end` is left for the caller to draw.
 */
export function drawChain(board: Storyboard, trace: Trace, value: Value, end?: Range): void {
  const [root, ...links] = chainTo(value);
  const validating = root?.reason === "validation";
  const [label, note] = validating ? ["Validate", "unknown while validating"] : ["The cause", undefined];
  const name = root?.address ? causeName(root) : "a value";
  board.column("cause", label, [unknownItem(name, note)]);
  board.step("cause", label, causeCaption(trace, root), root?.range ?? placeOfCause(trace, root));

  const hops = distinctHops(board, trace, links, name).filter(({ link }) => !within(end, link.range));
  const skipped = Math.max(0, hops.length - MOST_HOPS);
  const passed: Item[] = skipped > 0 ? [{ id: "skipped", text: `… ${counted(skipped, "step")}`, state: "muted" }] : [];
  for (const [index, { link, text }] of hops.slice(skipped).entries()) {
    const the = index === 0 && skipped > 0 ? `After ${counted(skipped, "more step")}, the` : "The";
    const isReference = link.reason === "reference";
    const caption = isReference
      ? `${the} unknown is passed on through ${text}.`
      : `${the} expression ${text} needs that value, so its result is unknown too.`;
    board.column("way", "On the way", [...passed, unknownItem(text, note)]);
    board.step(`hop${index}`, isReference ? "Passed on" : "Spreads", caption, link.range);
    passed.push({ id: `hop${index}`, text, state: "muted" });
  }
}

/** The reading of the cause itself is no hop, and neither is a link that only repeats the one before. */
function distinctHops(
  board: Storyboard,
  trace: Trace,
  links: readonly Cause[],
  first: string,
): { link: Cause; text: string }[] {
  const hops: { link: Cause; text: string }[] = [];
  for (const link of links) {
    const source = trace.source.text(link.range);
    const text = link.reason === "reference" ? (link.address ?? source) : board.derived(source, SENSITIVE);
    const previous = hops.at(-1)?.text ?? first;
    if (text && !previous.endsWith(text) && !(link.reason === "reference" && previous.startsWith(text)))
      hops.push({ link, text });
  }
  return hops;
}

function placeOfCause(trace: Trace, root: Cause | undefined): Range | undefined {
  if (!root?.address) return undefined;
  return trace.change(root.address)?.range ?? trace.source.variable(root.address)?.range;
}

function causeCaption(trace: Trace, root: Cause | undefined): string {
  if (root?.reason === "validation") {
    const what = trace.place(root.address ?? "").resource ? "attribute of a resource" : "variable";
    return `Before it plans, Terraform validates. In that phase every ${what} is unknown, even one that has a value. So is ${causeName(root)}.`;
  }
  if (root?.reason !== "computed") return `${sentence(rootReason(root))}, so it is unknown while planning.`;
  const action = trace.change(root.address ?? "")?.action;
  const when = action === "update" ? "updates" : action === "create" || !action ? "creates" : "replaces";
  return `${causeName(root)} is unknown while planning. The provider sets it when it ${when} the resource.`;
}

/** A clause that begins with an address keeps its spelling. */
function sentence(clause: string): string {
  return /^(it|validation) /.test(clause) ? capitalised(clause) : clause;
}

/** What is known about an unknown value and its cause, for the hover and the console. */
export function describeUnknown(value: Value): string {
  const facts = value.kind === "unknown" && value.refinement ? refinementFacts(value.refinement) : [];
  const known = facts.length > 0 ? ` It is known that it ${facts.join(" and ")}.` : "";
  return `Unknown, because ${rootReason(chainTo(value)[0])}.${value.marks?.includes("sensitive") ? "" : known}`;
}

function refinementFacts({ notNull, prefix, minLength, maxLength, lower, upper }: Refinement): string[] {
  return [
    notNull && "is not null",
    prefix && `starts with ${JSON.stringify(prefix)}`,
    minLength && `has at least ${counted(minLength, "element")}`,
    maxLength !== undefined && `has at most ${counted(maxLength, "element")}`,
    lower && `is ${lower.inclusive ? "at least" : "above"} ${formatNumber(lower.value)}`,
    upper && `is ${upper.inclusive ? "at most" : "below"} ${formatNumber(upper.value)}`,
  ].flatMap((fact) => fact || []);
}

export const UNKNOWN_BLOCKS_ADVICE =
  "Give for_each a collection whose length is known while planning, such as the variable that the other resources are counted from, and use the unknown values only inside content. Or apply those resources first, with -target.";
