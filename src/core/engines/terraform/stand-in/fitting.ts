import {
  Budget,
  checkLimit,
  LIMITS,
  type Assumption,
  type Diagnostic,
  type Traced,
  type Work,
} from "../../../base/index.ts";

/** What the expressions that use a made-up collection turned out to need of it. */
export interface Demand {
  readonly length?: number;
  readonly keys?: readonly string[];
}

/** By the id of the stand-in. */
export type Demands = ReadonlyMap<string, Demand>;

/** Each try is a whole plan. */
const MOST_TRIES = 8;
/** For `slice`, `zipmap` and their like. Most such lists are of zones or subnets. */
const LIKELY_LENGTHS = [3, 4, 6, 1];
const SIZED = new Set<unknown>(["slice", "zipmap", "one", "formatlist", "matchkeys"]);
export const LONGEST_STAND_IN = 64;

/**
 * How long a made-up list must be often shows only while planning, as with `names[count.index]`. So an attempt that
 * trips over a stand-in is made again with a stand-in that has what was missing, for as long as that leaves fewer
 * errors. Only the attempt that is kept reaches `work`.
 */
export function withFittedStandIns<Event, Result>(
  work: Work<Event>,
  attempt: (demands: Demands, work: Work<Event>) => Result,
  diagnosticsOf: (result: Result) => readonly Diagnostic[],
): Result {
  let spent = 0;
  let best = tried(new Map());
  let candidates = nextDemands(best.demands, best.errors);
  for (let tries = 1; tries < MOST_TRIES && spent < LIMITS.work.most / 2 && candidates.length > 0; tries++) {
    const next = tried(candidates.shift()!);
    if (next.errors.length >= best.errors.length) continue;
    best = next;
    candidates = nextDemands(best.demands, best.errors);
  }
  best.publish();
  return best.result;

  function tried(demands: Demands): { demands: Demands; result: Result; errors: Diagnostic[]; publish(): void } {
    const assumptions = new Map<string, Assumption>();
    const events: Traced<Event>[] = [];
    const budget = new Budget();
    const result = attempt(demands, {
      ...work,
      budget,
      assume: (assumption) => void (assumptions.has(assumption.id) || assumptions.set(assumption.id, assumption)),
      trace: work.trace && ((event, site) => checkLimit("traceSize", events.push({ event, site }))),
    });
    spent += budget.spent;
    const errors = diagnosticsOf(result).filter(({ severity, restsOn }) => severity === "error" && restsOn?.length);
    const publish = (): void => {
      Object.assign(work.budget, budget);
      for (const assumption of assumptions.values()) work.assume(assumption);
      for (const { event, site } of events.splice(0)) work.trace!(event, site);
    };
    return { demands, result, errors, publish };
  }
}

/** The likeliest first. An index or a key says what is missing; a function that refuses a list only hints at it. */
function nextDemands(demands: Demands, errors: readonly Diagnostic[]): Demands[] {
  const exact = new Map(demands);
  const guesses = new Map<string, Demands>();
  for (const { restsOn = [], code, operands: { key, by } = {} } of errors) {
    for (const id of restsOn) {
      const known = exact.get(id) ?? {};
      if (code === "index-out-of-range" && typeof key === "number") {
        if (key < LONGEST_STAND_IN && key >= (known.length ?? 0)) exact.set(id, { ...known, length: key + 1 });
      } else if (typeof key === "string" && code !== "duplicate-key") {
        if (!known.keys?.includes(key)) exact.set(id, { ...known, keys: [...(known.keys ?? []), key] });
      } else if (code === "function-refused" && SIZED.has(by)) {
        for (const length of by === "one" ? [1] : LIKELY_LENGTHS)
          guesses.set(`${length} ${id}`, new Map(demands).set(id, { ...known, length }));
      }
    }
  }
  const isNew = [...exact].some(([id, demand]) => demands.get(id) !== demand);
  return [...(isNew ? [exact] : []), ...guesses.values()];
}
