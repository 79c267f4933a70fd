import { goQuote, type Path, type PathStep } from "../../base/index.ts";
import type { Block, NestedBlock } from "../../schema/index.ts";
import {
  holdsMark,
  isRecord,
  isSequence,
  isWhollyKnown,
  keyedPartsOf,
  nullValue,
  partAt,
  sameValue,
  typeName,
  type SequenceValue,
  type Value,
} from "../../values/index.ts";
import { goSyntax, type Inconsistency } from "./inconsistency.ts";

interface Pair {
  readonly expected: Value;
  readonly actual: Value;
  readonly path: Path;
}

export interface Leniency {
  /** A block whose arguments are all unknown may be a dynamic block's placeholder, and stand for any number. */
  readonly placeholders: boolean;
}

/** What was known in the plan must not change. Only its unknowns may be filled in. */
export function incompatibilities(schema: Block, expected: Value, actual: Value, leniency: Leniency): Inconsistency[] {
  return checkObject(schema, { expected, actual, path: [] }, leniency);
}

function problem(pair: Pair, message: string): Inconsistency[] {
  return [{ ...pair, message }];
}

function within({ expected, actual, path }: Pair, step: PathStep): Pair {
  return {
    expected: partAt(expected, step) ?? nullValue(),
    actual: partAt(actual, step) ?? nullValue(),
    path: [...path, step],
  };
}

function checkObject(schema: Block, pair: Pair, leniency: Leniency): Inconsistency[] {
  const { expected, actual, path } = pair;
  if (expected.kind === "unknown" || (expected.kind === "null" && actual.kind === "null")) return [];
  if (expected.kind === "null" || actual.kind === "null") {
    return problem(
      pair,
      `${path.length === 0 ? "Root object " : ""}${actual.kind === "null" ? "was present, but now absent" : "was absent, but now present"}`,
    );
  }
  const found: Inconsistency[] = [];
  for (const [name, { sensitive }] of schema.attributes) {
    const part = within(pair, name);
    const problems = checkValue(part);
    const hidden =
      problems.length > 0 &&
      (sensitive || holdsMark(part.expected, "sensitive") || holdsMark(part.actual, "sensitive"));
    found.push(...(hidden ? problem(part, "inconsistent values for sensitive attribute") : problems));
  }
  for (const [name, nested] of schema.blocks) found.push(...checkBlocks(nested, within(pair, name), leniency));
  return found;
}

function checkBlocks({ nesting, block }: NestedBlock, pair: Pair, leniency: Leniency): Inconsistency[] {
  const { expected, actual } = pair;
  const check = (blocks: Pair): Inconsistency[] => checkObject(block, blocks, leniency);
  if (nesting === "single" || nesting === "group") return check(pair);
  if (isRecord(expected) && isRecord(actual)) return checkKeys(pair, check, (key) => `block key ${key}`);
  if (!isSequence(expected) || !isSequence(actual)) return [];
  if (leniency.placeholders && expected.items.some((item) => !isWhollyKnown(item))) return [];
  if (nesting === "set") return checkMembers(expected, actual, pair, check, "block set length");
  const [before, after] = [expected.items.length, actual.items.length];
  return before === after
    ? expected.items.flatMap((_, index) => check(within(pair, index)))
    : problem(pair, `block count changed from ${before} to ${after}`);
}

function checkValue(pair: Pair): Inconsistency[] {
  const { expected, actual } = pair;
  if (expected.kind === "unknown" || expected.type.kind === "dynamic" || sameValue(expected, actual)) return [];
  if (actual.kind === "null")
    return expected.kind === "null" ? [] : problem(pair, `was ${goSyntax(expected)}, but now null`);
  if (expected.kind === "null") return problem(pair, `was null, but now ${goSyntax(actual)}`);
  if (actual.kind === "unknown") return problem(pair, "was known, but now unknown");
  if (actual.kind !== expected.kind)
    return problem(pair, `wrong final value type: ${typeName(expected.type)} required`);
  if (expected.kind === "set" && actual.kind === "set")
    return checkMembers(expected, actual, pair, checkValue, "length");
  if (isSequence(expected) || isRecord(expected)) return checkKeys(pair, checkValue, (key) => `element ${key}`);
  return problem(pair, `was ${goSyntax(expected)}, but now ${goSyntax(actual)}`);
}

function checkKeys(pair: Pair, check: (pair: Pair) => Inconsistency[], name: (key: string) => string): Inconsistency[] {
  const named = (step: PathStep): string => name(typeof step === "number" ? String(step) : goQuote(step));
  const kept = [...keyedPartsOf(pair.expected)].flatMap(([step]) =>
    partAt(pair.actual, step) ? check(within(pair, step)) : problem(pair, `${named(step)} has vanished`),
  );
  const added = [...keyedPartsOf(pair.actual)].flatMap(([step]) =>
    partAt(pair.expected, step) ? [] : problem(pair, `new ${named(step)} has appeared`),
  );
  return [...kept, ...added];
}

/** Each member on one side must fit some member on the other. A set may shrink, when unknowns turn out equal. */
function checkMembers(
  expected: SequenceValue,
  actual: SequenceValue,
  pair: Pair,
  check: (pair: Pair) => Inconsistency[],
  size: string,
): Inconsistency[] {
  const fits = (planned: Value | undefined, found: Value | undefined): boolean =>
    Boolean(planned && found) && check({ expected: planned!, actual: found!, path: pair.path }).length === 0;
  const lost = expected.items.filter(
    (planned, index) => !fits(planned, actual.items[index]) && !actual.items.some((found) => fits(planned, found)),
  );
  const gained =
    lost.length > 0
      ? []
      : actual.items.filter(
          (found, index) =>
            !fits(expected.items[index], found) && !expected.items.some((planned) => fits(planned, found)),
        );
  const [before, after] = [expected.items.length, actual.items.length];
  return [
    ...lost.flatMap((member) =>
      problem(pair, `planned set element ${goSyntax(member)} does not correlate with any element in actual`),
    ),
    ...gained.flatMap((member) =>
      problem(pair, `actual set element ${goSyntax(member)} does not correlate with any element in plan`),
    ),
    ...(before < after ? problem(pair, `${size} changed from ${before} to ${after}`) : []),
  ];
}
