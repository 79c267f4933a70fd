import { findSecrets, type Scenario } from "../../core/light.ts";

/** The longest first. */
const LENGTH_LIMITS: readonly (readonly [most: number, where: string])[] = [
  [65_536, "a GitHub comment, and for chat and mail"],
  [8_000, "most chat and mail programs, though a GitHub comment takes it"],
  [2_000, "some chat and mail programs"],
];

const MOST_NAMED = 3;

export function secretWarnings(scenario: Scenario): string[] {
  const secrets = findSecrets(scenario).map(({ looksLike, file, line }) => `${looksLike} (${file} line ${line})`);
  if (secrets.length === 0) return [];
  const more = secrets.length > MOST_NAMED ? `, and ${secrets.length - MOST_NAMED} more` : "";
  return [`Anyone with the link can read what looks like a secret: ${secrets.slice(0, MOST_NAMED).join(", ")}${more}.`];
}

/** What to know before handing a link to someone. */
export function warningsFor(scenario: Scenario, url: string): string[] {
  const where = LENGTH_LIMITS.find(([most]) => url.length > most)?.[1];
  const length = where
    ? [`At ${url.length.toLocaleString("en-US")} characters, the link is too long for ${where}.`]
    : [];
  return [...secretWarnings(scenario), ...length];
}
