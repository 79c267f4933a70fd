import { isFailure, type Diagnostic } from "../../../base/index.ts";
import type { FindingKind, Suspect } from "../../finding.ts";
import type { Inquiry } from "../../inquiry.ts";
import type { Rule } from "../../rule.ts";
import { rule as inconsistentPlan } from "../../rules/inconsistent-plan.ts";
import { rule as inconsistentResult } from "../../rules/inconsistent-result.ts";
import { rule as providerCrash } from "../../rules/provider-crash.ts";
import { ACCESS_MEANINGS } from "./access.ts";
import { CALL_MEANINGS } from "./calls.ts";
import { INSTANCE_MEANINGS } from "./instances.ts";
import { withLegacyOrigin } from "./legacy-code.ts";
import { tellMeaning, withProvisioner, type Context, type Meanings } from "./meaning.ts";
import { PROVIDER_MEANINGS } from "./provider.ts";
import { SCHEMA_MEANINGS } from "./schema.ts";
import { SETUP_MEANINGS } from "./setup.ts";
import { blocksIn } from "./shown-code.ts";
import { blamedIn, partialRunIn, releaseIn } from "./thread.ts";
import { TYPE_MEANINGS } from "./types.ts";

const TABLES: readonly (readonly [FindingKind, Meanings])[] = [
  ["type-mismatch", TYPE_MEANINGS],
  ["evaluation-error", { ...ACCESS_MEANINGS, ...CALL_MEANINGS }],
  ["schema-mismatch", SCHEMA_MEANINGS],
  ["other-error", { ...INSTANCE_MEANINGS, ...SETUP_MEANINGS, ...PROVIDER_MEANINGS }],
];

/** A flood of errors has few causes, and the findings are cut off long before this. */
const MOST_ERRORS = 500;

/** Errors of which only the text is known, whatever their kind, in the order in which they are to be answered. */
export const rule: Rule = {
  kind: "other-error",
  rank: 0,
  detect(inquiry) {
    const errors = inquiry.plan.diagnostics.filter(isFailure).slice(0, MOST_ERRORS);
    const { said } = inquiry;
    const around = {
      said,
      blocks: blocksIn(said),
      blamed: blamedIn(said),
      partialRun: partialRunIn(said),
      release: releaseIn(said),
    };
    const grouped = [providerCrash, inconsistentPlan, inconsistentResult].flatMap((own) =>
      own.detect!(inquiry).flatMap((suspect) => (suspect.errors?.length ? { ...suspect, kind: own.kind } : [])),
    );
    const places = new Map(errors.map((error, index) => [error, placeOf(error, index, errors, inquiry)]));
    const place = ({ errors: own = [] }: Suspect): number =>
      Math.min(...own.map((each) => places.get(each) ?? Infinity));
    return [...grouped, ...errors.flatMap((error) => suspectOf(error, errors, around))].toSorted(
      (a, b) => place(a) - place(b),
    );
  },
};

/** The error that the report's title names comes first, one that follows from another last, and the rest as printed. */
function placeOf(error: Diagnostic, index: number, all: readonly Diagnostic[], { said }: Inquiry): number {
  const words = [error.title.slice(0, 60), error.operands?.name ?? []].flat();
  const isNamed = words.some((each) => said?.headline.toLowerCase().includes(each.toLowerCase()));
  const follows = all.some((other) => other.address === error.address && causes(other, error));
  return index + MOST_ERRORS * (follows ? 2 : isNamed ? 0 : 1);
}

/** For two errors in one block. */
function causes(first: Diagnostic, second: Diagnostic): boolean {
  // A name that is misspelt or renamed leaves a required one unset.
  if (second.code === "missing-argument" || second.code === "too-few-blocks")
    return /^(?:unsupported-|block-as-|argument-as-)/.test(first.code ?? "");
  // A create that fails halfway leaves its computed attributes unknown.
  return second.operands?.reason === "is still unknown" && !!first.code && first.code in PROVIDER_MEANINGS;
}

function suspectOf(
  error: Diagnostic,
  all: readonly Diagnostic[],
  around: Omit<Context, "error" | "others">,
): Suspect | [] {
  const { address, code, operands = {} } = error;
  const [kind, meanings] = TABLES.find(([, table]) => code && code in table) ?? [];
  if (!code || !meanings) return [];
  const context = { error, others: all.filter((other) => other !== error), ...around };
  const meaning = meanings[code]!(operands, context);
  const { argument, by, name, addresses } = operands;
  const attribute =
    code === "unknown-repetition" ? by : (argument ?? (/argument|block|a-list/.test(code) ? name : undefined));
  const subject =
    code === "cycle" ? addresses?.[0] : code === "prevent-destroy" || code === "variable-type" ? name : "";
  return {
    kind: meaning.kind ?? kind,
    argument: {
      address: address ?? subject ?? "",
      path: attribute && address !== `local.${attribute}` ? [attribute] : [],
    },
    errors: [error],
    tell: () => tellMeaning(error, withProvisioner(withLegacyOrigin(meaning, context), context)),
  };
}
