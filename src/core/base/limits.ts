/** Each limit is set above real use, and low enough that a stranger's link is refused quickly. */
export const LIMITS = {
  inputSize: { most: 32_000_000, of: "characters of input" },
  sourceSize: { most: 1_500_000, of: "words, symbols and lines of source" },
  stateSize: { most: 2_000_000, of: "parts in a state" },
  realPlanSize: { most: 128_000_000, of: "characters in a plan's JSON" },
  realPlanChanges: { most: 50_000, of: "resource instances in a plan's JSON" },
  linkSize: { most: 16_000_000, of: "bytes in an inflated link" },
  reportSize: { most: 2_000_000, of: "characters in a report" },
  reportLines: { most: 200_000, of: "lines in a report" },
  reportCode: { most: 200_000, of: "characters of code in a report" },
  reportAdditions: { most: 2_000, of: "declarations that a report needs and does not show" },
  reportBlocks: { most: 1_000, of: "top-level blocks in a report" },
  nesting: { most: 200, of: "levels of nesting" },
  moduleDepth: { most: 32, of: "levels of modules" },
  templateDepth: { most: 16, of: "templates inside one another" },
  declarations: { most: 120_000, of: "declarations, with those of a module counted for each call" },
  instances: { most: 25_000, of: "resource and module instances" },
  collectionSize: { most: 200_000, of: "elements in one collection" },
  stringSize: { most: 4_000_000, of: "characters in one string" },
  valueSize: { most: 2_000_000, of: "parts in one value" },
  numberSize: { most: 5_000, of: "digits in one number" },
  work: { most: 20_000_000, of: "units of evaluation work" },
  planSize: { most: 900_000, of: "lines in a plan" },
  printedSize: { most: 64_000_000, of: "characters in a plan" },
  explainedSize: { most: 150_000, of: "lines in a plan that is to be explained" },
  explainedWork: { most: 10_000_000, of: "units of work in a plan that is to be explained" },
  traceSize: { most: 1_000_000, of: "events to explain" },
} as const;

export type LimitName = keyof typeof LIMITS;

/** Thrown from wherever a limit is passed, and turned into a refusal by `simulate`. */
export class LimitExceeded extends Error {
  readonly limit: LimitName;

  constructor(limit: LimitName) {
    const { most, of } = LIMITS[limit];
    super(`This is past whyplan's limit of ${most.toLocaleString("en-US")} ${of}.`);
    this.name = "LimitExceeded";
    this.limit = limit;
  }
}

/** Call it before building the thing, with the size that it would have. */
export function checkLimit(limit: LimitName, size: number): void {
  if (size > LIMITS[limit].most) throw new LimitExceeded(limit);
}

/** A loop is judged by its rounds so far once they have used this share of a limit. */
const TELLING_SHARE = 0.1;

/** What one phase may use up. */
export class Budget {
  spent = 0;
  private planned = 0;

  /** A unit of work is about a tenth of a microsecond: an expression takes a few, and a new value a few dozen. */
  spend(units: number): void {
    if ((this.spent += units) > LIMITS.work.most) throw new LimitExceeded("work");
  }

  /** Call it before planning something, with about the number of lines that it would print. */
  plan(lines: number): void {
    checkLimit("planSize", (this.planned += lines));
  }

  /** Explaining does all of this three times over and keeps a trace, so it has lower limits. */
  checkExplainable(): void {
    checkLimit("explainedSize", this.planned);
    checkLimit("explainedWork", this.spent);
  }

  /**
   * For a loop over instances of one thing, to call before each round. Rounds cost much the same, so the first few
   * show if the rest cannot fit. The very first does not count, since it may pay for what all of them share.
   */
  pace(): (done: number, rounds: number) => void {
    let { spent, planned } = this;
    return (done, rounds) => {
      if (done === 1) ({ spent, planned } = this);
      if (done < 3) return;
      foresee("work", spent, this.spent - spent, (rounds - 1) / (done - 1));
      foresee("planSize", planned, this.planned - planned, (rounds - 1) / (done - 1));
    };
  }

  /** `items.map`, paced. */
  map<Item, Result>(items: readonly Item[], visit: (item: Item, index: number) => Result): Result[] {
    if (items.length === 1) return [visit(items[0]!, 0)];
    const pace = this.pace();
    return items.map((item, done) => {
      pace(done, items.length);
      return visit(item, done);
    });
  }
}

function foresee(limit: LimitName, before: number, used: number, factor: number): void {
  if (used > LIMITS[limit].most * TELLING_SHARE) checkLimit(limit, before + used * factor);
}
