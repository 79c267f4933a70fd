import type { Diagnostic, Operands, Range } from "../../base/index.ts";
import type { Value } from "../../values/index.ts";
import type { Marked, Picture, Side } from "../draw/picture.ts";
import { clip, counted, sentences, shortType, withArticle, type Words } from "../draw/words.ts";
import type { Edit, Fix, Layer } from "../finding.ts";
import type { Argument } from "../read/flow.ts";
import { hiddenIn } from "../read/hidden.ts";
import type { Trace } from "../read/trace.ts";
import type { Item } from "../step.ts";
import { labelOf, storyName } from "../stepper/definitions.ts";
import { occurrencesOf, type Occurrence, type Occurrences } from "../stepper/occurrences.ts";
import { pictureFor, standsInSecret } from "../stepper/secrecy.ts";
import { reach } from "../stepper/trail.ts";
import { Names, upperFirst } from "./names.ts";
import type { Told } from "./refusal.ts";
import { Search, type Operand } from "./search.ts";

export interface Verdict {
  readonly title: string;
  readonly summary: Words;
  readonly advice?: string;
  readonly fixes?: readonly (Fix | false | undefined)[];
  readonly layer?: Layer;
}

/** Of a longer trail, the first hop and the last few are drawn. */
const MOST_HOPS_DRAWN = 5;

/** Where a mistake happened, and the drawing of how its operands came there. */
export class Scene {
  readonly trace: Trace;
  readonly argument: Argument;
  readonly occurrence: Occurrence | undefined;
  readonly error: Diagnostic | undefined;
  readonly operands: Operands;
  readonly occurrences: Occurrences;
  readonly picture: Picture;
  readonly search: Search;
  readonly names: Names;
  private last?: {
    readonly key: string;
    readonly title: string;
    readonly item: Item;
    readonly side: Side;
    readonly followed?: string;
  };
  private steps = 0;

  constructor({
    trace,
    argument,
    occurrence,
    error,
  }: {
    trace: Trace;
    argument: Argument;
    occurrence?: Occurrence;
    error?: Diagnostic;
  }) {
    this.trace = trace;
    this.argument = argument;
    this.occurrence = occurrence;
    this.error = error;
    this.operands = error?.operands ?? {};
    this.occurrences = occurrencesOf(trace);
    this.picture = pictureFor(trace);
    this.picture.secret = !!occurrence && standsInSecret(trace, occurrence);
    this.names = new Names(trace, this.picture);
    this.search = new Search(this);
  }

  /** What takes the value: `subnets`, `for_each`, `var.settings`, `local.zones`. */
  get taker(): string {
    return this.argument.path.findLast((step) => typeof step === "string") ?? this.argument.address;
  }

  /** A provider's title may quote the value that it refuses. Terraform's own are plain words. */
  get hidesTitle(): boolean {
    return this.picture.secret && !this.error?.code && !/^[A-Z][a-z_ -]+$/.test(this.error?.title ?? "");
  }

  /** The source of an expression for an edit, or undefined if the file takes no edits of ours. */
  code(range: Range): string | undefined {
    return range.file.endsWith(".json") || !this.trace.history.files.has(range.file)
      ? undefined
      : this.trace.source.text(range);
  }

  /** A step for each named value that the operand passes through. `note` marks the part that is followed. */
  drawTrail({ trail: { hops }, value }: Operand, note?: string): this {
    const { picture } = this;
    const before = picture.secret;
    const skipped = Math.max(0, hops.length - MOST_HOPS_DRAWN);
    this.last = undefined;
    hops.forEach((hop, index) => {
      if (index > 0 && index <= skipped) return;
      picture.secret = before || standsInSecret(this.trace, hop.occurrence) || (picture.hides(value) && index === 0);
      const followed = reach(hop.whole.value, hop.path)!;
      const name = this.names.nameOf(hop);
      const end = hop.end.reduction.expression;
      const made =
        hop.maker && `${name} is ${this.names.nameAt(hop.maker.expression)}, which is ${this.names.words(followed)}.`;
      const optional =
        hop.lacks.length > 0 &&
        !this.names.isHidden(hop) &&
        `The type of ${hop.name} makes it optional, and fills it in.`;
      const declared =
        hop.path.length === 0 && followed.kind !== "null" ? this.trace.source.variable(hop.name)?.type : undefined;
      const converted =
        declared &&
        declared.kind !== "dynamic" &&
        declared.kind !== followed.type.kind &&
        `Its declared type makes it ${withArticle(shortType(declared))}.`;
      const caption =
        index === 0
          ? [
              `${name} ${this.names.setting(hop, false)}.`,
              optional || `It is ${this.names.words(followed)}.`,
              converted,
            ]
          : [
              index === skipped + 1 && skipped > 0 && `After ${counted(skipped, "more step")}:`,
              made || `${name} takes it from ${this.names.nameAt(end)}.`,
              converted,
            ];
      const marked =
        hop.path.length > 0 ? [{ path: hop.path, note: hop.lacks.length > 0 ? `no ${hop.lacks[0]}` : note }] : [];
      this.show(hop.name, hop.whole.value, marked);
      const shown = (hop.maker ?? hop.end.reduction).expression.range;
      this.step(
        index === 0 ? "Written" : clip(/(?:(?:local|var|output)\.)?[\w-]+$/.exec(hop.name)?.[0] ?? hop.name, 24),
        caption,
        shown,
      );
      picture.board.annotate({
        focus: { range: shown, value: picture.text(followed) },
        into: { ...storyName(hop.occurrence), label: labelOf(hop.occurrence) },
      });
    });
    picture.secret = before;
    return this;
  }

  /** Draws a value beside the one that was drawn last. */
  show(title: string, value: Value, marked: readonly Marked[] = []): this {
    const { picture } = this;
    // The same named value is drawn again in its place.
    const again = this.last?.title === title || this.last?.title.endsWith(`.${title}`) ? this.last : undefined;
    const last = again ? undefined : this.last;
    const side = picture.side(last?.side);
    const noted = marked.map((mark) => ({ ...mark, note: mark.note ?? (mark.state ? undefined : "this one") }));
    const drawn = side.item(value, { depth: marked.some(({ path }) => path.length > 0) ? 1 : 2, marked: noted });
    const item = last && !side.isJoined([drawn]) ? { ...drawn, from: [last.followed ?? last.item.id] } : drawn;
    const key = again?.key ?? `c${this.steps}`;
    picture.board.clear();
    if (last) picture.board.column(last.key, last.title, [last.item]);
    picture.board.column(key, title, [item]);
    this.last = { key, title, item: { ...item, from: undefined }, side, followed: markedIn(item)?.id };
    return this;
  }

  /** A step for an operand where it is used. */
  drawOperand(operand: Operand, caption?: Words, marked: readonly Marked[] = []): this {
    const isShown = this.last?.title === operand.name && operand.trail.hops.at(-1)?.path.length === 0;
    if (isShown && !caption) return this;
    this.show(upperFirst(operand.name), operand.value, marked).step(
      "The value",
      caption ?? [`${operand.name} is ${this.names.words(operand.value)}.`],
      operand.range,
    );
    const { occurrence } = operand.spot;
    this.picture.board.annotate({
      focus: { range: operand.range, value: this.picture.text(operand.value) },
      into: { ...storyName(occurrence), label: labelOf(occurrence) },
    });
    return this;
  }

  /** Adds a column of any items. The first is joined to what was marked last. */
  beside(title: string, items: readonly Item[]): this {
    const { picture, last } = this;
    const key = `c${this.steps}-${last?.key.length ?? 0}`;
    picture.board.clear();
    if (last) picture.board.column(last.key, last.title, [last.item]);
    const joined = items.map((item, index) =>
      index === 0 && last && !item.from ? { ...item, from: [last.followed ?? last.item.id] } : item,
    );
    picture.board.column(key, title, joined);
    this.last = items.length === 1 ? { key, title, item: items[0]!, side: picture.side() } : undefined;
    return this;
  }

  /** The next frame starts empty. */
  clear(): this {
    this.last = undefined;
    return this;
  }

  step(label: string, caption: Words, ...ranges: (Range | undefined)[]): this {
    this.picture.board.step(
      this.steps++ === 0 ? "written" : `s${this.steps}`,
      label,
      sentences(caption.map((each) => each && upperFirst(each))),
      ...ranges,
    );
    return this;
  }

  /** A first step for a mistake that shows in the text alone. */
  drawSource(range: Range, caption: Words, label: string = "Written"): this {
    return this.beside(this.trace.source.place(range), [
      { id: `source${this.steps}`, text: this.picture.quote(range, 120) || "(nothing)" },
    ]).step(label, caption, range);
  }

  /** The last step of an error: what was asked for, and that Terraform stops. */
  drawRefusal(title: string, item: Pick<Item, "text" | "note">, caption: Words): this {
    return this.beside(title, [{ id: "refused", state: "error", ...item }]).stop(caption);
  }

  stop(caption: Words): this {
    const { error } = this;
    const stop = this.hidesTitle
      ? "Terraform stops."
      : `Terraform stops with "${clip(error?.title.split("\n")[0] ?? "", 240)}".`;
    this.picture.board.step("refused", "Refused", sentences([...caption, stop]), this.argument.range);
    return this;
  }

  /** An edit that rewrites an expression copies its literals, and a fix is shown to others. */
  private repeatsSecret({ range, text }: Edit): boolean {
    const written = this.trace.source.text(range);
    const hidden = hiddenIn(this.trace).mask(written, range).matchAll(/•+/g);
    return [...hidden].some(({ 0: dots, index }) => text.includes(written.slice(index, index + dots.length)));
  }

  done({ title, summary, advice, fixes = [], layer = "configuration" }: Verdict): Told {
    const isOfApply = !!this.error && !this.trace.history.plan.diagnostics.includes(this.error);
    return {
      title: upperFirst(title),
      summary: sentences([
        ...summary.map((each) => each && upperFirst(each)),
        isOfApply && "The plan passes, and this shows only once it is applied.",
      ]),
      advice,
      layer,
      shows: isOfApply ? "apply" : this.error ? "error" : "plan",
      fixes: fixes.filter((fix) => !!fix).filter(({ edits }) => !edits.some((edit) => this.repeatsSecret(edit))),
      ...this.picture.board.done(),
    };
  }
}

function markedIn(item: Item): Item | undefined {
  return item.note || item.state === "error" ? item : item.children?.map(markedIn).find(Boolean);
}
