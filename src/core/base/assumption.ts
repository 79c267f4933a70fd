import type { Range } from "./range.ts";

/** How a behaviour is known: seen in a real binary, read in source, a changelog or a thread, or guessed. */
export interface Evidence {
  readonly level: "recorded" | "documented" | "assumed";
  readonly source: string;
}

/** Something that a result rests on and that whyplan could not know. */
export interface Assumption {
  /** Stable, and listed once however often it is made. A stand-in's id is what it stands for, such as `var.name`. */
  readonly id: string;
  /** One plain sentence or two. */
  readonly text: string;
  readonly range?: Range;
  /** For a stand-in, its value as an HCL expression. The scenario's `standIns[id]` overrides it. */
  readonly standIn?: string;
  /** The user's own `standIn` does not hold: it is a mistake, or the result never asked for it. */
  readonly status?: "invalid" | "unused";
  /** For an invalid one: what is wrong with it, and the value that is used in its place. */
  readonly problem?: string;
  readonly used?: string;
}
