/** Each limit is set above real use, and low enough that a stranger's link is refused quickly. */
export const LIMITS = {
  inputSize: { most: 16_000_000, of: "characters of input" },
  linkSize: { most: 16_000_000, of: "bytes in an inflated link" },
  reportSize: { most: 2_000_000, of: "characters in a report" },
  nesting: { most: 200, of: "levels of nesting" },
  moduleDepth: { most: 32, of: "levels of modules" },
  templateDepth: { most: 16, of: "templates inside one another" },
  instances: { most: 20_000, of: "resource and module instances" },
  collectionSize: { most: 200_000, of: "elements in one collection" },
  stringSize: { most: 4_000_000, of: "characters in one string" },
  valueSize: { most: 2_000_000, of: "parts in one value" },
  numberSize: { most: 5_000, of: "digits in one number" },
  work: { most: 20_000_000, of: "units of evaluation work" },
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

/** The work that one walk may do. A unit is about one expression evaluated or one element built or visited. */
export class Budget {
  private spent = 0;

  spend(units: number): void {
    this.spent += units;
    checkLimit("work", this.spent);
  }
}
