/** A stretch of one file. Offsets count UTF-16 units, as the editor does, and `end` is exclusive. */
export interface Range {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export function spanning(first: Range, last: Range): Range {
  return { file: first.file, start: first.start, end: last.end };
}

export function covers(range: Range, file: string, offset: number): boolean {
  return range.file === file && range.start <= offset && offset <= range.end;
}

export function textAt(files: ReadonlyMap<string, string>, range: Range): string {
  return files.get(range.file)?.slice(range.start, range.end) ?? "";
}

export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return { line, column: offset - lineStart + 1 };
}
