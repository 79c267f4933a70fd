import { append, type Diagnostic, type ErrorCode, type Range } from "../../base/index.ts";
import { within } from "./source.ts";

/** Errors are filed under each stretch of this many characters that they touch. */
const STRETCH = 512;

/** Terraform's own errors, by place. */
export class Errors {
  readonly all: readonly Diagnostic[];
  private readonly byStretch = new Map<string, Diagnostic[]>();

  constructor(diagnostics: readonly Diagnostic[]) {
    this.all = diagnostics.filter(({ severity, unsupported }) => severity === "error" && !unsupported);
    for (const error of this.all)
      for (const stretch of stretchesOf(error.range)) append(this.byStretch, stretch, error);
  }

  /** One that lies within the range, or around it. */
  at(range: Range | undefined): Diagnostic | undefined {
    return this.allAt(range)[0];
  }

  /** With `codes`, only those that have one of them. */
  allAt(range: Range | undefined, ...codes: ErrorCode[]): Diagnostic[] {
    const near = new Set(stretchesOf(range).flatMap((stretch) => this.byStretch.get(stretch) ?? []));
    return [...near].filter(
      (error) =>
        (within(error.range, range) || within(range, error.range)) &&
        (codes.length === 0 || codes.includes(error.code!)),
    );
  }
}

function stretchesOf(range: Range | undefined): string[] {
  if (!range) return [];
  const [first, last] = [Math.floor(range.start / STRETCH), Math.floor(range.end / STRETCH)];
  return Array.from({ length: last - first + 1 }, (_, index) => `${first + index} ${range.file}`);
}
