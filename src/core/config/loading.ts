import { error, positionAt, warning, type Diagnostic, type Files, type Problem, type Range } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { parseFileIn, type Body, type Parsed } from "../syntax/index.ts";

/** The files and the release that a module is decoded with, and the diagnostics found so far. */
export class Loading {
  readonly files: Files;
  readonly release: Release;
  readonly diagnostics: Diagnostic[] = [];

  constructor(files: Files, release: Release) {
    this.files = files;
    this.release = release;
  }

  /** The same files and release, with a list of diagnostics of its own. */
  apart(): Loading {
    return new Loading(this.files, this.release);
  }

  parsed(file: string): Parsed<Body> {
    return parseFileIn(this.files, file, this.release);
  }

  error(title: string, detail: string, range?: Range, problem?: Problem): undefined {
    this.diagnostics.push(error(title, detail, range, problem));
  }

  warn(title: string, detail: string, range?: Range): undefined {
    this.diagnostics.push(warning(title, detail, range));
  }

  /** For what the release accepts and whyplan cannot simulate. */
  unsupported(what: string, range: Range): undefined {
    const detail = `${this.release.product} ${this.release.version} accepts this, but whyplan cannot simulate ${what}.`;
    this.diagnostics.push({ ...error("Not simulated", detail, range), unsupported: true });
  }

  add(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
  }

  /** `main.tf line 3`. Finding a line takes time, so in a flood of mistakes the file's name has to do. */
  place({ file, start }: Range): string {
    return this.diagnostics.length > 100 ? file : `${file} line ${positionAt(this.files.get(file) ?? "", start).line}`;
  }
}
