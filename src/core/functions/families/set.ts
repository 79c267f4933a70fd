import { checkLimit, groupBy, untraced } from "../../base/index.ts";
import {
  DYNAMIC,
  hasKnownLength,
  isSequence,
  isWhollyKnown,
  lengthBoundsOf,
  listType,
  listValue,
  marksOf,
  orderText,
  partTypes,
  equals,
  setType,
  setValue,
  summaryOf,
  tupleType,
  tupleValue,
  unify,
  unknownValue,
  withMarks,
  type Refinement,
  type SequenceValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { isSequenceType, payFor, unifiedTo } from "../arguments.ts";
import { builtin, param, refuse, type Builtin, type Family, type Invocation, type Parameter } from "../builtin.ts";

function setParam(name: string): Parameter {
  return param(name, setType(DYNAMIC), "untyped");
}

/** An empty set of no type fits any other. */
function sharedSetType(sets: readonly Value[]): Type {
  const typed = sets.filter(
    (set) => !isSequence(set) || set.items.length > 0 || partTypes(set.type)[0]!.kind !== "dynamic",
  );
  const element = typed.length === 0 ? DYNAMIC : unify(typed.flatMap(({ type }) => partTypes(type)));
  return setType(element ?? refuse("the sets' elements must have one type"));
}

function memberTest({ items }: SequenceValue): (value: Value) => boolean {
  const byText = groupBy(items, orderText);
  return (value) => byText.get(orderText(value))?.some((item) => equals(item, value)) ?? false;
}

function alike(sets: readonly Value[], call: Invocation): SequenceValue[] {
  payFor(sets, call);
  return sets.map((set, index) => unifiedTo(call.type, set, call, index) as SequenceValue);
}

/** Keeps the members of the first set that are in all the others, or that are in none. */
function filtering(params: readonly Parameter[], keepShared: boolean): Builtin {
  return {
    params,
    rest: keepShared ? setParam("other_sets") : undefined,
    returns: sharedSetType,
    run(sets, call) {
      const waits = !sets.every(isWhollyKnown) && call.host.release.does("setLengthMayBeUnknown");
      if (waits) return unknownValue(call.type);
      const [first, ...others] = alike(sets, call);
      const tests = others.map(memberTest);
      const kept = first!.items.filter((item) => tests.every((has) => has(item) === keepShared));
      return setValue(kept, partTypes(call.type)[0]);
    },
  };
}

function productType(args: readonly Value[]): Type {
  if (args.length < 2) refuse("it needs at least two arguments");
  const elements = args.map(({ type }, index) => {
    if (!isSequenceType(type)) refuse("it must be a set or a list", index);
    const parts = partTypes(type);
    return parts.length === 0 ? DYNAMIC : (unify(parts) ?? refuse("its elements must have one type", index));
  });
  return (args.some(({ type }) => type.kind === "set") ? setType : listType)(tupleType(elements));
}

/** Terraform gives up on bounding a product that could be long. */
function productBounds(args: readonly Value[]): Refinement {
  let maxLength = 1;
  for (const arg of args) {
    const most = arg.type.kind === "tuple" ? arg.type.elements.length : lengthBoundsOf(arg)[1];
    maxLength *= most;
    if (most > 1024 || maxLength > 2048) return {};
  }
  return { minLength: Math.min(1, maxLength), maxLength };
}

function product(lists: readonly SequenceValue[], call: Invocation): Value {
  const rowType = partTypes(call.type)[0]!;
  const count = lists.reduce((total, { items }) => total * items.length, 1);
  checkLimit("collectionSize", count);
  checkLimit(
    "valueSize",
    lists.reduce((size, list) => size + (count * summaryOf(list).size) / (list.items.length || 1), 0),
  );
  call.work.budget.spend(count * (call.type.kind === "set" ? 60 : 20) * lists.length);
  const columns = lists.map(({ items }, at) =>
    count === 0 ? [] : items.map((item) => unifiedTo(partTypes(rowType)[at]!, item, call)),
  );
  const rows = Array.from({ length: count }, (_, row) => {
    let stride = count;
    return tupleValue(columns.map((column) => column[Math.floor(row / (stride /= column.length)) % column.length]!));
  });
  return call.type.kind === "list" ? listValue(rows, rowType) : setValue(rows, rowType, untraced(call.work));
}

export const SETS: Family = {
  setunion: {
    params: [setParam("first_set")],
    rest: setParam("other_sets"),
    returns: sharedSetType,
    run: (sets, call) =>
      setValue(
        alike(sets, call).flatMap(({ items }) => items),
        partTypes(call.type)[0],
        call.work,
      ),
  },
  setintersection: filtering([setParam("first_set")], true),
  setsubtract: filtering([setParam("a"), setParam("b")], false),
  setproduct: builtin({
    params: [],
    rest: param("sets", DYNAMIC, "refinable", "marked"),
    returns: productType,
    run(args, call) {
      const known = args.every(isSequence) && args.every(hasKnownLength);
      return withMarks(
        known ? product(args, call) : unknownValue(call.type, undefined, productBounds(args)),
        marksOf(args),
      );
    },
  }),
};
