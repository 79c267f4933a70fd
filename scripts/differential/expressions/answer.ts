import {
  formatNumber,
  formatType,
  isCollectionType,
  isRecord,
  isSequence,
  isSensitive,
  isInfinite,
  numFromDouble,
  numToDouble,
  compareNumbers,
  type Bound,
  type Num,
  type Refinement,
  type Value,
} from "../../../src/core/values/index.ts";

/** A value on one line, with everything that the two sides must agree on: type, content, unknowns and sensitivity. */
export function describeValue(value: Value): string {
  return isSensitive(value) ? `sensitive ${describeContent(value)}` : describeContent(value);
}

function describeContent(value: Value): string {
  const type = isCollectionType(value.type) ? formatType(value.type) : "";
  if (isSequence(value)) {
    const items = value.items.map(describeValue);
    // A saved plan keeps no order among a set's unknown members.
    return `${type}[${(value.kind === "set" ? items.toSorted() : items).join(", ")}]`;
  }
  if (isRecord(value)) {
    return `${type}{${[...value.entries].map(([key, entry]) => `${JSON.stringify(key)}: ${describeValue(entry)}`).join(", ")}}`;
  }
  if (value.kind === "null") return `null ${formatType(value.type)}`;
  if (value.kind === "unknown")
    return ["unknown", formatType(value.type), ...describeRefinement(value.refinement)].join(" ");
  return value.kind === "number" ? describeNumber(value.value) : JSON.stringify(value.value);
}

/** A saved plan holds a number as a double wherever that loses nothing. */
function describeNumber(number: Num): string {
  const double = numFromDouble(numToDouble(number));
  return formatNumber(compareNumbers(double, number) === 0 ? double : number);
}

function describeRefinement({ notNull, prefix, minLength, maxLength, lower, upper }: Refinement = {}): string[] {
  const bound = (sign: string, limit: Bound | undefined): string | undefined =>
    limit && !isInfinite(limit.value)
      ? `${sign}${limit.inclusive ? "=" : ""}${describeNumber(limit.value)}`
      : undefined;
  return [
    notNull && "not-null",
    prefix && `prefix=${JSON.stringify(prefix)}`,
    minLength && `length>=${minLength}`,
    maxLength !== undefined && maxLength < 2 ** 53 && `length<=${maxLength}`,
    bound(">", lower),
    bound("<", upper),
  ].filter((part) => typeof part === "string" && part !== "") as string[];
}

export interface Mistake {
  readonly title: string;
  /** Where it starts, in bytes from the start of the expression. */
  readonly offset?: number;
}

export function describeErrors(mistakes: readonly Mistake[]): string {
  const each = mistakes.map(({ title, offset }) => (offset === undefined ? title : `${title} @${offset}`));
  return `error: ${[...new Set(each)].toSorted().join("; ")}`;
}

/** What cannot be read from a release that has no JSON diagnostics or no `terraform_data`. */
export interface Detail {
  readonly places: boolean;
  readonly sensitivity: boolean;
}
