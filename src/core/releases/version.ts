/** A release number such as 1.15.5. Missing parts are zero, and a pre-release counts as its release. */
function partsOf(version: string): number[] {
  return (/\d+(?:\.\d+)*/.exec(version)?.[0] ?? "0").split(".").map(Number);
}

export function compareVersions(a: string, b: string): number {
  const [left, right] = [partsOf(a), partsOf(b)];
  for (let index = 0; index < 3; index++) {
    const difference = (left[index] ?? 0) - (right[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** `v1.5` as `1.5.0`; undefined for text that is no release number. */
export function normalVersion(text: string): string | undefined {
  const match = /^v?(\d{1,4})(?:\.(\d{1,4}))?(?:\.(\d{1,4}))?(?:[-+][\w.-]+)?$/.exec(text.trim());
  return match ? [match[1], match[2] ?? 0, match[3] ?? 0].map(Number).join(".") : undefined;
}

/** One term of a version constraint, such as `~> 3.55`. */
export interface Constraint {
  readonly operator: "=" | "!=" | ">" | ">=" | "<" | "<=" | "~>";
  readonly version: string;
}

/** Undefined if any term is malformed. */
export function parseConstraints(text: string): Constraint[] | undefined {
  const constraints: Constraint[] = [];
  for (const term of text.split(",")) {
    const match = /^(!=|>=|<=|~>|[=><])?\s*v?(\d+(?:\.\d+){0,2})(?:[-+][\w.-]+)?$/.exec(term.trim());
    if (!match) return undefined;
    constraints.push({ operator: (match[1] ?? "=") as Constraint["operator"], version: match[2]! });
  }
  return constraints;
}

export function satisfies(version: string, constraints: readonly Constraint[]): boolean {
  return constraints.every((constraint) => meets(version, constraint));
}

function meets(version: string, { operator, version: bound }: Constraint): boolean {
  const order = compareVersions(version, bound);
  if (operator === "!=") return order !== 0;
  if (operator !== "~>") return operator.includes(order === 0 ? "=" : order > 0 ? ">" : "<");
  // Only the last written part may rise.
  const fixed = partsOf(bound).slice(0, Math.max(1, partsOf(bound).length - 1));
  return order >= 0 && fixed.every((part, index) => part === partsOf(version)[index]);
}

/** The candidate with the same minor if any, else the same major; the latest before `version`, else the next after. */
export function nearestVersion(version: string, candidates: readonly string[]): string | undefined {
  const wanted = partsOf(version);
  for (const shared of [2, 1, 0]) {
    const close = candidates
      .filter((candidate) => partsOf(candidate).every((part, index) => index >= shared || part === wanted[index]))
      .toSorted(compareVersions);
    if (close.length > 0) return close.findLast((candidate) => compareVersions(candidate, version) <= 0) ?? close[0];
  }
  return undefined;
}
