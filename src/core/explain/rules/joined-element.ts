import { goQuote, type Path } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { isSequence, stringValue, valueAt, visitDeep, type SequenceValue, type Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import { nextChange, notesOn } from "../read/changes.ts";
import { alike, isEdit } from "../read/compare.ts";
import type { Argument } from "../read/flow.ts";
import { identityOf } from "../read/identity.ts";
import { isSecretAt } from "../read/secrets.ts";
import { bare } from "../read/source.ts";
import { argumentAt, type Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { nameOf } from "../stories/untold.ts";
import { fix } from "./edits.ts";

/** An element that was meant as several. */
interface Joined {
  readonly argument: Argument;
  readonly list: SequenceValue;
  readonly element: Value;
  /** Empty if the element is unknown. */
  readonly parts: readonly string[];
  readonly secret: boolean;
  /** The plan that shows what the API made of it. */
  readonly change?: ResourceChange;
}

/** Arguments whose elements are free text, where a comma is ordinary. */
const FREE_TEXT = /command|arg(s|uments)|entry_?point|param|option|inline|pattern|header|^input$|^triggers|^test$/;

/** A comma-joined string is passed as one element. */
export const rule: Rule = {
  kind: "joined-element",
  rank: 80,
  detect: ({ trace, plan }) => (trace ? joinedElement(trace) : reportedJoinedElements(plan.resources)),
};

function joinedElement(trace: Trace): Suspect[] {
  const joins = new Set<string | undefined>();
  for (const { event } of trace.events("called")) {
    if (event.name === "join" && event.args[0]?.kind === "string" && event.args[0].value.trim() === ",")
      joins.add(identityOf(event.result));
  }
  joins.delete(undefined);
  return trace.events("argument-set").flatMap(({ event, site }): Suspect | [] => {
    const list = event.written;
    if (!isSequence(list) || trace.place(site.address).resource?.mode !== "managed") return [];
    const argument = argumentAt(site);
    const found = findJoined(list, argument.path, (element) => joins.has(identityOf(element)));
    if (!found) return [];
    const change = [trace.change(site.address), nextChange(trace, site.address)].find(
      (each) => each && wasSplit(each, argument.path, found.parts),
    );
    return suspect({ argument, list, ...found, secret: trace.isSecret(argument, list), change }, trace);
  });
}

function reportedJoinedElements(changes: readonly ResourceChange[]): Suspect[] {
  const suspects: Suspect[] = [];
  for (const change of changes) {
    visitDeep(change.after, (list, path) => {
      const found = isSequence(list) && change.action !== "read" && findJoined(list, path, () => false);
      if (!found) return;
      const split = wasSplit(change, path, found.parts) ? change : undefined;
      suspects.push(
        suspect({
          argument: { address: change.address, path },
          list,
          ...found,
          secret: isSecretAt(change.after, path),
          change: split,
        }),
      );
    });
  }
  return suspects;
}

function findJoined(
  list: SequenceValue,
  path: Path,
  isJoin: (element: Value) => boolean,
): Pick<Joined, "element" | "parts"> | undefined {
  for (const element of list.items) {
    const parts = element.kind === "string" && element.value.includes(",") ? element.value.split(/, ?/) : [];
    const isSuspect =
      parts.length > 0 ? areOfAKind(parts) : element.kind === "unknown" && list.items.length === 1 && isJoin(element);
    if (isSuspect && !path.some((step) => FREE_TEXT.test(`${step}`))) return { element, parts };
  }
  return undefined;
}

const SHAPES = [
  /^[\d.]{7,}(\/\d+)?$/,
  /^[\da-f]*:[\da-f:]+(\/\d+)?$/i,
  /^[\w*@+-]+(\.[\w@+-]+)*\.[a-z]{2,}\.?$/i,
  /^\d{12}$/,
];

/** Ids with one prefix, addresses or host names: things that are listed, and never hold a comma themselves. */
function areOfAKind(parts: readonly string[]): boolean {
  if (parts.some((part) => !/^[^\s="{}]+$/.test(part))) return false;
  const prefix = parts[0]!.slice(0, 3);
  return (
    SHAPES.some((shape) => parts.every((part) => shape.test(part))) ||
    parts.every((part) => part.length > 3 && part.startsWith(prefix))
  );
}

function wasSplit(change: ResourceChange, path: Path, parts: readonly string[]): boolean {
  const before = isEdit(change) ? valueAt(change.before, path) : undefined;
  return (
    !!before &&
    isSequence(before) &&
    parts.length > 0 &&
    parts.slice(0, 5).every((part) => before.items.some((item) => alike(item, stringValue(part))))
  );
}

function suspect(joined: Joined, trace?: Trace): Suspect {
  const { argument, parts, change } = joined;
  const tell: Suspect["tell"] = () => ({
    title: `${nameOf(argument)} gets one comma-joined element${parts.length > 0 ? `, not ${parts.length}` : ""}`,
    summary: `Brackets do not split a string, and Terraform does not split at commas.${change ? " The API does, so the state never matches and every plan shows the same change." : ""}`,
    layer: "configuration",
    shows: "plan",
    fixes: trace ? fixes(trace, joined) : [],
    ...draw(joined, trace),
  });
  const errors = trace?.history.applied?.diagnostics.filter(({ address }) => address === argument.address);
  return { argument, errors, tell };
}

function draw({ argument, list, element, parts, secret, change }: Joined, trace?: Trace): Drawn {
  const board = new Storyboard(secret);
  const name = nameOf(argument);
  const values = parts.map((part) => stringValue(part));
  const pieces = (key: string, more: object): ReturnType<typeof excerpt> =>
    excerpt(key, values, (value, index) => board.item(`part${index}`, value, more));
  const position = list.items.indexOf(element);

  board.column("string", "One string", [board.item("joined", element, { note: "string" })]);
  const what =
    parts.length > 0
      ? `${board.text(element)} looks like ${parts.length} values, but it is one string.`
      : "join() makes one string, with commas in it.";
  board.step("string", "One string", what, element.origin?.range);

  const children = excerpt(
    "list",
    list.items,
    (item, index) => board.item(index === position ? "joined" : `e${index}`, item),
    [position],
  );
  board.column("list", name, [{ id: "list", text: "list", note: counted(list.items.length, "element"), children }]);
  board.step(
    "element",
    "One element",
    `Nothing splits it at the commas, so ${name} has ${counted(list.items.length, "element")}, and the string is sent as it is.`,
    argument.range,
  );

  if (change) {
    const note = notesOn(trace, argument).find(({ effect }) => effect === "split");
    board.column("saved", "Returned and saved", pieces("saved", { from: ["joined"] }));
    board.step(
      "saved",
      "Split by the API",
      `${note?.text ?? "The API splits it."} So the state holds ${board.list(values)}.`,
    );
    board.column("plan", "Every plan", [
      ...pieces("plan", { state: "removed" }),
      board.item("again", element, { state: "added" }),
    ]);
    board.step(
      "again",
      "Every plan",
      `The configuration still has the one string. So every plan removes ${parts.length} elements and adds it again.`,
      argument.range,
    );
  } else if (parts.length > 0) {
    board.column("meant", "After split()", pieces("meant", { from: ["joined"] }));
    board.step(
      "split",
      "What was meant",
      `split() would make ${parts.length} elements of it: ${board.list(values)}.`,
      argument.range,
    );
  }
  return board.done();
}

function fixes(trace: Trace, { argument, element, parts }: Joined): Fix[] {
  const { source } = trace;
  const found: Fix[] = [];
  const written = source.expression(argument.range);
  const only = written?.kind === "tuple" && written.items.length === 1 ? bare(written.items[0]!) : undefined;
  const inner = only ?? (written && bare(written));
  const code = (text: string): string => (trace.terraform011 ? `["\${${text}}"]` : text);
  const made = source.expression(element.origin?.range);
  if (made?.kind === "string" && source.parent(made)?.kind === "tuple") {
    found.push(fix("Write them as separate elements", { range: made.range, text: parts.map(goQuote).join(", ") }));
  }
  if (only?.kind === "call" && only.name === "join" && only.args.length === 2) {
    found.push(
      fix("Pass the list without join()", { range: written!.range, text: code(source.text(only.args[1]!.range)) }),
    );
  } else if (written && inner && inner.kind !== "string" && !(trace.terraform011 && inner.kind === "tuple")) {
    const text = source.text(inner.range);
    const isString =
      only &&
      !trace
        .events("bracketed")
        .some(({ event }) => event.range.start === written.range.start && event.range.file === written.range.file);
    const separator = element.kind === "string" && element.value.includes(", ") ? '", "' : '","';
    found.push(
      fix("Split it with split()", {
        range: written.range,
        text: code(`split(${separator}, ${isString ? text : `join(${separator}, ${text})`})`),
      }),
    );
  }
  return found;
}
