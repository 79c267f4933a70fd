import type { Assumption } from "./assumption.ts";
import { Budget } from "./limits.ts";
import type { Path } from "./path.ts";
import type { Range } from "./range.ts";

export type Phase = "validate" | "plan" | "apply" | "next";

/** Where the walk stands when an event happens. */
export interface Site {
  readonly phase: Phase;
  /** What is being evaluated, in full: `module.a.aws_x.y[0]`, `module.a.var.x`, `local.y`, `output.z`. */
  readonly address: string;
  /** The argument or nested block within it; blocks count in the order in which they were expanded. */
  readonly attribute?: Path;
  /** The expression or block that gives that argument its value. */
  readonly range?: Range;
}

export interface Traced<Event> {
  readonly event: Event;
  readonly site: Site;
}

/**
 * What travels with every call into the core. Each layer declares the events that it emits, and a `Work` for more
 * events serves where fewer are emitted. Emit with `work.trace?.(event, work.site)`: a plain plan has no sink, so
 * the event is never built.
 */
export interface Work<Event = never> {
  readonly budget: Budget;
  readonly assume: (assumption: Assumption) => void;
  readonly trace: ((event: Event, site: Site) => void) | undefined;
  readonly site: Site;
}

/** The same work, at another site. Without a trace only the address counts, since origins name it. */
export function at<Event>(work: Work<Event>, site: Partial<Site>): Work<Event> {
  const { budget, assume, trace, site: from } = work;
  if (!trace && site.address === undefined) return work;
  const { phase = from.phase, address = from.address, attribute = from.attribute, range = from.range } = site;
  return { budget, assume, trace, site: { phase, address, attribute, range } };
}

/** The same work for a side calculation, which nobody should be told about. */
export function untraced({ budget, assume, site }: Work): Work<unknown> {
  return { budget, assume, trace: undefined, site };
}

/** Work with a fresh budget, for one phase. */
export function startWork<Event = unknown>(
  phase: Phase = "plan",
  sinks: Partial<Pick<Work<Event>, "assume" | "trace">> = {},
): Work<Event> {
  const { assume = () => {}, trace } = sinks;
  return { budget: new Budget(), assume, trace, site: { phase, address: "" } };
}
