import { cleanText, goQuote } from "../base/index.ts";
import { STATE_FILE, type Scenario } from "../session/index.ts";
import { visitDeep, type Value } from "../values/index.ts";
import type { Concealer } from "./concealer.ts";
import { looksRandom } from "./looks.ts";
import type { Secret } from "./secret.ts";
import type { Simulated } from "./simulated.ts";
import { textsOf } from "./texts.ts";

// What an answer must not quote, though it is in no scenario that goes out.

function stringsIn(value: Value): string[] {
  const strings: string[] = [];
  visitDeep(value, (part) => {
    if (part.kind === "string") strings.push(part.value);
  });
  return strings;
}

/** For an answer that is written from the real values: whatever a function made from a secret is one too. */
export function addComputedValues(concealer: Concealer, real: Simulated): void {
  for (const { event } of real.history()?.events ?? []) {
    if (event.kind !== "called") continue;
    const given = event.args.flatMap(stringsIn);
    if (given.every((text) => concealer.conceal(text, [], true) === text)) continue;
    for (const value of stringsIn(event.result))
      if (!given.includes(value) && concealer.conceal(value) === value) concealer.add({ value });
  }
}

/** For the same: a secret such as `admin` is known by its quotes, and in a diff by its whole line. */
export function addQuotations(
  concealer: Concealer,
  secrets: readonly Secret[],
  real: Scenario,
  concealed: Scenario,
): void {
  for (const { value, isPiece } of secrets)
    if (!value.includes("\n")) concealer.addPhrase(goQuote(value), goQuote(concealer.hide(value, !isPiece)));
  const others = textsOf(concealed);
  for (const [index, { role, text }] of textsOf(real).entries()) {
    const lines = role === "file" ? (others[index]?.text.split("\n") ?? []) : [];
    for (const [number, line] of lines.length > 0 ? text.split("\n").entries() : [])
      concealer.addPhrase(line.trim(), lines[number]?.trim() ?? "");
  }
}

/**
 * Modules, tfvars and templates from outside the project are explained, or most answers would be wrong. Their strings
 * are not quoted, apart from short ordinary ones such as `t3.micro`, and those that go out anyway.
 */
export function addOutsideLiterals(concealer: Concealer, whole: Scenario, shared: Scenario): void {
  const outside = (whole.outside ?? []).filter((path) => path !== STATE_FILE && Object.hasOwn(whole.files, path));
  if (outside.length === 0) return;
  const travelling = textsOf(shared)
    .map(({ text }) => text)
    .join("\n");
  for (const path of outside) {
    const values = cleanText(whole.files[path]!).replaceAll(/^[ \t]*[\w-]+(?: +"[\w-]+")+ *\{/gm, "");
    for (const [, value = ""] of values.replaceAll(/\$\{[^}]*\}/g, '""').matchAll(/"((?:[^"\\\n]|\\.)*)"/g)) {
      const isTelling = looksRandom(value) || (value.length >= 12 && /[a-z]{4}/i.test(value));
      if (isTelling && !travelling.includes(value)) concealer.add({ value });
    }
  }
}
