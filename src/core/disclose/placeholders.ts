import { base64 } from "@scure/base";
import { holdsPlaceholder, utf8Bytes } from "../base/index.ts";
import { base64TextsIn } from "./find/base64.ts";
import { isSecretName, looksRandom } from "./looks.ts";

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*/g;
const OWN_PLACEHOLDER = /^withheld-?\d+[-_!0]*$/i;

function isJsonDocument(value: string): boolean {
  if (!/^\s*[[{]/.test(value)) return false;
  try {
    JSON.parse(value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Changes each unit of a secret: each line without its indent or a leading `NAME=`, or each value of a JSON document. So a key keeps its
 * lines, and with them the line numbers of all that follows, and `jsondecode` still finds what it looks for. Text
 * in Base64 is changed inside, and stays Base64.
 */
export function mapUnits(value: string, change: (unit: string, isWhole: boolean) => string, isWhole = true): string {
  if (isJsonDocument(value)) {
    let name = "";
    return value.replaceAll(JSON_TOKEN, (token, colon?: string) => {
      if (!token.startsWith('"')) return /^\d{4,}$/.test(token) ? change(token, false) : token;
      const text = JSON.parse(token.slice(0, token.length - (colon?.length ?? 0))) as string;
      if (colon) name = text;
      if (colon && !looksRandom(text)) return token;
      return JSON.stringify(mapUnits(text, change, !colon && isSecretName(name))) + (colon ?? "");
    });
  }
  const [encoded] = value.length % 4 === 0 ? base64TextsIn(value) : [];
  if (encoded?.start === 0 && encoded.end === value.length)
    return base64.encode(utf8Bytes(mapUnits(encoded.decoded, change, isWhole)));
  const isOneLine = !value.trim().includes("\n");
  return value.replaceAll(/\S(?:[^\r\n]*\S)?/g, (line) => {
    const name = isOneLine ? "" : (/^(?:export )?[A-Z][A-Z_]{0,60}=(?=[^=])/.exec(line)?.[0] ?? "");
    if (name !== "") return name + mapUnits(line.slice(name.length), change, isWhole);
    const tellsNothing = isOneLine && isWhole ? line.length < 4 : true;
    const isFrame = (tellsNothing && !/[\p{L}\p{N}]/u.test(line)) || /^-----(?:BEGIN|END) [A-Z ]+-----$/.test(line);
    return isFrame || OWN_PLACEHOLDER.test(line) ? line : change(line, isWhole && isOneLine);
  });
}

/**
 * `plain` depends on nothing but a count. `alike` is for a configuration that checks the form of a secret, and keeps its
 * length and the kinds of character that it has.
 */
export type PlaceholderStyle = "plain" | "alike";

/** Gives equal secrets one placeholder, and different ones different placeholders. */
export class Placeholders {
  private readonly given = new Map<string, string>();
  private readonly used = new Set<string>();
  private readonly style: PlaceholderStyle;
  private count = 0;
  /** The numbers in the scenario, none of which may become a placeholder. */
  private readonly numbers: () => ReadonlySet<string>;

  constructor(style: PlaceholderStyle, texts: readonly string[]) {
    this.style = style;
    let numbers: Set<string> | undefined;
    this.numbers = () => (numbers ??= new Set(texts.flatMap((text) => text.match(/\b\d+\b/g) ?? [])));
    for (const text of texts.filter(holdsPlaceholder))
      for (const [, number] of text.matchAll(/withheld-?(\d{1,6})/gi))
        this.count = Math.max(this.count, Number(number));
  }

  for(unit: string): string {
    let placeholder = this.given.get(unit);
    if (placeholder === undefined) {
      placeholder = /^-?\d+(?:\.\d+)?$/.test(unit) ? this.number(unit) : this.text(unit);
      this.given.set(unit, placeholder);
      this.used.add(placeholder);
    }
    return placeholder;
  }

  /** A number stays one, so that it still converts. A small one may be a count, so it stays small. */
  private number(unit: string): string {
    const digits = this.style === "alike" || unit.length < 3 ? unit.length : 4;
    for (let next = 10n ** BigInt(digits - 1) + 1n; ; next++) {
      const candidate = String(next);
      if (!this.used.has(candidate) && !this.numbers().has(candidate)) return candidate;
    }
  }

  private text(unit: string): string {
    const number = ++this.count;
    const alike = this.style === "alike" ? alikeText(unit, number) : undefined;
    return alike === undefined || this.used.has(alike) || alike === unit ? `withheld-${number}` : alike;
  }
}

function alikeText(unit: string, number: number): string {
  const address = /^\d{1,3}(?:\.\d{1,3}){3}(\/\d+)?$/.exec(unit);
  if (address)
    return Number(address[1]?.slice(1) ?? 32) > 8
      ? `10.${number % 256}.0.0${address[1] ?? ""}`
      : `${number % 256}.0.0.0/8`;
  if (/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(unit))
    return `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;
  if (/^[\da-f]{16,}$/.test(unit)) return `${number}f`.padStart(unit.length, "0");
  if (/^[^\s@]+@[\w.-]+\.[a-z]+$/.test(unit)) return `withheld-${number}@example.com`;
  const scheme = /^[a-z][a-z\d+]*:\/\//.exec(unit)?.[0];
  if (scheme) return `${scheme}withheld-${number}.example.com`;
  if (unit.length >= 16 && unit.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(unit) && /[+/=]/.test(unit))
    return base64.encode(utf8Bytes(`withheld-${number}`.padEnd((unit.replaceAll("=", "").length * 3) >> 2, "-")));
  const word = !/[A-Z]/.test(unit) ? "withheld" : /[a-z]/.test(unit) ? "Withheld" : "WITHHELD";
  const symbol = /[^\w-]/.test(unit) ? "!" : unit.includes("-") ? "-" : unit.includes("_") ? "_" : "";
  const tail = `${number}${symbol}`;
  return (word.slice(0, Math.max(1, unit.length - tail.length)) + tail).padEnd(unit.length, symbol === "" ? "x" : "0");
}
