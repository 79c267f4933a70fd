import type { Range } from "../../core/light.ts";

/** Either editor notes it here. Nothing is drawn from it, so it is in no store. */
let selection: Range | undefined;

export function noteSelection(range: Range): void {
  selection = range;
}

export function currentSelection(file: string): Range {
  return selection?.file === file ? selection : { file, start: 0, end: 0 };
}
