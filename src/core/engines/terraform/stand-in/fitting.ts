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
  /** Strings that a list must hold. */
  readonly elements?: readonly string[];
}

/** By the id of the stand-in. */
export type Demands = ReadonlyMap<string, Demand>;

/** Each try is a whole plan, so a large one gets fewer. */
const MOST_TRIES = 8;
/** For `slice`, `zipmap` and their like. Most such lists are of zones or subnets. */
const LIKELY_LENGTHS = [3, 4, 6, 1];
const SIZED = new Set<unknown>(["slice", "zipmap", "one", "formatlist", "matchkeys"]);
export const LONGEST_STAND_IN = 64;

/**
 * How long a made-up list must be often shows only while planning, as with `names[count.index]`. So an attempt that
 * trips over a stand-in is made again with a stand-in that has what was missing, a few times over. The first attempt with
 * the fewest errors is kept, and only that one reaches `work`.
 */
export function withFittedStandIns<Event, Result>(
  work: Work<Event>,
  attempt: (demands: Demands, work: Work<Event>) => Result,
  diagnosticsOf: (result: Result) => readonly Diagnostic[],
): Result {
  let spent = 0;
  let best = tried(new Map());
  let { exact, guesses } = nextDemands(best.demands, best.errors);
  for (let tries = 1; tries < MOST_TRIES && (tries === 1 || spent < LIMITS.work.most / 10); tries++) {
    // Guesses get their turn even while each longer list only makes more instances, which then need more.
    const isGuess = !exact || (tries > MOST_TRIES / 2 && guesses.length > 0);
    const demands = isGuess ? guesses.shift() : exact;
    if (!demands) break;
    const next = tried(demands);
    const found = nextDemands(demands, next.errors);
    if (next.errors.length < best.errors.length) [best, exact, guesses] = [next, found.exact, found.guesses];
    else if (!isGuess) exact = found.exact;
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
      assume: (assumption) => {
        if (!assumptions.has(assumption.id)) assumptions.set(assumption.id, assumption);
      },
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

/** An index or a key says what is missing; a function that refuses a list only hints at it. */
function nextDemands(demands: Demands, errors: readonly Diagnostic[]): { exact?: Demands; guesses: Demands[] } {
  const exact = new Map(demands);
  const guesses = new Map<string, Demands>();
  for (const { restsOn = [], code, operands: { key, by, count } = {} } of errors) {
    for (const id of restsOn) {
      const known = exact.get(id) ?? {};
      if (code === "index-out-of-range" && typeof key === "number") {
        if (key < LONGEST_STAND_IN && key >= (known.length ?? 0)) exact.set(id, { ...known, length: key + 1 });
        // Or it is the index that is too high, because a stand-in decides the number of instances.
        if (count) guesses.set(`${count} ${id}`, new Map(demands).set(id, { ...demands.get(id), length: count }));
      } else if (code === "not-indexable") {
        if (!known.keys) exact.set(id, { ...known, keys: [] });
      } else if (typeof key === "string" && by === "index") {
        if (!known.elements?.includes(key)) exact.set(id, { ...known, elements: [...(known.elements ?? []), key] });
      } else if (typeof key === "string" && code !== "duplicate-key") {
        if (!known.keys?.includes(key)) exact.set(id, { ...known, keys: [...(known.keys ?? []), key] });
      } else if (code === "function-refused" && SIZED.has(by)) {
        for (const length of by === "one" ? [1] : LIKELY_LENGTHS)
          guesses.set(`${length} ${id}`, new Map(demands).set(id, { ...known, length }));
      }
    }
  }
  const isNew = [...exact].some(([id, demand]) => demands.get(id) !== demand);
  return { exact: isNew ? exact : undefined, guesses: [...guesses.values()] };
}
