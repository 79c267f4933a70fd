import type { Said } from "../../inquiry.ts";

// What people say around an error: which release it came or went with, and which command gives it.

const MOST_READ = 20_000;

/** What a thread puts the error down to, or tells that it came or went with. */
export type Blamed = "code for 0.11" | "Terraform" | "newer provider" | "newer module" | "older release";

const TOOL = String.raw`(?:terraform|tf|(?:open)?tofu)(?: cli| core)?`;
const NUMBER = String.raw`(?:version )?v?\d+\.\d+`;
const MOVED = String.raw`(?:upgrad|updat|bump|mov|switch|migrat)\w*`;
/** The rest of a sentence, in which a version's dots are no full stops. */
const THEN = String.raw`(?:[^.\n]|\.(?=\w)){0,50}?`;

/** The first that fits is taken. */
const SIGNS: readonly (readonly [Blamed, RegExp])[] = (
  [
    [
      "code for 0.11",
      String.raw`(?:(?:not|n't) (?:yet |been |currently |fully )*(?:support\w*|compatible|updated|upgraded|ready|ported)|incompatib\w+)${THEN}(?:\bv?0\.|${TOOL} v?\.?)12\b|\b0\.12${THEN}(?:is not|isn't) (?:yet )?supported|\bonly (?:compatible|support|work)${THEN}\bv?0\.11|\b(?:work(?:s|ed|ing)|successful)${THEN}(?:${TOOL}|\b(?:in|on|with)) v?0\.11|\b${MOVED}${THEN}\bv?0\.11${THEN}\bto${THEN}\bv?0\.12`,
    ],
    [
      "older release",
      String.raw`\bafter (?:upgrad|updat)\w+${THEN}(?<!not |n't )\b(?:fixed|resolved|solved|gone)\b|\b(?:upgrad|updat)\w+${THEN}\b(?:fixed|resolved|solved) (?:it|the|this|my)\b`,
    ],
    [
      "Terraform",
      String.raw`\b(?:belongs to|bug in|regression in|caused by|introduced in) ${TOOL} ${NUMBER}|\b(?:work(?:s|ed)|fine) (?:\w+ )?(?:with|in|on) ${TOOL} ${NUMBER}|\b${TOOL} (?:version )?(?:above |after |since )?v?\d+\.\d[\w.]* (?:breaks|broke|causes)|\b(?:after|since) ${MOVED} (?:to |from )?${TOOL} (?:to |from )?${NUMBER}`,
    ],
    [
      "newer provider",
      String.raw`\b(?:after|since|when) ${MOVED}${THEN}\bprovider\b|\b(?:after|since) (?:the )?(?:\w+ )?provider (?:upgrade|update)`,
    ],
    [
      "newer module",
      String.raw`\b(?:after|since|when) ${MOVED} (?:to |the |this |our |latest |\S+ (?=module))*module\b`,
    ],
  ] as const
).map(([blamed, words]) => [blamed, new RegExp(words, "i")]);

export function blamedIn(said: Said | undefined): Blamed | undefined {
  return SIGNS.find(([, words]) => words.test(said?.thread.slice(0, MOST_READ) ?? ""))?.[0];
}

const PARTIAL_RUN =
  /\b(?:(?:terraform|tofu|terragrunt) |(?:when|while|during|on|after|attempt\w* to|tr(?:y|ying|ied) to) (?:I |we |an? |the )?)(import|destroy)/i;

export function partialRunIn(said: Said | undefined): "import" | "destroy" | undefined {
  const command = PARTIAL_RUN.exec(said?.prose ?? "")?.[1]!.toLowerCase();
  return command === "import" || command === "destroy" ? command : undefined;
}

export function isToldOfSet(said: Said | undefined): boolean {
  return /\bis (?:actually |now |really )?a set\b(?! of (?!strings|objects))/i.test(said?.thread ?? "");
}

export function releaseIn(said: Said | undefined): string | undefined {
  return /^Terraform v(\d+\.\d+)/m.exec(said?.code ?? "")?.[1];
}

/** Somebody says that && or || evaluates a side that was meant to be skipped. */
export function isToldOfEagerOperator(said: Said | undefined): boolean {
  return /short.?circuit|(?:&&|\|\|)[^.\n]{0,60}\b(?:both sides|eager)/i.test(said?.thread.slice(0, MOST_READ) ?? "");
}
