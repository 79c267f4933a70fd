import { Picture } from "../draw/picture.ts";
import { hiddenIn } from "../read/hidden.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Occurrence } from "./occurrences.ts";

/** A picture that hides this trace's sensitive values. `typed` is console text, which is in no file. */
export function pictureFor(trace: Trace, typed?: string): Picture {
  return new Picture(hiddenIn(trace), (range) =>
    typed !== undefined && !trace.history.files.has(range.file)
      ? typed.slice(range.start, range.end)
      : trace.source.text(range),
  );
}

/** Whether the expression's values must all be hidden, because of the place where it stands. */
export function standsInSecret(trace: Trace, { site, event }: Occurrence): boolean {
  const hidden = hiddenIn(trace);
  if (hidden.isSecretPlace(site)) return true;
  const expansions = event.scope?.names ? trace.events("dynamic-expanded", site.phase) : [];
  return expansions.some(
    (each) => within(event.expression.range, each.event.range) && hidden.hides(each.event.forEach),
  );
}
