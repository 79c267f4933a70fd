import { goQuote, pathTo, Row, type Budget, type Path, type PathStep } from "../../../base/index.ts";
import {
  isNestedBlock,
  membersOf,
  type Attribute,
  type Block,
  type Member,
  type NestedBlock,
} from "../../../schema/index.ts";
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
} from "../../../values/index.ts";
import { COMPARISON, MemberIndex } from "../resource/member-index.ts";
import { goSyntax, type Inconsistency } from "./inconsistency.ts";

interface Pair {
  readonly expected: Value;
  readonly actual: Value;
  readonly path: Path;
}

export interface Terms {
  /** A block whose arguments are all unknown may be a dynamic block's placeholder, and stand for any number. */
  readonly placeholders: boolean;
  readonly budget: Budget;
}

const NONE: Inconsistency[] = [];

/** What was known in the plan must not change. Only its unknowns may be filled in. */
export function assertObjectCompatible(schema: Block, expected: Value, actual: Value, terms: Terms): Inconsistency[] {
  return checkObject(schema, { expected, actual, path: [] }, terms);
}

const memberRows = new WeakMap<Block, Row<Member>>();

function memberRow(schema: Block): Row<Member> {
  let row = memberRows.get(schema);
  if (!row) memberRows.set(schema, (row = Row.of(new Map(membersOf(schema)))));
  return row;
}

function problem(pair: Pair, message: string): Inconsistency[] {
  return [{ ...pair, message }];
}

function within({ expected, actual, path }: Pair, step: PathStep): Pair {
  return {
    expected: partAt(expected, step) ?? nullValue(),
    actual: partAt(actual, step) ?? nullValue(),
    path: pathTo(path, step),
  };
}

function checkObject(schema: Block, pair: Pair, terms: Terms): Inconsistency[] {
  const { expected, actual, path } = pair;
  if (expected.kind === "unknown" || (expected.kind === "null" && actual.kind === "null")) return [];
  if (expected.kind === "null" || actual.kind === "null") {
    return problem(
      pair,
      `${path.length === 0 ? "Root object " : ""}${actual.kind === "null" ? "was present, but now absent" : "was absent, but now present"}`,
    );
  }
  const found = memberRow(schema).map((member, name) => {
    const planned = partAt(expected, name);
    if (planned === partAt(actual, name)) return NONE;
    if (isNestedBlock(member)) return checkBlocks(member, within(pair, name), terms);
    return planned?.kind === "unknown" ? NONE : checkAttribute(member, within(pair, name), terms);
  });
  return found.parts.filter((problems) => problems !== NONE).flat();
}

function checkAttribute({ sensitive }: Attribute, pair: Pair, { budget }: Terms): Inconsistency[] {
  const problems = checkValue(pair, budget);
  if (problems.length === 0) return NONE;
  const hidden = sensitive || holdsMark(pair.expected, "sensitive") || holdsMark(pair.actual, "sensitive");
  return hidden ? problem(pair, "inconsistent values for sensitive attribute") : problems;
}

function checkBlocks({ nesting, block }: NestedBlock, pair: Pair, terms: Terms): Inconsistency[] {
  const { expected, actual } = pair;
  const check = (blocks: Pair): Inconsistency[] => checkObject(block, blocks, terms);
  if (nesting === "single" || nesting === "group") return check(pair);
  if (isRecord(expected) && isRecord(actual)) return checkKeys(pair, check, (key) => `block key ${key}`);
  if (!isSequence(expected) || !isSequence(actual)) return [];
  if (terms.placeholders && expected.items.some((item) => !isWhollyKnown(item))) return [];
  if (nesting === "set") return checkMembers(expected, actual, pair, check, "block set length", terms.budget);
  const [before, after] = [expected.items.length, actual.items.length];
  return before === after
    ? expected.items.flatMap((_, index) => check(within(pair, index)))
    : problem(pair, `block count changed from ${before} to ${after}`);
}

function checkValue(pair: Pair, budget: Budget): Inconsistency[] {
  const { expected, actual } = pair;
  const check = (parts: Pair): Inconsistency[] => checkValue(parts, budget);
  if (expected.kind === "unknown" || expected.type.kind === "dynamic" || sameValue(expected, actual)) return [];
  if (actual.kind === "null")
    return expected.kind === "null" ? [] : problem(pair, `was ${goSyntax(expected)}, but now null`);
  if (expected.kind === "null") return problem(pair, `was null, but now ${goSyntax(actual)}`);
  if (actual.kind === "unknown") return problem(pair, "was known, but now unknown");
  if (actual.kind !== expected.kind)
    return problem(pair, `wrong final value type: ${typeName(expected.type)} required`);
  if (expected.kind === "set" && actual.kind === "set")
    return checkMembers(expected, actual, pair, check, "length", budget);
  if (isSequence(expected) || isRecord(expected)) return checkKeys(pair, check, (key) => `element ${key}`);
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
  budget: Budget,
): Inconsistency[] {
  const { lost, gained } = unpaired(
    expected.items,
    actual.items,
    (planned, found) => check({ expected: planned, actual: found, path: pair.path }).length === 0,
    budget,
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

/** Those that were gained are looked for only if none was lost. */
function unpaired(
  expected: readonly Value[],
  actual: readonly Value[],
  fits: (planned: Value, found: Value) => boolean,
  budget: Budget,
): { lost: Value[]; gained: Value[] } {
  const index = new MemberIndex(actual, budget);
  const paired = new Set<Value | undefined>();
  const lost = expected.filter((planned, position) => {
    const test = (found: Value): boolean => fits(planned, found);
    const beside = actual[position];
    const partner =
      beside && test(beside)
        ? beside
        : (index.find(planned, test, (found) => paired.has(found)) ?? index.find(planned, test));
    paired.add(partner);
    return !partner;
  });
  const rest = lost.length > 0 ? [] : actual.filter((found) => !paired.has(found));
  budget.spend(COMPARISON * rest.length * expected.length);
  return { lost, gained: rest.filter((found) => !expected.some((planned) => fits(planned, found))) };
}
