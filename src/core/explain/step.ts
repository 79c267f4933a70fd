import type { Range } from "../base/index.ts";

/** One picture of a story, with the sentence that goes with it. */
export interface Step {
  /** Stable within its story, such as "hashed": links name a step by it. */
  readonly key: string;
  /** A word or two for the step's chip. */
  readonly label: string;
  /** Plain sentences that use the user's own values, as they are written in the items' `text`. */
  readonly caption: string;
  /** What to point at in the source. */
  readonly ranges: readonly Range[];
  readonly frame: Frame;
  /** The part of an expression that is in hand, and its value on one line, to show in its place. */
  readonly focus?: { readonly range: Range; readonly value: string };
  /** What the loops around that part have bound, outermost first. */
  readonly bindings?: readonly { readonly name: string; readonly value: string }[];
  /** For a step that reads a named value: the story of the expression that gives it. */
  readonly into?: StoryName & { readonly label: string };
}

export interface StoryName {
  readonly kind: string;
  readonly address: string;
  readonly attribute: string;
}

/** A later frame usually keeps the columns of the one before and adds one. */
export interface Frame {
  readonly columns: readonly Column[];
}

export interface Column {
  readonly key: string;
  readonly title: string;
  readonly items: readonly Item[];
}

/**
 * Items with one `id` in neighbouring columns are joined by a line. From one frame to the next, an item moves from
 * where its id stood last, in the same column or else the nearest one before it, at any depth of nesting.
 */
export interface Item {
  /** Unique within its column. */
  readonly id: string;
  readonly text: string;
  /** A second, quieter line: the hash code, the type, the reason. */
  readonly note?: string;
  /** The `originKey` that gives it the colour which it has in the source and the plan. */
  readonly element?: string;
  readonly state?: "unknown" | "added" | "removed" | "changed" | "error" | "muted";
  /** Ids of other items that this one comes from: those that merged into it, or the one it was split from. */
  readonly from?: readonly string[];
  /** With these, the item is drawn as a container. */
  readonly children?: readonly Item[];
}

/** Steps about one argument. Every set, dynamic block and conversion has one, surprising or not. */
export interface Story {
  /** A finding's kind, or the kind of mechanism that is shown. With `address` and `attribute` it names the story. */
  readonly kind: string;
  readonly address: string;
  readonly attribute: string;
  readonly title: string;
  readonly range?: Range;
  readonly steps: readonly Step[];
  /** Where its elements are written, in the order in which they take their colours. */
  readonly elements: readonly { readonly element: string; readonly range?: Range }[];
  /** Only in the story of an expression, whose kind is "expression". */
  readonly expression?: SteppedExpression;
}

export interface SteppedExpression {
  /** The text at the story's range, with each character of a sensitive literal replaced by a dot. */
  readonly source: string;
  /** As the console prints it. Absent after an error, or if the expression was never evaluated. */
  readonly value?: string;
  readonly type?: string;
  /** The key of the step to open at, if a part of the expression was asked about. */
  readonly start?: string;
  /** The same expression in each instance, this one included, up to a limit. */
  readonly instances: readonly (StoryName & { readonly label: string })[];
}

/** A story whose steps are made on request. */
export interface UntoldStory extends Omit<Story, "steps" | "elements"> {
  tell(): Story;
}
