import { NO_PATH, pathTo, type Path } from "../../base/index.ts";
import type { Requirement, Validator } from "../../schema/index.ts";
import { formatNumber, keyedPartsOf, stringValue, type Value } from "../../values/index.ts";
import { meets } from "./value-tests.ts";

export interface Unmet {
  readonly requirement: Requirement;
  /** From the validated value to the part at fault. */
  readonly path: Path;
  readonly value: Value;
  readonly text: string;
  /** Its `any` has other requirements, one of which would do as well. */
  readonly isAlternative?: boolean;
}

export interface Verdict {
  readonly unmet: readonly Unmet[];
  /** The names of the functions that are not modelled and might refuse the value; empty for a function literal. */
  readonly unmodelled: readonly string[];
}

/** Of a collection's elements, no more than this many are reported. */
const MOST_UNMET = 100;

export const PASSED: Verdict = { unmet: [], unmodelled: [] };

function joined(a: Verdict, b: Verdict): Verdict {
  if (a === PASSED || b === PASSED) return a === PASSED ? b : a;
  return { unmet: [...a.unmet, ...b.unmet], unmodelled: [...new Set([...a.unmodelled, ...b.unmodelled])] };
}

export function runValidator(validator: Validator, value: Value, path: Path = NO_PATH): Verdict {
  if (value.kind === "unknown" || value.kind === "null") return PASSED;
  if (validator.kind === "unmodelled") return { unmet: [], unmodelled: [validator.name ?? ""] };
  if (!("of" in validator)) {
    const text = textOf(value);
    return meets(validator, text) ? PASSED : { unmet: [{ requirement: validator, path, value, text }], unmodelled: [] };
  }
  const { kind, of } = validator;
  if (kind === "any") return ofAlternatives(of.map((inner) => runValidator(inner, value, path)));
  if (kind === "unless-empty" && textOf(value) === "") return PASSED;
  let verdict = PASSED;
  for (const inner of of) {
    if (kind === "each" || kind === "keys") {
      for (const [step, part] of keyedPartsOf(value)) {
        if (verdict.unmet.length >= MOST_UNMET) break;
        verdict = joined(
          verdict,
          runValidator(inner, kind === "keys" ? stringValue(String(step)) : part, pathTo(path, step)),
        );
      }
    } else if (kind === "all" || verdict.unmet.length === 0)
      verdict = joined(verdict, runValidator(inner, value, path));
  }
  return verdict;
}

/** A value is refused only if every alternative is known to refuse it. */
function ofAlternatives(verdicts: readonly Verdict[]): Verdict {
  const open = verdicts.filter(({ unmet }) => unmet.length === 0);
  if (open.length > 0) return open.some(({ unmodelled }) => unmodelled.length === 0) ? PASSED : open.reduce(joined);
  return {
    unmet: verdicts.flatMap(({ unmet }) => unmet).map((unmet) => ({ ...unmet, isAlternative: true })),
    unmodelled: [],
  };
}

function textOf(value: Value): string {
  if (value.kind === "number") return formatNumber(value.value);
  return value.kind === "string" || value.kind === "bool"
    ? String(value.value)
    : String([...keyedPartsOf(value)].length);
}
