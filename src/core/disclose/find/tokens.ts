import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { SecretSpan } from "../secret.ts";

/** These look at file names, obey comments in the text, or take a whole address where patterns.ts takes its password. */
const NOT_RUN = /-(?:aws|gcp|npm|basicauth|privatekey|database-connection-string|filter-comments)$/;

/** Those that secretlint has no rule for, or whose rule misses one that is a little short or long. */
const MORE_TOKENS =
  /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}\b|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|[sr]k_(?:live|test)_|whsec_|AIza|dop_v1_)[\w-]{16,}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,}|\w{14}\.atlasv1\.[\w-]{20,})|(?<=hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{12,}/g;

/** Tokens that their vendors made to be recognised. */
export function tokensIn(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  const add = (start: number, end: number): void =>
    void spans.push({ start, end, value: text.slice(start, end), what: "an access token" });
  for (const { 0: token, index } of text.matchAll(MORE_TOKENS)) add(index, index + token.length);
  // A rule that only scans text uses no more of secretlint's engine than this.
  const context = {
    createTranslator: () => () => ({}),
    report: ({ range }: { range: readonly [number, number] }) => add(...range),
  } as unknown as SecretLintRuleContext;
  const source = { content: text } as SecretLintSourceCode;
  for (const rule of rules) if (!NOT_RUN.test(rule.meta.id)) void rule.create(context, {}).file?.(source);
  return spans;
}
