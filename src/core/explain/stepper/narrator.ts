import type { Diagnostic, Range } from "../../base/index.ts";
import { boundValue, type Reduction } from "../../evaluate/index.ts";
import type { Expression } from "../../syntax/index.ts";
import type { Picture } from "../draw/picture.ts";
import type { Item, Step } from "../step.ts";
import { errorKey, isLiteral, unwrapped } from "./reductions.ts";

export interface Panel {
  /** A column that keeps its key from one step to the next stays where it is. */
  readonly key?: string;
  readonly title: string;
  readonly items: readonly Item[];
}

export interface Telling {
  readonly label: string;
  readonly caption: readonly (string | false | undefined)[];
  readonly panels: readonly Panel[];
  /** The part in hand, and its value. */
  readonly focus: Pick<Reduction, "expression" | "value" | "scope"> & Partial<Reduction>;
  readonly also?: readonly (Range | undefined)[];
  readonly into?: Step["into"];
}

/** Past this many steps, only what leads to an error or to the part that was asked about is told in detail. */
const MOST_STEPS = 80;
/** A longer piece of source is called by its kind. */
const LONGEST_QUOTED = 48;

const NOUNS: Partial<Record<Expression["kind"], string>> = {
  for: "for expression",
  template: "template",
  join: "template loop",
  tuple: "tuple",
  object: "object",
  conditional: "conditional",
  splat: "splat",
  string: "string",
};

/** What the steps of all constructs share: the picture, the names for parts, and what has been told so far. */
export class Narrator {
  readonly picture: Picture;
  readonly intoOf: (reference: Reduction) => Step["into"];
  /** A part that must not be folded away. */
  readonly wanted: Range | undefined;
  private readonly standing: ReadonlySet<string>;
  private readonly references = new Set<Expression>();
  private count = 0;
  private last?: { readonly expression: Expression; readonly column: string };

  constructor(picture: Picture, root: Reduction, intoOf: Narrator["intoOf"], wanted?: Range) {
    this.picture = picture;
    this.intoOf = intoOf;
    this.wanted = wanted;
    this.standing = new Set(root.errors.map(errorKey));
  }

  get isCrowded(): boolean {
    return this.count >= MOST_STEPS;
  }

  /** Whether Terraform reports the error in the end. */
  counts(error: Diagnostic): boolean {
    return this.standing.has(errorKey(error));
  }

  /** A value that is plain to see, or that an earlier step has shown, needs no step of its own. */
  isEvident(part: Reduction): boolean {
    const { expression, scope, errors, parts } = unwrapped(part);
    if (errors.length > 0) return false;
    if (isLiteral(expression) || expression.kind === "item" || this.references.has(expression)) return true;
    if (expression.kind === "relative") return this.isEvident(parts[0]!) && parts[0]!.expression.kind === "item";
    return expression.kind === "traversal" && !!boundValue(scope, expression.root) && !this.intoOf(unwrapped(part));
  }

  /** A reference gives the same in every round, so it is shown once. */
  noteReference({ expression }: Reduction): void {
    this.references.add(expression);
  }

  /** What a caption calls a part: its source if that is short, and otherwise its kind. */
  name(part: Reduction, article: "The" | "the" = "the"): string {
    const { expression } = unwrapped(part);
    const source = this.picture.quote(expression.range, 200);
    if (expression.kind === "traversal") return this.picture.quote(expression.range);
    if (source.length <= LONGEST_QUOTED && source !== "" && expression.kind !== "join" && !source.startsWith("<<"))
      return source;
    return expression.kind === "call"
      ? `${expression.name}(…)`
      : `${article} ${NOUNS[expression.kind] ?? "expression"}`;
  }

  /** The key for a column that shows these operands: that of the last result, if it is one of them, so that it moves. */
  columnOf(operands: readonly Reduction[]): string | undefined {
    const { last } = this;
    return operands.some((operand) => unwrapped(operand).expression === last?.expression) ? last!.column : undefined;
  }

  /** A key that no column has yet. */
  freshColumn(role: string): string {
    return `${role}${this.count}`;
  }

  tell({ label, caption, panels, focus, also = [], into }: Telling): void {
    const { picture } = this;
    const { expression, value, scope, errors = [] } = focus;
    const keys = panels.map(({ key }, index) => key ?? this.freshColumn(`c${index}-`));
    picture.board.clear();
    panels.forEach(({ title, items }, index) => picture.board.column(keys[index]!, title, items));
    const bindings: { name: string; value: string }[] = [];
    for (let names = scope.names; names; names = names.outer)
      bindings.unshift({ name: names.name, value: picture.text(names.value) });
    picture.board
      .step(`s${++this.count}`, label, caption.filter(Boolean).join(" "), expression.range, ...also)
      .annotate({
        focus: { range: expression.range, value: errors.length > 0 ? "(error)" : picture.text(value) },
        ...(bindings.length > 0 && { bindings }),
        ...(into && { into }),
      });
    this.last = { expression, column: keys.at(-1)! };
  }

  /** Runs `tell` with everything hidden, if `secret`. */
  secretly(secret: boolean, tell: () => void): void {
    const before = this.picture.secret;
    this.picture.secret ||= secret;
    tell();
    this.picture.secret = before;
  }
}
