import type { Bounds, Combination, Requirement, Unmodelled } from "../../core/harvest.ts";
import type { Closure } from "../go/closure.ts";
import { mentionsOf, type Mentions } from "../go/code.ts";
import { guess } from "../go/memory.ts";
import type { Runtime } from "../go/runtime.ts";
import type { GoValue } from "../go/value.ts";
import { escaped, translate } from "../validators/re2.ts";

/** A validation function whose arguments do not say what it does. The probes try to find out. */
export interface Opaque extends Unmodelled, Partial<Mentions> {
  /** Equal for two uses that are sure to do the same. */
  readonly identity: string;
  /** It is a custom type of the framework, which need not validate at all. */
  readonly isType?: boolean;
}

/** The SDK's newer validators are given the argument's last name in place of its key. */
export interface ByLastName {
  readonly kind: "by-last-name";
  readonly of: readonly [Declared];
}

export type Declared =
  Requirement | Opaque | ByLastName | { readonly kind: Combination["kind"]; readonly of: readonly Declared[] };

const quote = (text: string): string => JSON.stringify(text);
const inRange = ({ min, max }: Bounds, show: (bound: number) => string = String): string =>
  min !== undefined && max !== undefined
    ? `in the range (${show(min)} - ${show(max)})`
    : `at ${min === undefined ? "most" : "least"} (${show((min ?? max)!)})`;

function matching(go: string, title: string, not?: boolean): Declared {
  const pattern = translate(go);
  return pattern
    ? { kind: "pattern", ...pattern, not, title }
    : { kind: "unmodelled", identity: `${not}${go}`, texts: [go] };
}

function stringMatch(closure: Closure, not?: boolean): Declared {
  const [go, message] = [closure.regexp(), closure.string()];
  const plain = `expected value of {key} to ${not ? "not " : ""}match regular expression ${quote(go)}, got {value}`;
  return matching(go, message ? `invalid value for {key} (${message})` : plain, not);
}

const ints = (bounds: Bounds): Declared => ({
  kind: "range",
  ...bounds,
  title: `expected {key} to be ${inRange(bounds)}, got {value}`,
});

const floats = (bounds: Bounds): Declared => ({
  kind: "range",
  ...bounds,
  title: `expected {key} to be ${inRange(bounds, (bound) => bound.toFixed(6))}, got {fixed}`,
});

function inSlice(
  values: readonly string[],
  list: string,
  { not, anyCase }: { not?: string; anyCase?: boolean } = {},
): Declared {
  const title = `expected {key} to ${not ?? "be one of"} [${list}], got {value}`;
  return { kind: "one-of", values, anyCase: anyCase || undefined, not: not ? true : undefined, title };
}

const strings = (closure: Closure): string[] => closure.slice((items) => items.string());
const numbers = (closure: Closure): string[] => closure.slice((items) => String(items.int()));
const functions = (closure: Closure): Declared[] => closure.slice((items) => declaredFunction(items.func()));
const bounds = (closure: Closure): Bounds => ({ min: closure.int(), max: closure.int() });

function cidrNetwork(closure: Closure): Declared {
  const { min, max } = bounds(closure);
  const bits = `expected "{key}" to contain a network Value with between ${min} and ${max} significant bits, got: {bits}`;
  const both: Declared[] = [
    { kind: "canonical", title: "expected {key} to contain a valid network Value, expected {network}, got {value}" },
    { kind: "cidr", min, max, title: bits },
  ];
  const invalid = "expected {key} to contain a valid Value, got: {value} with err: invalid CIDR address: {value}";
  return {
    kind: "first",
    of: [
      { kind: "cidr", title: invalid },
      { kind: "all", of: both },
    ],
  };
}

/** The functions that make validators, by name, each with the reading of what its result captures. */
const MAKERS: Readonly<Record<string, (closure: Closure) => Declared>> = {
  All: (closure) => ({ kind: "all", of: functions(closure) }),
  AllDiag: (closure) => ({ kind: "all", of: functions(closure) }),
  Any: (closure) => ({ kind: "any", of: functions(closure) }),
  AnyDiag: (closure) => ({ kind: "any", of: functions(closure) }),
  OrEmpty: (closure) => ({ kind: "unless-empty", of: [declaredFunction(closure.func())] }),
  ToDiagFunc: (closure) => ({ kind: "by-last-name", of: [declaredFunction(closure.func())] }),
  StringInSlice: (closure) =>
    inSlice(strings(closure), quotesValues(closure.runtime) ? "{quotedvalues}" : "{values}", {
      anyCase: closure.bool(),
    }),
  StringNotInSlice: (closure) =>
    inSlice(strings(closure), "{values}", { not: "not be any of", anyCase: closure.bool() }),
  StringMatch: (closure) => stringMatch(closure),
  StringDoesNotMatch: (closure) => stringMatch(closure, true),
  StringLenBetween(closure) {
    const length = bounds(closure);
    return { kind: "bytes", ...length, title: `expected length of {key} to be ${inRange(length)}, got {value}` };
  },
  StringDoesNotContainAny(closure) {
    const characters = closure.string();
    const source = `[${Array.from(characters, (character) => escaped(character, true)).join("")}]`;
    const title = `expected value of {key} to not contain any of ${quote(characters)}, got {value}`;
    return { kind: "pattern", source, not: true, title, must: `contain none of ${characters}` };
  },
  IntBetween: (closure) => ints(bounds(closure)),
  IntAtLeast: (closure) => ints({ min: closure.int() }),
  IntAtMost: (closure) => ints({ max: closure.int() }),
  IntInSlice: (closure) => inSlice(numbers(closure), "{values}"),
  IntNotInSlice: (closure) => inSlice(numbers(closure), "{values}", { not: "not be one of" }),
  IntDivisibleBy(closure) {
    const step = closure.int();
    return { kind: "range", step, title: `expected {key} to be divisible by ${step}, got: {value}` };
  },
  FloatBetween: (closure) => floats({ min: closure.float(), max: closure.float() }),
  FloatAtLeast: (closure) => floats({ min: closure.float() }),
  FloatAtMost: (closure) => floats({ max: closure.float() }),
  IsCIDRNetwork: cidrNetwork,
  // It only warns.
  CaseInsensitiveMatchDeprecation: () => ({ kind: "all", of: [] }),
  MapKeyLenBetween: (closure) => ({
    kind: "keys",
    of: [{ kind: "bytes", ...bounds(closure), title: "Bad map key length" }],
  }),
  MapValueLenBetween: (closure) => ({
    kind: "each",
    of: [{ kind: "bytes", ...bounds(closure), title: "Bad map value length" }],
  }),
  MapKeyMatch: (closure) => ({ kind: "keys", of: [matching(closure.regexp(), "Invalid map key")] }),
  MapValueMatch: (closure) => ({ kind: "each", of: [matching(closure.regexp(), "Invalid map value")] }),
  ValidateRegexp(closure) {
    const go = closure.string();
    return matching(go, `"{key}" ({quoted}) doesn't match regexp ${quote(go)}`);
  },
};

/** Makers whose results are probed, and what tells one result from another. Without it, each use is probed. */
const CAPTURES: Readonly<Record<string, (closure: Closure) => unknown>> = {
  ValidARNCheck: (closure) => closure.slice((items) => items.func().address),
  FloatGreaterThan: (closure) => closure.float(),
  IsURLWithScheme: strings,
  ValidateNestedItemID: (closure) => [closure.int(), closure.string()],
  ValidateRFC1035Name: bounds,
  ISO8601DurationBetween: bounds,
  ValidateTypeStringNullableIntBetween: bounds,
  ValidateTypeStringNullableIntAtLeast: (closure) => closure.int(),
};

/** From version 2.29, the SDK quotes the allowed values in its error. */
function quotesValues(runtime: Runtime): boolean {
  return Number(runtime.moduleVersion("terraform-plugin-sdk/v2")?.split(".")[1]) >= 29;
}

const known = new WeakMap<Runtime, Map<number, Declared>>();

/** A ValidateFunc or ValidateDiagFunc of the legacy SDK. */
export function declaredFunction(closure: Closure): Declared {
  const { runtime, address } = closure;
  if (!known.has(runtime)) known.set(runtime, new Map());
  const read = known.get(runtime)!;
  if (!read.has(address)) read.set(address, readFunction(closure));
  return read.get(address)!;
}

function readFunction(closure: Closure): Declared {
  const local = closure.symbol
    .replaceAll(/\[.*\]/g, "")
    .split("/")
    .at(-1)!;
  const parts = local.split(".").filter((part) => !/^(func)?\d+$/.test(part));
  const maker = parts.join(".") === local ? undefined : parts.at(-1)!;
  const reading = <Result>(table: Readonly<Record<string, (closure: Closure) => Result>>): Result | undefined =>
    maker && Object.hasOwn(table, maker) ? guess(() => table[maker]!(closure)) : undefined;
  const made = reading(MAKERS);
  if (made) return made;
  const captured = reading(CAPTURES);
  return {
    kind: "unmodelled",
    // Any other function around a literal is only the one in which the schema is written.
    name: maker === undefined ? local : /valid|^Is|Between|Name$/i.test(maker) ? maker : undefined,
    identity:
      maker === undefined ? closure.symbol : `${maker} ${captured ? JSON.stringify(captured) : closure.address}`,
    ...guess(() => mentionsOf(closure.runtime, closure.code)),
  };
}

const MATCH = "Invalid Attribute Value Match";
const GO_DURATION = "^[-+]?(0|((\\d+(\\.\\d*)?|\\.\\d+)(ns|us|µs|μs|ms|s|m|h))+)$";

export function bareTypeName(value: GoValue): string {
  return value.typeName.replace(/\[.*/, "").split(".").at(-1)!;
}

/** A validator of the framework, which is a struct whose fields say what it was made with. */
export function declaredStruct(struct: GoValue): Declared {
  const name = bareTypeName(struct);
  const number = (field: string) => struct.get(field)?.primitive() as number | undefined;
  const parts = (field: string): Declared[] => struct.get(field)!.items().map(declaredStruct);
  if (struct.get("elementValidators")) return { kind: "each", of: parts("elementValidators") };
  if (name === "keysAreValidator") return { kind: "keys", of: parts("keyValidators") };
  if (/^(all|any)(WithAllWarnings)?Validator$/.test(name))
    return { kind: name.startsWith("all") ? "all" : "any", of: parts("validators") };
  if (name === "regexMatchesValidator") return matching(String(struct.get("regexp")!.get("expr")!.primitive()), MATCH);
  if (/^(utf8L|l)ength(Between|AtLeast|AtMost)Validator$/.test(name)) {
    const kind = name.startsWith("utf8") ? "characters" : "bytes";
    return { kind, min: number("minLength"), max: number("maxLength"), title: "Invalid Attribute Value Length" };
  }
  if (/^(size)?(between|atLeast|atMost)Validator$/i.test(name)) {
    const kind = name.startsWith("size") ? "size" : "range";
    return { kind, min: number("min"), max: number("max"), title: "Invalid Attribute Value" };
  }
  const listed = struct
    .get("values")
    ?.items()
    .map((value) => (value.get("value") ?? value).primitive());
  if (/^n?oneOf(CaseInsensitive)?Validator$/.test(name) && listed?.every((value) => value !== undefined)) {
    const values = listed.map(String);
    return {
      kind: "one-of",
      values,
      anyCase: name.includes("Case") || undefined,
      not: name.startsWith("n") || undefined,
      title: MATCH,
    };
  }
  if (name === "timeDurationValidator")
    return {
      kind: "pattern",
      source: GO_DURATION,
      title: "Invalid Attribute Value Time Duration",
      must: "be a duration such as 30m",
    };
  // These only warn, or are about null elements.
  if (/^(PreferWriteOnlyAttribute|noNullValuesValidator)$/i.test(name)) return { kind: "all", of: [] };
  return opaqueStruct(struct, struct.runtime.size(struct.type) === 0 ? "" : String(struct.address));
}

export function declaredType(type: GoValue): Declared {
  return { ...opaqueStruct(type, ""), isType: true };
}

function opaqueStruct({ typeName }: GoValue, instance: string): Opaque {
  return { kind: "unmodelled", name: typeName.replace(/\[.*/, ""), identity: `${typeName} ${instance}` };
}
