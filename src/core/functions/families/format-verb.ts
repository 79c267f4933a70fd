import { checkLimit, untraced } from "../../base/index.ts";
import {
  BOOL,
  convert,
  formatGeneral,
  goJsonQuote,
  graphemes,
  isInfinite,
  isWhole,
  negate,
  NUMBER,
  signOf,
  STRING,
  truncateToBigInt,
  type Num,
  type Value,
} from "../../values/index.ts";
import { refuse, type Caller } from "../builtin.ts";
import { floatDigits } from "../formats/float.ts";
import { encodeJson } from "./json.ts";

/** One `%` sequence of a format. */
export interface Verb {
  readonly written: string;
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

const BASES = new Map(
  Object.entries({ b: [2, "0b"], o: [8, "0"], d: [10, ""], x: [16, "0x"], X: [16, "0X"] } as const),
);

export function formatVerb(verb: Verb, given: Value, caller: Caller): string {
  const { letter, written, precision } = verb;
  if (letter === "v") {
    const plain = !verb.flags.includes("#");
    if (plain && given.kind === "number") return padText(verb, formatGeneral(given.value));
    return padText(verb, plain && given.kind === "string" ? given.value : encodeJson(given, caller));
  }
  if (!"tsqbodxXeEfgG".includes(letter)) refuse(`${written} is not a verb`);
  const converted = convert(
    given,
    letter === "t" ? BOOL : "sq".includes(letter) ? STRING : NUMBER,
    untraced(caller.work),
  );
  const value = converted.ok ? converted.value : refuse(`${written} cannot take its argument: ${converted.message}`);
  if (value.kind === "bool") return String(value.value);
  if (value.kind === "number")
    return BASES.has(letter) ? formatInteger(verb, value.value) : formatFloat(verb, value.value);
  if (value.kind !== "string") return refuse(`${written} cannot take null`);
  const text = precision ? graphemes(value.value).slice(0, precision).join("") : value.value;
  return padText(verb, letter === "q" ? goJsonQuote(text) : text);
}

function padText({ width, flags }: Verb, text: string): string {
  if (width === 0) return text;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width - graphemes(text).length));
  return flags.includes("-") ? text + padding : padding + text;
}

/** Zeros go between the sign and the digits. */
function padNumber({ width, flags }: Verb, number: Num, prefix: string, digits: string, zeros: boolean): string {
  const plus = flags.includes("+") ? "+" : flags.includes(" ") ? " " : isInfinite(number) ? "+" : "";
  const lead = (signOf(number) < 0 ? "-" : plus) + prefix;
  if (zeros && flags.includes("0")) return lead + digits.padStart(width - lead.length, "0");
  return flags.includes("-") ? (lead + digits).padEnd(width) : (lead + digits).padStart(width);
}

function magnitude(number: Num): Num {
  return signOf(number) < 0 ? negate(number) : number;
}

function formatInteger(verb: Verb, number: Num): string {
  const { letter, flags, precision, written } = verb;
  if (!isWhole(number)) refuse(`${written} takes only whole numbers`);
  if (number === 0 && precision === 0) return "";
  const [base, prefix] = BASES.get(letter)!;
  const digits = truncateToBigInt(magnitude(number))
    .toString(base)
    .padStart(precision ?? 0, "0");
  const zeros = precision === undefined && !flags.includes("-");
  return padNumber(
    verb,
    number,
    flags.includes("#") ? prefix : "",
    letter === "X" ? digits.toUpperCase() : digits,
    zeros,
  );
}

function formatFloat(verb: Verb, number: Num): string {
  if (isInfinite(number)) return padNumber(verb, number, "", "Inf", false);
  checkLimit("numberSize", verb.precision ?? 0);
  const digits = floatDigits(verb.letter.toLowerCase(), magnitude(number), verb.precision);
  return padNumber(verb, number, "", /[EG]/.test(verb.letter) ? digits.toUpperCase() : digits, true);
}
