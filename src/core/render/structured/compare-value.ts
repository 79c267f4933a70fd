import type { Release } from "../../releases/index.ts";
import { isRecord, isSensitive, isSequence, nullValue, DYNAMIC, type Type, type Value } from "../../values/index.ts";
import {
  byPosition,
  forcesReplacement,
  isEmptyString,
  isNull,
  keysOf,
  memberOf,
  NO_PATHS,
  withSides,
  type Edit,
  type Pair,
} from "../pair.ts";
import { diffOf, diffsOf, editOf, leafOf, type Diff, type KeyedDiff, type Sensitivity } from "./diff.ts";
import { listElements, numberText, setElements } from "./elements.ts";

export interface Rules {
  readonly release: Release;
  /** The schema has something that the legacy SDK cannot express, so an empty string is meant as one. */
  readonly modernSchema?: boolean;
  /** Inside a sensitive value, where only whether it changes matters. */
  readonly hidden?: boolean;
}

/** An attribute that is null is not there, while an element of a collection can be null. */
export type Slot = "attribute" | "element";

/** Terraform forgets what it found out about the schema whenever it enters a list or a set, or a side on its own. */
export function afresh(rules: Rules): Rules {
  return rules.modernSchema ? { ...rules, modernSchema: false } : rules;
}

export function sensitivityOf({ before, after }: Pair, rules: Rules): Sensitivity | undefined {
  if (rules.hidden || (!before?.marks && !after?.marks)) return undefined;
  const wasSensitive = before !== undefined && isSensitive(before);
  const is = after !== undefined && isSensitive(after);
  return wasSensitive || is ? { wasSensitive, isSensitive: is } : undefined;
}

export function unseen({ release }: Rules): Rules {
  return { release, hidden: true };
}

/** Hides a value. A change of sensitivity alone is an update. */
export function hide(inner: Diff, sensitivity: Sensitivity, isBlock: boolean = false): Diff {
  const { pair } = inner;
  const remarked = sensitivity.wasSensitive !== sensitivity.isSensitive && (pair.before ?? pair.after) !== undefined;
  const edit = inner.edit === "keep" && remarked ? "update" : inner.edit;
  return diffOf(pair, edit, { kind: "sensitive", inner: inner.edit, isBlock, ...sensitivity });
}

/** Replaces a value by an unknown. `compareOld` is given the old side alone. */
export function becomesUnknown(pair: Pair, compareOld: (old: Pair) => Diff): Diff {
  if (isNull(pair.before)) return leafOf(pair, pair.before ? "keep" : "create", "unknown");
  return diffOf(pair, "update", { kind: "unknown", old: compareOld(withSides(pair, pair.before, undefined)) });
}

export function withoutNulls(pair: Pair): Pair {
  const { before, after } = pair;
  if (before?.kind !== "null" && after?.kind !== "null") return pair;
  return withSides(pair, isNull(before) ? undefined : before, isNull(after) ? undefined : after);
}

/** The legacy SDK cannot tell an empty string from null, so plans take the one for the other. */
export function emptyAsNull(pair: Pair): Pair {
  const hasEmpty = isEmptyString(pair.before) || isEmptyString(pair.after);
  return hasEmpty ? withSides(pair, asNull(pair.before), asNull(pair.after)) : pair;
}

function asNull(value: Value | undefined): Value | undefined {
  return value && isEmptyString(value) ? { ...nullValue(value.type), marks: value.marks, origin: value.origin } : value;
}

/** Compares a value whose type the schema gives. */
export function compareValue(given: Pair, type: Type, slot: Slot, rules: Rules): Diff {
  const nulled = rules.modernSchema ? given : emptyAsNull(given);
  const seen = nulled !== given && rules.release.does("emptyStringsAnywhereAsNull") ? nulled : given;
  const sensitivity = sensitivityOf(seen, rules);
  if (sensitivity) {
    // Terraform omits "# forces replacement" for an attribute of any type, unless its value is sensitive.
    return { ...hide(compareValue(seen, type, slot, unseen(rules)), sensitivity), forced: forcesReplacement(seen) };
  }
  const pair = slot === "attribute" ? withoutNulls(seen) : seen;
  if (pair.after?.kind === "unknown")
    return becomesUnknown(pair, (old) => compareValue(old, type, slot, afresh(rules)));

  switch (type.kind) {
    case "dynamic":
      return compareJson({ ...pair, forced: NO_PATHS }, rules);
    case "list":
    case "set": {
      const isObject = (): boolean => type.element.kind === "object";
      const pairs =
        type.kind === "set" ? setElements(pair, rules.release) : listElements(pair, rules.release, isObject);
      const items = pairs.map((item) => compareValue(item, type.element, "element", afresh(rules)));
      return diffOf(pair, editOf(pair, items), { kind: type.kind, items });
    }
    case "tuple": {
      const items = byPosition(pair).map((item, index) =>
        compareValue(item, type.elements[index] ?? DYNAMIC, "element", afresh(rules)),
      );
      return diffOf(pair, editOf(pair, items), { kind: "list", items });
    }
    case "map": {
      const entries = compareEntries(pair, (entry) => compareValue(entry, type.element, "element", rules));
      return diffOf(pair, editOf(pair, diffsOf(entries)), { kind: "map", entries });
    }
    case "object": {
      const entries: KeyedDiff[] = [];
      for (const [key, attributeType] of type.attributes) {
        const attribute = memberOf(pair, key);
        if (!isUnset(attribute))
          entries.push({ key, diff: compareValue(attribute, attributeType, "attribute", rules) });
      }
      return diffOf(pair, editOf(pair, diffsOf(entries)), { kind: "object", entries });
    }
    default:
      return compareScalar(pair, type.kind === "string", rules);
  }
}

export function isUnset({ before, after }: Pair): boolean {
  return isNull(before) && isNull(after);
}

export function compareEntries(pair: Pair, compare: (entry: Pair) => Diff): KeyedDiff[] {
  return keysOf(pair).map((key) => ({ key, diff: compare(memberOf(pair, key)) }));
}

function compareScalar(pair: Pair, isString: boolean, { release }: Rules): Diff {
  return leafOf(pair, scalarEdit(pair, release), isString ? "string" : "scalar");
}

function scalarEdit({ before, after }: Pair, release: Release): Edit {
  if (!before || !after) return after ? "create" : before ? "delete" : "keep";
  if (before.kind === "number" && after.kind === "number") {
    return numberText(before, release) === numberText(after, release) ? "keep" : "update";
  }
  const same = "value" in before && "value" in after ? before.value === after.value : before.kind === after.kind;
  return same ? "keep" : "update";
}

export function compareOutput(pair: Pair, release: Release): Diff {
  return compareValue(pair, DYNAMIC, "attribute", { release, modernSchema: true });
}

function jsonKind(value: Value): string {
  return isSequence(value) ? "array" : isRecord(value) ? "object" : value.kind;
}

/** Compares a value of any type, of which only the JSON is known: a set is an array, and a map is an object. */
export function compareJson(pair: Pair, rules: Rules): Diff {
  const sensitivity = sensitivityOf(pair, rules);
  if (sensitivity) return hide(compareJson(pair, unseen(rules)), sensitivity);
  const { before, after } = pair;
  if (after?.kind === "unknown") return becomesUnknown(withoutNulls(pair), (old) => compareJson(old, rules));
  if (before && after && jsonKind(before) !== jsonKind(after)) {
    const old = compareJson(withSides(pair, before, undefined), rules);
    const next = compareJson(withSides(pair, undefined, after), rules);
    return diffOf(pair, "update", { kind: "retyped", old, next });
  }
  const value = after ?? before;
  if (value && isSequence(value)) {
    const items = listElements(pair, rules.release, isRecord).map((item) => compareJson(item, rules));
    return diffOf(pair, editOf(pair, items), { kind: "list", items });
  }
  if (value && isRecord(value)) {
    const entries = compareEntries(pair, (entry) => compareJson(entry, rules));
    return diffOf(pair, editOf(pair, diffsOf(entries)), { kind: "object", entries });
  }
  return compareScalar(pair, value?.kind === "string", rules);
}
