import { remembering } from "../base/index.ts";
import type { Span } from "./line.ts";

/** The last line that began with this text, after its margin. */
const lastWith = remembering((): { spans: readonly Span[] } => ({ spans: [] }));

/** Most lines of a long plan, such as `+ self = false`, repeat the last one about the same name, and take its spans. */
export function shared(spans: readonly Span[]): readonly Span[] {
  if (spans.length < 2) return spans;
  const last = lastWith(spans[1]!.text);
  if (!areAlike(last.spans, spans)) last.spans = spans;
  return last.spans;
}

/** The span of an element is like no other, since its identity changes when an edit moves it. */
function areAlike(a: readonly Span[], b: readonly Span[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = a.length - 1; index >= 0; index--) {
    const one = a[index]!;
    const other = b[index]!;
    if (one === other) continue;
    const isAlike = one.text === other.text && one.style === other.style && one.assumed === other.assumed;
    if (!isAlike || one.element !== undefined || other.element !== undefined) return false;
  }
  return true;
}
