import type { Withheld, Withholding } from "./disclosure.ts";

const NOUNS: readonly (readonly [kind: Withheld["kind"], one: string, many: string])[] = [
  ["secret", "secret", "secrets"],
  ["outside", "file from outside the project", "files from outside the project"],
  ["unread", "file that the plan does not read", "files that the plan does not read"],
];

/** One or two sentences that count what was withheld and name nothing, so that they can be posted. Empty if nothing was. */
export function withheldSummary({ withheld, differences }: Withholding): string {
  const counts = NOUNS.flatMap(([kind, one, many]) => {
    const count = withheld.filter((item) => item.kind === kind).length;
    return count === 0 ? [] : [`${count} ${count === 1 ? one : many}`];
  });
  if (counts.length === 0) return "";
  const effect = differences.length > 0 ? " Without that, the link's plan is not the same." : "";
  return `Withheld: ${counts.join(", ")}.${effect}`;
}
