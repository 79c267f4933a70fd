import type { Scenario } from "../../session/scenario.ts";
import type { Secret } from "../results.ts";

/** In each, the first group is the secret itself. */
export const SECRET_PATTERNS: readonly (readonly [looksLike: string, pattern: RegExp])[] = [
  ["an AWS access key", /\b((?:AKIA|ASIA)[A-Z\d]{16})\b/g],
  ["a private key", /-----BEGIN [A-Z ]*PRIVATE KEY-----((?:[\w+/=\s]|\\n)*)/g],
  [
    "an access token",
    /\b((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk_live_|AIza)[\w-]{16,}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,})/g,
  ],
  ["a password in an address", /:\/\/[^\s:/@"]{1,100}:([^\s@"$]{4,100})@/g],
  [
    "a password or secret",
    /(?:password|passwd|secret|token|secret_key|secret_string|api_?key|private_key)"?[ \t]*[=:][ \t]*"([^"$\n]{6,})"/gi,
  ],
  [
    "a password or secret",
    /variable "[\w-]*(?:password|secret|token|api_?key)" \{[^{}]{0,400}?default *= *"([^"$\n]{6,})"/gi,
  ],
];

const PLACEHOLDER = /redacted|example|changeme|x{4}|\*{3}|^<.*>$/i;

/** What looks like a secret, for a warning before a scenario is shared. */
export function findSecrets({ files, variables = {}, standIns = {}, reported = "" }: Scenario): Secret[] {
  const values = Object.entries({ ...variables, ...standIns }).map(
    ([name, value]) => `${name} = "${value.replaceAll(/^"|"$/g, "")}"`,
  );
  const texts = [...Object.entries(files), ["the given values", values.join("\n")], ["the report", reported]] as const;
  return texts.flatMap(([file, text]) => {
    const byLine = new Map<number, Secret>();
    for (const [looksLike, pattern] of SECRET_PATTERNS) {
      let [line, counted] = [1, 0];
      for (const match of text.matchAll(pattern)) {
        line += text.slice(counted, match.index).split("\n").length - 1;
        counted = match.index;
        if (!PLACEHOLDER.test(match[1]!) && !byLine.has(line)) byLine.set(line, { file, line, looksLike });
      }
    }
    return [...byLine.values()].sort((a, b) => a.line - b.line);
  });
}
