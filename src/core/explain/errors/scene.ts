import { formatPath, type Diagnostic, type Operands, type Path, type Range } from "../../base/index.ts";
import { parseReference, type Repeatable } from "../../config/index.ts";
import { reduce, type Reduction } from "../../evaluate/index.ts";
import { keyOf, traversalsIn, type Expression } from "../../syntax/index.ts";
import { someDeep, type Value } from "../../values/index.ts";
import type { Marked, Picture, Side } from "../draw/picture.ts";
import { clip, counted, listing, shortType, withArticle } from "../draw/words.ts";
import type { Edit, Fix, Layer } from "../finding.ts";
import type { Argument } from "../read/flow.ts";
import { hiddenIn } from "../read/hidden.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Item } from "../step.ts";
import { joinName, labelOf, storyName } from "../stepper/definitions.ts";
import { occurrencesOf, type Occurrence, type Occurrences } from "../stepper/occurrences.ts";
import { chosenArm, errorKey, isLiteral, partFor, unwrapped, wayDown } from "../stepper/reductions.ts";
import { inWords } from "../stepper/remarks.ts";
import { pictureFor, standsInSecret } from "../stepper/secrecy.ts";
import {
  into,
  nameOfPart,
  passedFrom,
  reach,
  trailOf,
  type Hop,
  type Preference,
  type Spot,
  type Trail,
} from "../stepper/trail.ts";
import type { Told } from "./refusal.ts";
import { typeText } from "./types.ts";

/** A value that plays a part in a mistake. */
export interface Operand {
  readonly spot: Spot;
  readonly value: Value;
  /** Its source, or a few words for it. */
  readonly name: string;
  readonly range: Range;
  readonly trail: Trail;
}

export type Words = readonly (string | false | undefined)[];

export interface Verdict {
  readonly title: string;
  readonly summary: Words;
  readonly advice?: string;
  readonly fixes?: readonly (Fix | false | undefined)[];
  readonly layer?: Layer;
}

/** Of a longer trail, the first hop and the last few are drawn. */
const MOST_HOPS_DRAWN = 5;

export function sentences(words: Words): string {
  return words.filter(Boolean).join(" ");
}

/** Where a mistake happened, with the means to name its operands and to draw how they came there. */
export class Scene {
  readonly trace: Trace;
  readonly argument: Argument;
  readonly occurrence: Occurrence | undefined;
  readonly error: Diagnostic | undefined;
  readonly operands: Operands;
  readonly occurrences: Occurrences;
  readonly picture: Picture;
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
  }

  /** What takes the value: `subnets`, `for_each`, `var.settings`, `local.zones`. */
  get taker(): string {
    return this.argument.path.findLast((step) => typeof step === "string") ?? this.argument.address;
  }

  /** A provider's title may quote the value that it refuses. Terraform's own are plain words. */
  get hidesTitle(): boolean {
    return this.picture.secret && !this.error?.code && !/^[A-Z][a-z_ -]+$/.test(this.error?.title ?? "");
  }

  /** The whole expression. */
  whole(): Spot | undefined {
    const { occurrence } = this;
    return occurrence && { occurrence, around: [], reduction: this.occurrences.reduction(occurrence), path: [] };
  }

  /** The innermost expression that passes the test, if all those around it do. */
  innermost(test: (part: Reduction) => boolean): Spot | undefined {
    const whole = this.whole();
    const way = whole ? wayDown(whole.reduction, test) : [];
    return way.length > 0 ? this.enter({ ...whole!, around: way.slice(0, -1), reduction: way.at(-1)! }) : undefined;
  }

  /** The first expression that passes the test. What a conditional does not choose does no harm, and is passed over. */
  find(test: (part: Reduction) => boolean): Spot | undefined {
    const search = (spot: Spot): Spot | undefined => {
      const { reduction } = spot;
      const { expression } = reduction;
      if (test(reduction)) return this.enter(spot);
      const chosen =
        expression.kind === "conditional" ? chosenArm(partFor(reduction, expression.condition)?.value) : undefined;
      const idle =
        expression.kind === "conditional" && chosen !== undefined
          ? [expression.whenFalse, expression.whenTrue][chosen]
          : undefined;
      for (const part of reduction.parts) {
        const found = part.expression === idle ? undefined : search(into(spot, part, [])!);
        if (found) return found;
      }
      return undefined;
    };
    const whole = this.whole();
    return whole && search(whole);
  }

  /** Inside a loop over a sensitive collection, the elements have no mark. */
  enter(spot: Spot): Spot {
    const isLoop = ({ expression }: Reduction): boolean => expression.kind === "for" || expression.kind === "splat";
    this.picture.secret ||= [...spot.around, spot.reduction].some(
      (each) => isLoop(each) && this.picture.hides(each.parts[0]!.value),
    );
    return spot;
  }

  /** The expression in which the error arose. It is not followed into a template's file, where errors become the call's. */
  failing(): Spot | undefined {
    const { error } = this;
    const isThis = (other: Diagnostic): boolean =>
      other.title === error?.title &&
      other.range?.start === error.range?.start &&
      other.range?.file === error.range?.file;
    const key = error && errorKey(error);
    return (
      this.innermost(({ errors }) => errors.some((other) => errorKey(other) === key)) ??
      this.innermost(({ errors }) => errors.some(isThis))
    );
  }

  operand(spot: Spot, prefers?: Preference, range: Range = spot.reduction.expression.range): Operand {
    const value = reach(spot.reduction.value, spot.path) ?? spot.reduction.value;
    const trail = trailOf(this.occurrences, spot, prefers);
    return { spot, value, range, name: this.nameAt(spot.reduction.expression, range), trail };
  }

  /** The operand that is written as this part of the expression at the spot. */
  part(spot: Spot, expression: Expression | undefined, path: Path = []): Operand | undefined {
    const inner = into(spot, partFor(spot.reduction, expression), path);
    return inner && this.operand(inner);
  }

  /** For an attribute or an index that is refused at `range`: what it is asked of. */
  receiver(spot: Spot, range: Range): Operand | undefined {
    const { expression, scope, rounds } = spot.reduction;
    if (expression.kind === "index") return this.part(spot, expression.collection);
    if (expression.kind !== "traversal" && expression.kind !== "relative") return undefined;
    const steps = expression.steps.filter((step) => step.range.end <= range.start);
    const upTo = { ...expression.range, end: range.start };
    if (expression.kind === "relative") {
      const source = into(spot, partFor(spot.reduction, expression.source), steps.map(keyOf));
      const splat =
        expression.source.kind === "item"
          ? spot.around.findLast((each) => each.expression.kind === "splat")
          : undefined;
      const operand =
        source && this.operand(source, undefined, splat ? { ...splat.expression.range, end: range.start } : upTo);
      return operand && splat
        ? { ...operand, name: `an element of ${this.nameAt(splat.parts[0]!.expression)}` }
        : operand;
    }
    const reduction = reduce({ ...expression, steps, range: upTo }, scope, spot.occurrence.site.phase);
    return this.operand({ ...spot, reduction: { ...reduction, rounds } });
  }

  /** The innermost expression that gives the part at the spot's path and nothing else, for an edit to go around. */
  narrowed(start: Spot): Spot {
    let spot = start;
    for (;;) {
      const { kind } = spot.reduction.expression;
      const isBuilt =
        ["tuple", "object", "for", "wrap", "parentheses"].includes(kind) ||
        (kind === "conditional" && spot.path.length > 0);
      const inner = isBuilt ? passedFrom(spot) : undefined;
      if (!inner) return spot;
      spot = inner;
    }
  }

  nameAt(expression: Expression, range: Range = expression.range): string {
    const source = this.picture.quote(range, 200);
    if (source.length <= 56 || expression.kind === "traversal") return clip(source, 80);
    if (expression.kind === "call") return `${expression.name}(…)`;
    return expression.kind === "for"
      ? "the for expression"
      : ["tuple", "object", "template", "conditional"].includes(expression.kind)
        ? `the ${expression.kind}`
        : "the expression";
  }

  /** The source of an expression for an edit, or undefined if the file takes no edits of ours. */
  code(range: Range): string | undefined {
    return range.file.endsWith(".json") || !this.trace.history.files.has(range.file)
      ? undefined
      : this.trace.source.text(range);
  }

  /** A type in a sentence. That of a sensitive object would give its keys away. */
  typeOf(value: Value): string {
    return value.type.kind === "tuple"
      ? "list"
      : someDeep(value, (part) => this.picture.hides(part))
        ? shortType(value.type)
        : typeText(value.type);
  }

  words(value: Value): string {
    return inWords(this.picture, value);
  }

  /** The resource or module call that a value is the whole of, or one whole instance of. */
  declarationOf({ trail }: Operand): { address: string; declared: Repeatable; isInstance: boolean } | undefined {
    const hops = afterRepetition(trail);
    if (trail.maker || hops.some(({ maker }) => maker)) return undefined;
    const { reduction, occurrence, path } = hops[0]?.end ?? trail.end;
    const reference = reduction.expression.kind === "traversal" ? parseReference(reduction.expression) : undefined;
    if (reference?.kind !== "resource" && reference?.kind !== "module") return undefined;
    const full = this.occurrences.prefixOf(occurrence) + reference.address;
    const declared = reference.kind === "module" ? this.trace.source.call(full) : this.trace.source.resource(full);
    const depth = reference.rest.length + path.length;
    const isRepeated = !!(declared?.count ?? declared?.forEach);
    return declared && depth <= Number(isRepeated)
      ? { address: reference.address, declared, isInstance: depth === Number(isRepeated) }
      : undefined;
  }

  /** `var.sizes.prod`. The keys of a sensitive value are sensitive too. */
  nameOf(hop: Hop): string {
    const [, owner, by] = /^(.*)\.(for_each|count)$/s.exec(hop.name) ?? [];
    if (by && hop.occurrence.attribute === by) return `the ${by} of ${owner}`;
    return this.isHidden(hop) ? hop.name : nameOfPart(hop);
  }

  /** `which is "production" in terraform.tfvars, line 1`, for the first hop of a trail. */
  setting(hop: Hop, withValue: boolean = true): string {
    const { source } = this.trace;
    const { range } = hop.end.reduction.expression;
    const value = reach(hop.whole.value, hop.path)!;
    const place = source.place(range);
    if (hop.lacks.length > 0 && !this.isHidden(hop)) return `leaves out ${hop.lacks[0]} in ${place}`;
    const isDefault = within(range, source.variable(hop.occurrence.site.address)?.default?.range);
    const isShort =
      withValue && !this.isHidden(hop) && !this.picture.hides(value) && ("value" in value || value.kind === "null");
    if (!isLiteral(hop.end.reduction.expression) && !["tuple", "object"].includes(hop.end.reduction.expression.kind))
      return `is ${this.nameAt((hop.maker ?? hop.end.reduction).expression)} in ${place}`;
    if (isDefault)
      return isShort ? `is left at its default, ${this.picture.text(value)}` : `is left at its default in ${place}`;
    return isShort ? `is ${this.picture.text(value)} in ${place}` : `is set in ${place}`;
  }

  /** A sentence on where an operand comes from, or nothing if it is written in place. */
  provenance(operand: Operand, subject: string = "It"): string | undefined {
    const [first, ...others] = operand.trail.hops;
    if (!first) return undefined;
    const name = this.nameOf(first);
    if (
      others.length === 0 &&
      (first.name.endsWith(operand.name) || operand.name === name || name.startsWith(`${operand.name}.`))
    )
      return `${upperFirst(name)} ${this.setting(first)}.${this.otherInputs(operand)}`;
    const way = others
      .map((hop) => hop.name)
      .filter((each) => each !== operand.name && !/\.(for_each|count)$/.test(each));
    return `${subject} comes from ${name}, which ${this.setting(first)}${way.length > 0 ? `, by way of ${listing(way, 3)}` : ""}.${this.otherInputs(operand)}`;
  }

  /** A trail takes one way back. This names the variables and locals that join it from the side. */
  private otherInputs({ trail, name }: Operand): string {
    const computed = [trail, ...trail.hops].flatMap(({ maker }) => (maker ? traversalsIn(maker.expression) : []));
    const inputs = computed.flatMap(({ root, steps: [step] }) =>
      (root === "var" || root === "local") && step ? `${root}.${keyOf(step)}` : [],
    );
    const others = [...new Set(inputs)].filter(
      (input) => !name.includes(input) && !trail.hops.some((hop) => hop.name.endsWith(input)),
    );
    return others.length > 0 ? ` It also depends on ${listing(others, 3)}.` : "";
  }

  private isHidden(hop: Hop): boolean {
    return this.picture.secret || this.picture.hides(hop.whole.value) || standsInSecret(this.trace, hop.occurrence);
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
      const name = this.nameOf(hop);
      const end = hop.end.reduction.expression;
      const made = hop.maker && `${name} is ${this.nameAt(hop.maker.expression)}, which is ${this.words(followed)}.`;
      const optional =
        hop.lacks.length > 0 && !this.isHidden(hop) && `The type of ${hop.name} makes it optional, and fills it in.`;
      const declared =
        hop.path.length === 0 && followed.kind !== "null" ? this.trace.source.variable(hop.name)?.type : undefined;
      const converted =
        declared &&
        declared.kind !== "dynamic" &&
        declared.kind !== followed.type.kind &&
        `Its declared type makes it ${withArticle(shortType(declared))}.`;
      const caption =
        index === 0
          ? [`${name} ${this.setting(hop, false)}.`, optional || `It is ${this.words(followed)}.`, converted]
          : [
              index === skipped + 1 && skipped > 0 && `After ${counted(skipped, "more step")}:`,
              made || `${name} takes it from ${this.nameAt(end)}.`,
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
      caption ?? [`${operand.name} is ${this.words(operand.value)}.`],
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

/** A name from the source keeps its spelling at the start of a sentence. */
export function upperFirst(text: string): string {
  return /^(the|an?|it|its|this|one) /.test(text) ? text[0]!.toUpperCase() + text.slice(1) : text;
}

/** The hops from a resource or a module onwards, without those that lead to its `count` or `for_each`. */
export function afterRepetition({ hops }: Trail): readonly Hop[] {
  return hops.slice(hops.findLastIndex(({ repeats }) => repeats) + 1);
}

function markedIn(item: Item): Item | undefined {
  return item.note || item.state === "error" ? item : item.children?.map(markedIn).find(Boolean);
}

/** `listeners[1] of var.services`, or just the name. */
export function partName({ name, spot }: Operand, path: Path): string {
  if (path.length === 0) return name;
  return unwrapped(spot.reduction).expression.kind === "traversal"
    ? joinName(name, formatPath(path))
    : `${typeof path[0] === "number" ? "element " : ""}${formatPath(path).replace(/^\[(\d+)\]$/, "$1")}`;
}
