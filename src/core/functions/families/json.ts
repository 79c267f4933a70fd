import { checkLimit, goQuote } from "../../base/index.ts";
import {
  BOOL,
  DYNAMIC,
  isInfinite,
  isNeverNull,
  isRecord,
  isSequence,
  isWhollyKnown,
  objectType,
  sameType,
  tupleType,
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

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

/** Terraform takes a key twice in one object only if both values have one type. Numbering the keys keeps both. */
function checkRepeatedKeys(text: string, decoded: Value): void {
  let keys = 0;
  const numbered = text.replaceAll(JSON_STRING, (token: string, colon?: string) =>
    colon ? `"${keys++} ${token.slice(1)}` : token,
  );
  someDeep(decoded, (part) => isRecord(part) && (keys -= part.entries.size) === 0);
  if (keys === 0) return;
  const plainType = (value: Value): Type => {
    if (!isRecord(value)) return isSequence(value) ? tupleType(value.items.map(plainType)) : value.type;
    const types = new Map<string, Type>();
    for (const [key, entry] of value.entries) {
      const [name, type] = [key.replace(/^\d+ /, ""), plainType(entry)];
      if (!sameType(types.get(name) ?? type, type)) refuse(`an object has the key ${goQuote(name)} twice`);
      types.set(name, type);
    }
    return objectType(types);
  };
  plainType(decodeJson(numbered));
}

function decodeJson(text: string): Value {
  return valueFromJson(parsed(text));
}

function parsed(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return refuse("the text is not valid JSON");
  }
}

export const JSON_FUNCTIONS: Family = {
  jsonencode: builtin<[Value]>({
    params: [param("val", DYNAMIC, "null", "refinable", "untyped")],
    returns: STRING,
    run([value], call) {
      if (value.kind === "null" && !call.host.release.does("encodesNull")) refuse("it must not be null", 0);
      return isWhollyKnown(value) ? stringValue(encodeJson(value, call)) : unknownText(value);
    },
  }),
  jsondecode: builtin<[StringValue]>({
    params: [param("str", STRING)],
    returns: ([text]) => decodedType(text!),
    maybeNull: true,
    run([{ value: text }], { host, work }) {
      work.budget.spend(text.length);
      const decoded = decodeJson(text);
      if (host.release.does("refusesRepeatedJsonKeys")) checkRepeatedKeys(text, decoded);
      return decoded;
    },
  }),
};
