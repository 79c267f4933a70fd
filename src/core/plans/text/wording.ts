import type { Operands, Problem } from "../../base/index.ts";

/** With the address, where it is the error's text that names it. */
export type Decoded = Problem & { readonly address?: string };

/** How the errors with some titles are read. */
export interface Wording {
  /** The source of a pattern for its titles. */
  readonly titles: string;
  /** A sentence by which people quote the error without its title, and that title. */
  readonly untitled?: readonly [sentence: RegExp, title: string];
  /** `shown` is what the error quotes: its source, and the values in it. */
  readonly decode: (detail: string, shown: Operands, title: string) => Decoded | undefined;
}

/** The quoted name that follows some words. `before` is the source of a pattern. */
export function named(text: string, before: string): string | undefined {
  return new RegExp(`${before} "([^"]+)"`).exec(text)?.[1];
}

/** The name that an error offers in place of the one that it refuses. */
export function near(detail: string): string | undefined {
  return named(detail, "Did you mean");
}
