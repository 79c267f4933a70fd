import {
  annotateParts,
  BOOL,
  boolValue,
  canConvert,
  convertIn,
  DYNAMIC,
  hasMark,
  holdsMark,
  isSensitive,
  listType,
  mapType,
  NUMBER,
  setType,
  STRING,
  typeName,
  unknownValue,
  unmarked,
  withMarks,
  type Type,
  type Value,
} from "../../values/index.ts";
import { builtin, param, refuse, type Builtin, type Family, type Invocation } from "../builtin.ts";

const ANYTHING = param("value", DYNAMIC, "null", "unknown", "untyped", "marked");

function conversionTo(wanted: Type): Builtin {
  const cannot = ({ type }: Value): never => refuse(`a ${typeName(type)} cannot become a ${typeName(wanted)}`, 0);
  return builtin<[Value]>({
    params: [ANYTHING],
    returns([value], { host }) {
      if (value!.type.kind === "dynamic" && !host.release.does("convertsUntyped")) return DYNAMIC;
      return canConvert(value!.type, wanted) ? wanted : cannot(value!);
    },
    maybeNull: true,
    run([value], { work, host, type }) {
      if (value.kind === "unknown") {
        return withMarks(unknownValue(type), host.release.does("unknownResultsKeepMarks") ? value.marks : undefined);
      }
      const converted = convertIn(host.release, value, type, work);
      return converted.ok ? converted.value : refuse(converted.message, 0);
    },
  });
}

function onMarks(run: (value: Value, call: Invocation) => Value): Builtin {
  return { params: [ANYTHING], returns: DYNAMIC, maybeNull: true, run: ([value], call) => run(value!, call) };
}

function withoutEphemeral(value: Value): Value {
  if (!holdsMark(value, "ephemeral")) return value;
  if (!hasMark(value, "ephemeral")) return annotateParts(value, withoutEphemeral);
  const { type, marks, origin } = unmarked(value, "ephemeral");
  return { kind: "null", type, marks, origin };
}

export const CONVERSIONS: Family = {
  tostring: conversionTo(STRING),
  tonumber: conversionTo(NUMBER),
  tobool: conversionTo(BOOL),
  tolist: conversionTo(listType(DYNAMIC)),
  toset: conversionTo(setType(DYNAMIC)),
  tomap: conversionTo(mapType(DYNAMIC)),
  sensitive: onMarks((value) => withMarks(value, ["sensitive"])),
  nonsensitive: onMarks((value, { host }) => {
    const needless = value.kind !== "unknown" && !isSensitive(value) && !host.release.does("needlessNonsensitive");
    return needless ? refuse("it is not sensitive, so the call is not needed", 0) : unmarked(value, "sensitive");
  }),
  issensitive: onMarks((value, { host }) => {
    const undecided = value.kind === "unknown" && !isSensitive(value) && host.release.does("unknownMayBeSensitive");
    return undecided ? unknownValue(BOOL) : boolValue(isSensitive(value));
  }),
  ephemeralasnull: onMarks(withoutEphemeral),
};

/** The evaluator runs these itself, because it must see their arguments as expressions. Only their shapes are here. */
export const EVALUATED: Family = {
  try: { params: [], rest: { ...ANYTHING, name: "expressions" }, returns: DYNAMIC, run: needsEvaluator },
  can: { params: [{ ...ANYTHING, name: "expression" }], returns: BOOL, run: needsEvaluator },
  convert: { params: [ANYTHING, param("type", DYNAMIC)], returns: DYNAMIC, run: needsEvaluator },
};

function needsEvaluator(): never {
  throw new Error("This function takes expressions, so only the evaluator can run it.");
}
