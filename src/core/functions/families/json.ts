import { checkLimit, goQuote } from "../../base/index.ts";
import {
  BOOL,
  DYNAMIC,
  isInfinite,
  isNeverNull,
  isWhollyKnown,
  NUMBER,
  parseJson,
  someDeep,
  STRING,
  stringValue,
  unknownValue,
  valueFromJson,
  valueToJson,
  type StringValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { isRecordType, isSequenceType, payFor } from "../arguments.ts";
import { builtin, param, refuse, type Caller, type Family } from "../builtin.ts";

export function encodeJson(value: Value, caller: Caller): string {
  payFor([value], caller);
  let length = 0;
  const infinite = someDeep(value, (part) => {
    checkLimit("stringSize", (length += part.kind === "string" ? part.value.length : 2));
    return part.kind === "number" && isInfinite(part.value);
  });
  return infinite ? refuse("JSON has no infinity") : valueToJson(value);
}

/** The first character of a value's JSON or HCL text is known as soon as the value is known not to be null. */
export function unknownText(value: Value): Value {
  const { type } = value;
  const opening = type.kind === "string" ? '"' : isRecordType(type) ? "{" : isSequenceType(type) ? "[" : undefined;
  return unknownValue(STRING, undefined, { prefix: isNeverNull(value) ? opening : undefined });
}

/** The known start of a document can tell its type, or that it is not JSON. */
function decodedType(text: Value): Type {
  const [first] = (text.kind === "unknown" && text.refinement?.prefix?.trim()) || "";
  if (first === undefined || "{[n".includes(first)) return DYNAMIC;
  if (/[-.\d]/.test(first)) return NUMBER;
  return first === '"' ? STRING : "tf".includes(first) ? BOOL : refuse(`JSON cannot begin with ${goQuote(first)}`, 0);
}

function decodeJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return refuse("the text is not valid JSON");
  }
}

export const JSON_FUNCTIONS: Family = {
  jsonencode: builtin<[Value]>({
    params: [param("val", DYNAMIC, "null", "unknown", "untyped")],
    returns: STRING,
    run: ([value], call) => (isWhollyKnown(value) ? stringValue(encodeJson(value, call)) : unknownText(value)),
  }),
  jsondecode: builtin<[StringValue]>({
    params: [param("str", STRING)],
    returns: ([text]) => decodedType(text!),
    maybeNull: true,
    run([{ value: text }], { work }) {
      work.budget.spend(text.length);
      return valueFromJson(decodeJson(text));
    },
  }),
};
