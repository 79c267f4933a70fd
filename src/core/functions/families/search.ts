import {
  asCounted,
  BOOL,
  boolValue,
  countValue,
  DYNAMIC,
  equals,
  graphemes,
  isSequence,
  isWhollyKnown,
  lengthOf,
  listType,
  listValue,
  NUMBER,
  partTypes,
  summaryOf,
  unify,
  unknownValue,
  withMarks,
  type SequenceValue,
  type Value,
} from "../../values/index.ts";
import { LIST, unifiedTo } from "../arguments.ts";
import { builtin, param, refuse, type Caller, type Family } from "../builtin.ts";

/** The first position whose element is, or may turn out to be, the wanted value; -1 if there is none. */
function firstCandidate(items: readonly Value[], wanted: Value, { work }: Caller): number {
  const index = items.findIndex((item) => equals(item, wanted) !== false);
  work.budget.spend(((index === -1 ? items.length : index) * summaryOf(wanted).size) >> 2);
  return index;
}

function lengthOfAny(value: Value, { host, work }: Caller): Value {
  if (value.kind === "string") {
    work.budget.spend(value.value.length >> 1);
    return countValue(graphemes(value.value).length);
  }
  if (value.type.kind === "dynamic") return unknownValue(NUMBER);
  if (value.kind !== "unknown" || value.type.kind !== "string") return lengthOf(asCounted(host.release, value));
  const least = graphemes(value.refinement?.prefix ?? "").length;
  return unknownValue(NUMBER, undefined, { lower: { value: least, inclusive: true } });
}

/** The functions that ask a question of a collection, or pick from their arguments. */
export const SEARCHES: Family = {
  length: builtin<[Value]>({
    params: [param("value", DYNAMIC, "unknown", "untyped", "marked")],
    returns: ([value]) =>
      ["number", "bool"].includes(value!.type.kind) ? refuse(`a ${value!.type.kind} has no length`) : NUMBER,
    run: ([value], call) => withMarks(lengthOfAny(value, call), value.marks),
  }),
  contains: builtin<[Value, Value]>({
    params: [param("list", DYNAMIC), param("value", DYNAMIC)],
    returns: BOOL,
    run([list, wanted], call) {
      if (!isSequence(list)) return refuse("the first argument must be a list, set or tuple");
      const first = firstCandidate(list.items, wanted, call);
      if (first === -1) return boolValue(false);
      const found = list.items.some((item, index) => index >= first && equals(item, wanted));
      return found || !call.host.release.does("containsWaits") ? boolValue(true) : unknownValue(BOOL);
    },
  }),
  index: builtin<[Value, Value]>({
    params: [param("list", DYNAMIC), param("value", DYNAMIC)],
    returns: NUMBER,
    run([list, wanted], call) {
      if (!isSequence(list) || list.kind === "set") return refuse("the first argument must be a list or a tuple");
      const index = firstCandidate(list.items, wanted, call);
      if (index === -1) refuse("the list does not hold that value");
      return equals(list.items[index]!, wanted) ? countValue(index) : unknownValue(NUMBER);
    },
  }),
  alltrue: builtin<[SequenceValue]>({
    params: [param("list", listType(BOOL))],
    returns: BOOL,
    run([{ items }], { work }) {
      work.budget.spend(items.length);
      const first = items.find((item) => item.kind !== "bool" || !item.value);
      return first?.kind === "unknown" ? unknownValue(BOOL) : boolValue(!first);
    },
  }),
  anytrue: builtin<[SequenceValue]>({
    params: [param("list", listType(BOOL))],
    returns: BOOL,
    run([list], { work }) {
      work.budget.spend(list.items.length);
      if (list.items.some((item) => item.kind === "bool" && item.value)) return boolValue(true);
      return isWhollyKnown(list) ? boolValue(false) : unknownValue(BOOL);
    },
  }),
  coalesce: builtin({
    params: [],
    rest: param("vals", DYNAMIC, "null", "unknown", "untyped"),
    returns: (args) => unify(args.map(({ type }) => type)) ?? refuse("its arguments must have one type"),
    run(args, call) {
      for (const arg of args) {
        const value = unifiedTo(call.type, arg, call);
        if (value.kind === "unknown") return unknownValue(call.type);
        const empty = call.type.kind === "string" && value.kind === "string" && value.value === "";
        if (value.kind !== "null" && !empty) return value;
      }
      return refuse("every argument is null or an empty string");
    },
  }),
  matchkeys: builtin<[SequenceValue, SequenceValue, SequenceValue]>({
    params: [param("values", LIST), param("keys", LIST), param("searchset", LIST)],
    returns: ([values, keys, wanted]) =>
      unify([keys!.type, wanted!.type]) ? values!.type : refuse("the keys and the search set must have one type"),
    run([values, ...lists], call) {
      const shared = unify(lists.map(({ type }) => type))!;
      const [keys, wanted] = lists.map((list) => unifiedTo(shared, list, call)) as [SequenceValue, SequenceValue];
      if (keys.items.length !== values.items.length) refuse("there must be as many keys as values");
      const matching = (items: readonly Value[]): Value => listValue(items, partTypes(values.type)[0]);
      if (wanted.items.length === 0) return matching([]);
      if (!isWhollyKnown(values) || !isWhollyKnown(keys)) return unknownValue(values.type);
      const found = keys.items.map((key) => wanted.items[firstCandidate(wanted.items, key, call)]);
      // An unknown in the search set gives an empty list, not an unknown one.
      if (found.some((match) => match && !isWhollyKnown(match))) return matching([]);
      return matching(values.items.filter((_, index) => found[index]));
    },
  }),
};
