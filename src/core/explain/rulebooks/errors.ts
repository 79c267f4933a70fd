import type { Rulebook } from "../rulebook.ts";
import { rule as conditionFailed } from "../rules/condition-failed.ts";
import { rule as cycle } from "../rules/cycle.ts";
import { rule as destroyPrevented } from "../rules/destroy-prevented.ts";
import { rule as evaluationError } from "../rules/evaluation-error.ts";
import { rule as listLostType } from "../rules/list-lost-type.ts";
import { rule as listWrapped } from "../rules/list-wrapped.ts";
import { rule as otherError } from "../rules/other-error.ts";
import { rule as schemaMismatch } from "../rules/schema-mismatch.ts";
import { rule as setNotIndexable } from "../rules/set-not-indexable.ts";
import { rule as typeMismatch } from "../rules/type-mismatch.ts";

/** For a plan that fails. */
export const rulebook: Rulebook = {
  rules: [
    conditionFailed,
    cycle,
    destroyPrevented,
    evaluationError,
    listLostType,
    listWrapped,
    otherError,
    schemaMismatch,
    setNotIndexable,
    typeMismatch,
  ],
};
