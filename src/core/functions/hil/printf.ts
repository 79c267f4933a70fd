import { checkLimit, goQuote, utf8Bytes } from "../../base/index.ts";
import { numFromDouble, type Value } from "../../values/index.ts";
import { floatDigits } from "../formats/float.ts";
import { floatText, text, typeName, typeOf, type HilValue } from "./value.ts";

interface Directive {
  readonly flags: string;
  readonly width: number;
  readonly precision?: number;
  readonly verb: string;
}

const DIRECTIVE = /%([-+# 0]*)(?:\[(\d+)\])?(\d*)(?:\.(\d*))?(?:\[(\d+)\])?([^]?)/gu;
const RADIXES = new Map(Object.entries({ d: 10, v: 10, b: 2, o: 8, x: 16, X: 16 }));
const GO_TYPES = new Map(Object.entries({ float: "float64", list: "[]ast.Variable", map: "map[string]ast.Variable" }));

export function goTypeOf(value: HilValue): string {
  return GO_TYPES.get(typeOf(value)) ?? typeOf(value);
}

/** Go's `Sprintf`. It never fails: a verb that does not fit its value leaves a complaint in the text. */
export function sprintf(format: string, args: readonly HilValue[]): string {
  let next = 0;
  let reordered = false;
  let size = 0;
  const printed = format.replaceAll(DIRECTIVE, (...[, flags, early, width, precision, late, verb]: string[]) => {
    const position = early ?? late;
    reordered ||= position !== undefined;
    if (!verb) return "%!(NOVERB)";
    if (verb === "%") return "%";
    if (position !== undefined && args[Number(position) - 1] === undefined) return `%!${verb}(BADINDEX)`;
    if (position !== undefined) next = Number(position) - 1;
    if (next >= args.length) return `%!${verb}(MISSING)`;
    checkLimit("stringSize", size + Number(width) + Number(precision ?? 0));
    const directive = {
      flags: flags!,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      verb,
    };
    const piece = print(args[next++]!, directive);
    size += piece.length;
    return piece;
  });
  const unused = reordered ? [] : args.slice(next).map((value) => `${goTypeOf(value)}=${printValue(value)}`);
  return unused.length > 0 ? `${printed}%!(EXTRA ${unused.join(", ")})` : printed;
}

/** Go's `%v`. */
export function printValue(value: HilValue): string {
  return print(value, { flags: "", width: 0, verb: "v" });
}

function print(value: HilValue, directive: Directive): string {
  const fitting =
    typeof value === "bigint"
      ? printInt(value, directive)
      : typeof value === "number"
        ? printFloat(value, directive)
        : printOther(value, directive);
  return fitting ?? `%!${directive.verb}(${goTypeOf(value)}=${print(value, { ...directive, verb: "v" })})`;
}

function padded(body: string, { flags, width }: Directive, sign = ""): string {
  const room = Math.max(width - Array.from(body).length - sign.length, 0);
  if (flags.includes("-")) return sign + body + " ".repeat(room);
  return flags.includes("0") ? sign + "0".repeat(room) + body : " ".repeat(room) + sign + body;
}

function signOf(negative: boolean, { flags, verb }: Directive): string {
  return negative ? "-" : flags.includes("+") && verb !== "v" ? "+" : flags.includes(" ") ? " " : "";
}

function printOther(value: Value, directive: Directive): string | undefined {
  const { verb, precision } = directive;
  if (value.kind === "bool") return "tv".includes(verb) ? padded(String(value.value), directive) : undefined;
  if (value.kind !== "string") return printCollection(value, directive);
  if (verb === "x" || verb === "X") {
    const digits = Array.from(utf8Bytes(value.value).slice(0, precision), (byte) => byte.toString(16).padStart(2, "0"));
    const hex = digits.join(directive.flags.includes(" ") ? " " : "");
    return padded(verb === "X" ? hex.toUpperCase() : hex, directive);
  }
  const cut = precision === undefined ? value.value : Array.from(value.value).slice(0, precision).join("");
  if (verb === "q" || (verb === "v" && directive.flags.includes("#"))) return padded(goQuote(cut), directive);
  return "sv".includes(verb) ? padded(cut, directive) : undefined;
}

/** The elements of a list or a map print as the interpreter's own records. */
function printCollection(collection: Value, directive: Directive): string {
  const record = (part: Value): string =>
    print(text(`{Variable (${typeName(typeOf(part))}): ${printValue(part)}}`), directive);
  if (collection.kind === "tuple") return `[${collection.items.map(record).join(" ")}]`;
  const entries = collection.kind === "object" ? [...collection.entries] : [];
  return `map[${entries.map(([key, entry]) => `${print(text(key), directive)}:${record(entry)}`).join(" ")}]`;
}

function printInt(value: bigint, directive: Directive): string | undefined {
  const { verb, precision, flags } = directive;
  if (verb === "c" || verb === "q") {
    const character = value >= 0n && value <= 0x10ffffn ? String.fromCodePoint(Number(value)) : "\uFFFD";
    if (verb === "q" && value < 0n) return undefined;
    return padded(verb === "c" ? character : `'${goQuote(character).slice(1, -1)}'`, directive);
  }
  const radix = RADIXES.get(verb);
  if (!radix) return undefined;
  const digits =
    value === 0n && precision === 0 ? "" : (value < 0n ? -value : value).toString(radix).padStart(precision ?? 0, "0");
  const prefix = flags.includes("#") ? (radix === 16 ? "0x" : radix === 8 && value !== 0n ? "0" : "") : "";
  const layout = precision === undefined ? directive : { ...directive, flags: flags.replaceAll("0", "") };
  const printed = padded(prefix + digits, layout, signOf(value < 0n, directive));
  return verb === "X" ? printed.toUpperCase() : printed;
}

function printFloat(value: number, directive: Directive): string | undefined {
  const { verb } = directive;
  if (!"vfFeEgG".includes(verb)) return undefined;
  if (!Number.isFinite(value))
    return padded(floatText(value), { ...directive, flags: directive.flags.replaceAll("0", "") });
  const digits = floatDigits(
    verb === "v" ? "g" : verb.toLowerCase(),
    numFromDouble(Math.abs(value)),
    directive.precision,
  );
  return padded(
    "EG".includes(verb) ? digits.toUpperCase() : digits,
    directive,
    signOf(value < 0 || Object.is(value, -0), directive),
  );
}
