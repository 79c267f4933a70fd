import { pathTo, type Path } from "../../base/index.ts";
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

const PASSED: Verdict = { unmet: [], unmodelled: [] };

function joined(verdicts: readonly Verdict[]): Verdict {
  return {
    unmet: verdicts.flatMap(({ unmet }) => unmet),
    unmodelled: verdicts.flatMap(({ unmodelled }) => unmodelled),
  };
}

export function runValidator(validator: Validator, value: Value, path: Path = []): Verdict {
  if (value.kind === "unknown" || value.kind === "null") return PASSED;
  if (validator.kind === "unmodelled") return { unmet: [], unmodelled: [validator.name ?? ""] };
  if (!("of" in validator)) {
    const text = textOf(value);
    return meets(validator, text) ? PASSED : { unmet: [{ requirement: validator, path, value, text }], unmodelled: [] };
  }
  const ofParts = (part: Value, at: Path): Verdict[] => validator.of.map((inner) => runValidator(inner, part, at));
  switch (validator.kind) {
    case "all":
      return joined(ofParts(value, path));
    case "any":
      return ofAlternatives(ofParts(value, path));
    case "each":
    case "keys":
      return joined(
        [...keyedPartsOf(value)].flatMap(([step, part]) =>
          ofParts(validator.kind === "keys" ? stringValue(String(step)) : part, pathTo(path, step)),
        ),
      );
    default: {
      const verdicts = validator.kind === "unless-empty" && textOf(value) === "" ? [] : ofParts(value, path);
      return verdicts.find(({ unmet }) => unmet.length > 0) ?? joined(verdicts);
    }
  }
}

/** A value is refused only if every alternative is known to refuse it. */
function ofAlternatives(verdicts: readonly Verdict[]): Verdict {
  const open = verdicts.filter(({ unmet }) => unmet.length === 0);
  if (open.length > 0) return open.some(({ unmodelled }) => unmodelled.length === 0) ? PASSED : joined(open);
  return { unmet: joined(verdicts).unmet.map((unmet) => ({ ...unmet, isAlternative: true })), unmodelled: [] };
}

function textOf(value: Value): string {
  if (value.kind === "number") return formatNumber(value.value);
  return value.kind === "string" || value.kind === "bool"
    ? String(value.value)
    : String([...keyedPartsOf(value)].length);
}
