import { covers, formatPath, type Traced } from "../base/index.ts";
import { describeUnknown } from "../explain/index.ts";
import type { PlanEvent } from "../plan/index.ts";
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

/** The values of the innermost expression at a place: as planned, or as validated if planning never came to it. */
export function hoverAt(events: readonly Traced<PlanEvent>[], file: string, offset: number): Hover | undefined {
  const here = events.flatMap(({ event, site }) => {
    if (event.kind === "evaluated") return covers(event.range, file, offset) ? [{ ...event, site }] : [];
    const isArgument = event.kind === "argument-set" && site.range && covers(site.range, file, offset);
    return isArgument ? [{ range: site.range, value: event.written, site, fallback: true }] : [];
  });
  const inPhase = (phase: string): typeof here => here.filter(({ site }) => site.phase === phase);
  const found = inPhase("plan").length > 0 ? inPhase("plan") : inPhase("validate");
  const size = ({ range }: (typeof here)[number]): number => range.end - range.start;
  const [innermost] = found.toSorted((a, b) => size(a) - size(b));
  if (!innermost) return undefined;
  const same = found.filter((each) => size(each) === size(innermost) && "fallback" in each === "fallback" in innermost);
  return {
    range: innermost.range,
    values: same.slice(0, MOST_INSTANCES).map(({ value, site }) => ({ ...show(value), instance: site.address })),
    more: Math.max(0, same.length - MOST_INSTANCES),
  };
}
