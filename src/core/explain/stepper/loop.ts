import { append, type Range } from "../../base/index.ts";
import type { Reduction } from "../../evaluate/index.ts";
import type { For } from "../../syntax/index.ts";
import { holdsMark, isRecord, isWhollyKnown, objectValue, tupleValue, type Value } from "../../values/index.ts";
import type { Marked } from "../draw/picture.ts";
import { counted, figure } from "../draw/words.ts";
import { within } from "../read/source.ts";
import type { Narrator, Panel } from "./narrator.ts";
import { resultItem } from "./operations.ts";
import {
  operandsOf,
  ownErrors,
  partFor,
  partsOfRound,
  turnsOf,
  unwrapped,
  type Effect,
  type Turn,
} from "./reductions.ts";
import { errorRemark, inWords, kindOf, takeoverRemark } from "./remarks.ts";

const FOLDED: Record<Effect, (count: number) => string> = {
  added: (count) => `${counted(count, "element")} added`,
  filtered: (count) => `${counted(count, "element")} left out by the filter`,
  grouped: (count) => `${counted(count, "value")} added to a group`,
  repeated: (count) => `${counted(count, "key")} repeated`,
  undecided: (count) => `${counted(count, "round")} undecided`,
  failed: (count) => `${counted(count, "round")} failed`,
};

/** The first few rounds, and the first in which each other kind of thing happens. */
function turnsToShow(narrator: Narrator, loop: Reduction, turns: readonly Turn[]): Set<Turn> {
  const first = narrator.isCrowded ? 0 : loop.rounds.length > 0 ? 2 : 3;
  const shown = new Set(turns.slice(0, first));
  const kinds = new Set<string>();
  for (const turn of turns) {
    const value = turn.value?.value;
    const kind = `${turn.effect} ${value && isWhollyKnown(value)} ${value && holdsMark(value, "sensitive")}`;
    const fails = turn.effect === "failed" || turn.effect === "repeated";
    if (kinds.has(kind) || (narrator.isCrowded && !fails)) continue;
    kinds.add(kind);
    shown.add(turn);
    if (turn.effect === "repeated" || turn.effect === "grouped")
      shown.add(turns.find(({ target }) => target === turn.target)!);
  }
  const wanted = turns.find((turn) =>
    partsOfRound(turn).some(({ expression }) => within(narrator.wanted, expression.range)),
  );
  if (wanted) shown.add(wanted);
  // Folding one round away would take a step too.
  turns.forEach((turn, index) => {
    const isAlone =
      index > 0 && shown.has(turns[index - 1]!) && (index === turns.length - 1 || shown.has(turns[index + 1]!));
    if (isAlone && !narrator.isCrowded) shown.add(turn);
  });
  return shown;
}

/** The steps of one `for`: its collection, its rounds and its result. `tellPart` tells what is inside a round. */
export class LoopSteps {
  private readonly narrator: Narrator;
  private readonly loop: Reduction;
  private readonly expression: For;
  private readonly collection: Reduction;
  private readonly turns: readonly Turn[];
  private readonly tellPart: (part: Reduction) => void;
  private readonly columns: readonly [string, string];

  constructor(narrator: Narrator, loop: Reduction, tellPart: (part: Reduction) => void) {
    this.narrator = narrator;
    this.loop = loop;
    this.expression = loop.expression as For;
    this.collection = partFor(loop, this.expression.collection)!;
    this.turns = turnsOf(loop);
    this.tellPart = tellPart;
    this.columns = [narrator.columnOf([this.collection]) ?? narrator.freshColumn("over"), narrator.freshColumn("made")];
  }

  tell(): void {
    const { narrator, turns, collection } = this;
    const isSecret = narrator.picture.hides(collection.value);
    // How many elements a sensitive collection has is sensitive too.
    const shown = isSecret ? new Set<Turn>() : turnsToShow(narrator, this.loop, turns);
    let folded: Turn[] = [];
    for (const turn of isSecret ? [] : turns) {
      if (!shown.has(turn)) folded.push(turn);
      else {
        this.tellFolded(folded);
        folded = [];
        narrator.secretly(
          partsOfRound(turn).some((part) => part !== turn.value && narrator.picture.hides(part.value)),
          () => this.tellTurn(turn),
        );
      }
    }
    if (shown.size > 0) this.tellFolded(folded);
    this.tellResult();
  }

  /** One operation on values that are plain to see fits into the round's own step. */
  private isBrief(part: Reduction): boolean {
    const inner = unwrapped(part);
    if (this.narrator.isEvident(inner)) return true;
    const isSimple = ["template", "object", "tuple", "binary", "unary"].includes(inner.expression.kind);
    return (
      isSimple && inner.errors.length === 0 && operandsOf(inner).every((operand) => this.narrator.isEvident(operand))
    );
  }

  private tellTurn(turn: Turn): void {
    const { narrator, expression } = this;
    const { picture } = narrator;
    const parts = partsOfRound(turn);
    const { scope } = parts[0]!;
    const names = [expression.keyName && scope.names?.outer, scope.names].flatMap((bound) =>
      bound ? `${bound.name} is ${picture.text(bound.value, 48)}` : [],
    );
    const label = `Round ${[...this.loop.rounds, turn.index].map((index) => Number(index) + 1).join(".")}`;
    const opening = `Round ${turn.index + 1} of ${figure(this.turns.length)}: ${names.join(", and ")}.`;
    const order =
      turn.index === 0 && this.collection.value.kind === "set"
        ? "A set gives its elements in sorted order."
        : turn.index === 0 && isRecord(this.collection.value) && "Keys come in sorted order.";
    const detailed = parts.filter((part) => !this.isBrief(part));
    if (detailed.length > 0) {
      const element = { expression: { ...expression, range: this.namesRange() }, value: scope.names!.value, scope };
      narrator.tell({ label, caption: [opening, order], panels: this.panels(turn.index, turn, false), focus: element });
      detailed.forEach(this.tellPart);
    }
    narrator.tell({
      label:
        detailed.length > 0
          ? turn.effect === "filtered"
            ? "Left out"
            : turn.effect === "added"
              ? "Added"
              : label
          : label,
      caption: [
        detailed.length === 0 && opening,
        detailed.length === 0
          ? order
          : `Back in round ${turn.index + 1} of the loop over ${narrator.name(this.collection)}.`,
        this.effectOf(turn),
      ],
      panels: this.panels(turn.index + 1, turn, true),
      focus: parts.at(-1)!,
      also: parts.slice(0, -1).map((part) => part.expression.range),
    });
  }

  /** Where the name of the element stands, between `for` and `in`. */
  private namesRange(): Range {
    const { range, collection, valueName } = this.expression;
    const head = this.narrator.picture.source({ ...range, end: collection.range.start });
    const start = range.start + Math.max(0, head.lastIndexOf(valueName, head.lastIndexOf("in") - 1));
    return { ...range, start, end: start + valueName.length };
  }

  private effectOf({ effect, condition, key, value, index }: Turn): string {
    const { narrator } = this;
    const { picture } = narrator;
    const filter = condition && `The filter ${narrator.name(condition).replace(/^the .*/, "")}`.trim();
    if (effect === "failed") return `Round ${index + 1} fails, and adds nothing.`;
    if (effect === "filtered") return `${filter} is false, so this element is left out.`;
    if (effect === "undecided") {
      const unknown = (key ?? condition)?.value.kind === "unknown";
      const what = key ? "The key" : filter;
      return unknown
        ? `${what} is unknown, so nothing can be known of the whole result.`
        : `${what} is ${inWords(picture, (key ?? condition)!.value)}, which cannot stand there.`;
    }
    const passes = filter ? `${filter} is true. ` : "";
    const [name, text] = [key && picture.text(key.value), picture.text(value!.value)];
    if (effect === "repeated") return `${passes}The key is ${name}, which an earlier round has taken.`;
    if (effect === "grouped")
      return `${passes}The key ${name} is there already, and the dots add ${text} to its group.`;
    return `${passes}${name ? `The key ${name} gets ${text}` : `It adds ${text}`}.`;
  }

  private tellFolded(folded: readonly Turn[]): void {
    const [first, last] = [folded[0], folded.at(-1)];
    if (!first || !last) return;
    const counts = new Map<Effect, number>();
    for (const { effect } of folded) counts.set(effect, (counts.get(effect) ?? 0) + 1);
    const [from, to] = [first, last].map(({ index }) => figure(index + 1));
    const rounds = first === last ? `Round ${from} goes` : `Rounds ${from} to ${to} go`;
    const value = this.soFar(last.index + 1);
    this.narrator.tell({
      label: `${figure(folded.length)} more`,
      caption: [`${rounds} the same way: ${[...counts].map(([effect, count]) => FOLDED[effect](count)).join(", ")}.`],
      panels: this.panels(last.index + 1, last, true, true),
      focus: { expression: this.expression, value, scope: this.loop.scope },
    });
  }

  private tellResult(): void {
    const { narrator, loop, collection, turns } = this;
    const { picture } = narrator;
    const given = picture.side();
    const source = resultItem(given, collection, { depth: 1 });
    const made = resultItem(picture.side(given), loop, { depth: 2 });
    const isHidden = picture.hides(collection.value);
    const deciders = turns.flatMap(({ condition, key }) => [condition, key].filter((part) => part !== undefined));
    const caption =
      loop.errors.length > 0
        ? ownErrors(loop).length > 0
          ? "The for expression fails."
          : "The for expression has no value, because a part of it failed."
        : turns.length === 0 && collection.value.kind !== "unknown" && !isHidden
          ? `${narrator.name(collection, "The")} is empty, so there are no rounds, and the result is ${kindOf(picture, loop.value)}.`
          : loop.value.kind === "unknown" || picture.hides(loop.value)
            ? `The result of the for expression is ${inWords(picture, loop.value)}.`
            : `The rounds are over, and have made ${kindOf(picture, loop.value)}.`;
    const children = made.children?.map((child) => ({ ...child, from: undefined }));
    narrator.tell({
      label: "for",
      caption: [caption, takeoverRemark(narrator, loop, [collection, ...deciders]), errorRemark(narrator, loop)],
      panels: [
        { key: this.columns[0], title: narrator.name(collection, "The"), items: [source] },
        { key: this.columns[1], title: "Result", items: [{ ...made, children, from: [source.id] }] },
      ],
      focus: loop,
    });
  }

  /** The result as the first `count` rounds leave it. */
  private soFar(count: number): Value {
    const kept = this.turns.slice(0, count).filter(({ effect }) => effect === "added" || effect === "grouped");
    if (!this.expression.key) return tupleValue(kept.map(({ value }) => value!.value));
    const groups = new Map<string, Value[]>();
    for (const { target, value } of kept) append(groups, String(target), value!.value);
    return objectValue(
      [...groups].map(([key, values]) => [key, this.expression.group ? tupleValue(values) : values[0]!]),
    );
  }

  private panels(count: number, turn: Turn, done: boolean, quiet: boolean = false): Panel[] {
    const { narrator, collection } = this;
    const { picture } = narrator;
    const passed = this.turns
      .slice(0, count)
      .filter(({ effect }) => effect === "filtered")
      .slice(0, 3);
    const fails = done && (turn.effect === "failed" || turn.effect === "repeated");
    const left = done && turn.effect === "filtered";
    const current: Marked = {
      path: [turn.source],
      note: left ? "left out" : quiet ? undefined : "this round",
      ...(fails && { state: "error" }),
      ...(left && { state: "muted" }),
    };
    const given = picture.side();
    const source = given.item(collection.value, {
      depth: 1,
      marked: [current, ...passed.map((each): Marked => ({ path: [each.source], state: "muted" }))],
    });
    const element = source.children?.find(({ note }) => note === "this round");
    const target: Marked[] =
      done && turn.target !== undefined
        ? [
            {
              path: [turn.target],
              ...(element && { from: [element.id] }),
              ...(fails ? { state: "error", note: "taken" } : !quiet && { state: "added" }),
            },
          ]
        : [];
    const made = picture.side().item(this.soFar(count), { depth: 2, marked: target });
    return [
      { key: this.columns[0], title: narrator.name(collection, "The"), items: [source] },
      { key: this.columns[1], title: "Result so far", items: [{ ...made, id: this.columns[1] }] },
    ];
  }
}
