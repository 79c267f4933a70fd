import { covers, formatPath, type Range, type Site, type Traced } from "../base/index.ts";
import type { PlanEvent } from "../engines/terraform/index.ts";
import { describeUnknown } from "../explain/index.ts";
import { formatValue } from "../render/index.ts";
import { formatType, unknownsIn, type Value } from "../values/index.ts";
import type { Hover, Shown } from "./result.ts";

const MOST_INSTANCES = 5;
const MOST_UNKNOWNS = 50;

export function show(value: Value): Shown {
  const unknowns = unknownsIn(value).slice(0, MOST_UNKNOWNS);
  return {
    text: formatValue(value),
    type: formatType(value.type),
    unknowns: unknowns.map(({ path, unknown }) => ({ path: formatPath(path), about: describeUnknown(unknown) })),
  };
}

interface Seen {
  readonly range: Range;
  readonly value: Value;
  readonly site: Site;
}

/** The values of the innermost expression at a place: as planned, or as validated if planning never came to it. */
export function hoverAt(events: readonly Traced<PlanEvent>[], file: string, offset: number): Hover | undefined {
  const [evaluated, set]: [Seen[], Seen[]] = [[], []];
  for (const { event, site } of events) {
    if (event.kind === "evaluated" && covers(event.range, file, offset)) evaluated.push({ ...event, site });
    // A literal is not reported as evaluated, but it is as the value of its argument.
    if (event.kind === "argument-set" && site.range && covers(site.range, file, offset))
      set.push({ range: site.range, value: event.written, site });
  }
  const candidates = ["plan", "validate"].flatMap((phase) =>
    [evaluated, set].map((seen) => seen.filter(({ site }) => site.phase === phase)),
  );
  const size = ({ range }: Seen): number => range.end - range.start;
  const found = candidates.find((seen) => seen.length > 0)?.toSorted((a, b) => size(a) - size(b));
  if (!found) return undefined;
  const same = found.filter((seen) => size(seen) === size(found[0]!));
  return {
    range: found[0]!.range,
    values: same.slice(0, MOST_INSTANCES).map(({ value, site }) => ({ ...show(value), instance: site.address })),
    more: Math.max(0, same.length - MOST_INSTANCES),
  };
}
