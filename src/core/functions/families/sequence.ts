import { checkLimit } from "../../base/index.ts";
import {
  asCounted,
  DYNAMIC,
  hasKnownLength,
  isSequence,
  isWhollyKnown,
  joinMarks,
  listType,
  listValue,
  marksOf,
  NUMBER,
  nullValue,
  orderText,
  partTypes,
  sameType,
  sameValue,
  tupleType,
  tupleValue,
  unify,
  unknownValue,
  unmarked,
  withMarks,
  type Marks,
  type NumberValue,
  type SequenceValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { bigWhole, isOrderedType, isSequenceType, LIST, payFor, unifiedTo, whole } from "../arguments.ts";
import { builtin, param, refuse, type Caller, type Family } from "../builtin.ts";

const NOT_A_SET = "a set has no order, so convert it with tolist() if the order does not matter";

/** These items as a list like `model`, or as a tuple if that is one, with its marks. */
function like(model: SequenceValue, items: readonly Value[], { work }: Caller): Value {
  work.budget.spend(items.length);
  return withMarks(
    model.kind === "tuple" ? tupleValue(items) : listValue(items, partTypes(model.type)[0]),
    model.marks,
  );
}

function wrappedIndex(index: NumberValue, kind: Type["kind"], length: number, { host }: Caller): number {
  const fromEnd = kind === "tuple" ? "negativeTupleIndex" : "negativeElementIndex";
  if (whole(index, "the index") < 0 && !host.release.does(fromEnd)) refuse("the index cannot be negative");
  if (length === 0) refuse("the list is empty");
  return (Number(bigWhole(index, "the index") % BigInt(length)) + length) % length;
}

function elementType([list, index]: readonly Value[], caller: Caller): Type {
  const { type } = list!;
  if (type.kind === "list") return type.element;
  if (type.kind !== "tuple") return refuse(type.kind === "set" ? NOT_A_SET : `a ${type.kind} is not a list`);
  return index?.kind === "number"
    ? type.elements[wrappedIndex(index, type.kind, type.elements.length, caller)]!
    : DYNAMIC;
}

function sliceBounds([list, ...ends]: readonly Value[]): (number | undefined)[] {
  const length = isSequence(list!)
    ? list.items.length
    : list!.type.kind === "tuple"
      ? list!.type.elements.length
      : Infinity;
  const bounds = ends.map((end, at) => {
    const index = end.kind === "number" ? whole(end, "it", at + 1) : undefined;
    return index !== undefined && (index < 0 || index > length) ? refuse("it lies outside the list", at + 1) : index;
  });
  return (bounds[0] ?? 0) > (bounds[1] ?? Infinity) ? refuse("it comes after the end index", 1) : bounds;
}

function sliceType(args: readonly Value[]): Type {
  const { type } = args[0]!;
  if (!isOrderedType(type)) refuse(type.kind === "set" ? NOT_A_SET : "it must be a list or a tuple", 0);
  const [start, end] = sliceBounds(args);
  if (type.kind !== "tuple") return type;
  return start === undefined || end === undefined ? DYNAMIC : tupleType(type.elements.slice(start, end));
}

/** Lists that have a type in common stay a list. Otherwise each element keeps its own type, in a tuple. */
function concatType(lists: readonly Value[]): Type {
  if (lists.length === 0) refuse("it needs at least one list");
  const shared = lists.every(({ type }) => type.kind === "list") && unify(lists.map(({ type }) => type));
  if (shared) return shared;
  for (const [index, { kind, type }] of lists.entries()) {
    if (!isOrderedType(type)) refuse(type.kind === "set" ? NOT_A_SET : "it must be a list or a tuple", index);
    if (kind === "unknown" && type.kind === "list") return DYNAMIC;
  }
  checkLength(lists);
  return tupleType(
    lists.flatMap((list) => (isSequence(list) ? list.items.map(({ type }) => type) : partTypes(list.type))),
  );
}

function checkLength(lists: readonly Value[]): void {
  const lengthOf = (list: Value): number => (isSequence(list) ? list.items : partTypes(list.type)).length;
  checkLimit(
    "collectionSize",
    lists.reduce((sum, list) => sum + lengthOf(list), 0),
  );
}

interface Flattened {
  readonly items: Value[];
  marks: Marks;
  /** Something was met that may hold any number of elements. */
  open: boolean;
}

function flatten(list: SequenceValue, into: Flattened, caller: Caller): Flattened {
  into.marks = joinMarks(into.marks, list.marks);
  into.open ||= !hasKnownLength(asCounted(caller.host.release, list));
  caller.work.budget.spend(list.items.length);
  for (const item of list.items) {
    if (isSequence(item)) flatten(item, into, caller);
    else if (item.kind === "unknown" && isSequenceType(item.type)) {
      into.open = true;
      into.marks = joinMarks(into.marks, item.marks);
    } else {
      const vague = item.kind === "unknown" && item.type.kind === "dynamic" && !item.marks?.includes("sensitive");
      into.open ||= vague && caller.host.release.does("flattenWaitsForUntyped");
      checkLimit("collectionSize", into.items.push(item));
    }
  }
  return into;
}

function onlyType({ type }: Value): Type {
  if (!isSequenceType(type) || partTypes(type).length > 1) refuse("it must be a list or set of at most one element", 0);
  return partTypes(type)[0] ?? DYNAMIC;
}

export const SEQUENCES: Family = {
  element: builtin<[SequenceValue, NumberValue]>({
    params: [param("list", DYNAMIC, "marked"), param("index", NUMBER)],
    returns: elementType,
    maybeNull: true,
    run: ([{ kind, items, marks }, index], call) =>
      withMarks(items[wrappedIndex(index, kind, items.length, call)]!, marks),
  }),
  one: builtin<[SequenceValue]>({
    params: [param("list", DYNAMIC)],
    returns: ([list]) => onlyType(list!),
    maybeNull: true,
    run([list], { type }) {
      if (!hasKnownLength(list)) return unknownValue(type);
      return list.items.length > 1 ? refuse("it has more than one element", 0) : (list.items[0] ?? nullValue(type));
    },
  }),
  slice: builtin<[SequenceValue, NumberValue, NumberValue]>({
    params: [param("list", DYNAMIC, "marked"), param("start_index", NUMBER), param("end_index", NUMBER)],
    returns: sliceType,
    run: (args, call) => like(args[0], args[0].items.slice(...sliceBounds(args)), call),
  }),
  reverse: builtin<[SequenceValue]>({
    params: [param("list", DYNAMIC, "marked")],
    returns([list]) {
      const { type } = list!;
      if (!isSequenceType(type)) refuse("it must be a list, set or tuple", 0);
      return type.kind === "tuple" ? tupleType(type.elements.toReversed()) : listType(partTypes(type)[0]!);
    },
    run: ([list], call) => like(list, list.items.toReversed(), call),
  }),
  concat: builtin<SequenceValue[]>({
    params: [],
    rest: param("seqs", DYNAMIC, "marked"),
    returns: concatType,
    run(lists, call) {
      const { type } = call;
      checkLength(lists);
      const alike = lists.map((list, index) => (type.kind === "list" ? unifiedTo(type, list, call, index) : list));
      const items = alike.flatMap((list) => (isSequence(list) ? list.items : []));
      call.work.budget.spend(items.length);
      return withMarks(type.kind === "list" ? listValue(items, type.element) : tupleValue(items), marksOf(lists));
    },
  }),
  flatten: builtin<[Value]>({
    params: [param("list", DYNAMIC, "marked")],
    returns: DYNAMIC,
    run([list], call) {
      if (!isSequence(list)) return refuse("it takes a list, set or tuple");
      const { items, marks, open } = flatten(list, { items: [], marks: undefined, open: false }, call);
      return withMarks(open ? unknownValue() : tupleValue(items), marks);
    },
  }),
  distinct: builtin<[SequenceValue]>({
    params: [param("list", LIST)],
    returns: ([list]) => list!.type,
    run([list], call) {
      if (!isWhollyKnown(list)) return unknownValue(list.type);
      payFor([list], call);
      const seen = new Map<string, Value[]>();
      const firsts = list.items.filter((item) => {
        const text = orderText(item);
        const alike = seen.get(text) ?? [];
        call.work.budget.spend(2 + alike.length);
        return !alike.some((other) => sameValue(other, item)) && seen.set(text, [...alike, item]);
      });
      return like(list, firsts, call);
    },
  }),
  chunklist: builtin<[SequenceValue, NumberValue]>({
    params: [param("list", LIST, "marked"), param("size", NUMBER, "marked")],
    returns: ([list]) => listType(list!.type),
    run(args, call) {
      const { items, type } = args[0];
      const written = whole(args[1], "the size");
      if (written < 0) refuse("the size cannot be negative");
      const size = written || items.length || 1;
      const chunks = Array.from({ length: Math.ceil(items.length / size) }, (_, chunk) =>
        like(unmarked(args[0]), items.slice(chunk * size, (chunk + 1) * size), call),
      );
      return withMarks(listValue(chunks, type), marksOf(args));
    },
  }),
  coalescelist: builtin({
    params: [],
    rest: param("vals", DYNAMIC, "null", "unknown", "untyped"),
    returns(lists) {
      const first = lists[0] ?? refuse("it needs at least one list");
      for (const { kind, type } of lists) {
        if (kind === "unknown") return DYNAMIC;
        if (!isOrderedType(type)) refuse("every argument must be a list or a tuple");
      }
      return lists.every(({ type }) => sameType(type, first.type)) ? first.type : DYNAMIC;
    },
    run(lists, { type }) {
      const found = lists.find((list) => list.kind === "unknown" || (isSequence(list) && list.items.length > 0));
      return found?.kind === "unknown" ? unknownValue(type) : (found ?? refuse("every list is empty"));
    },
  }),
};
