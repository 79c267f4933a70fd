import type { Rulebook } from "../rulebook.ts";
import { rule as droppedAttribute } from "../rules/dropped-attribute.ts";
import { rule as hiddenTypo } from "../rules/hidden-typo.ts";
import { rule as joinedElement } from "../rules/joined-element.ts";
import { rule as neverEqual } from "../rules/never-equal.ts";
import { rule as setMerges } from "../rules/set-merges.ts";
import { rule as setReorders } from "../rules/set-reorders.ts";
import { rule as shallowMerge } from "../rules/shallow-merge.ts";
import { rule as typeUnified } from "../rules/type-unified.ts";
import * as telling from "../tell.ts";

/** For a first plan that applies and settles. */
export const rulebook: Rulebook = {
  rules: [droppedAttribute, hiddenTypo, joinedElement, neverEqual, setMerges, setReorders, shallowMerge, typeUnified],
  telling,
};
