import { withheldSummary, type Withholding } from "../../core/light.ts";
import { notify } from "../store/notices.ts";
import { openDialog } from "../store/view.ts";

/** The longest first. */
const LENGTH_LIMITS: readonly (readonly [most: number, where: string])[] = [
  [65_536, "a GitHub comment, and for chat and mail"],
  [4_096, "most chat and mail programs, and GitHub shows it as plain text"],
  [2_000, "some chat and mail programs"],
];

export function lengthWarning(url: string): string | undefined {
  const where = LENGTH_LIMITS.find(([most]) => url.length > most)?.[1];
  return where && `At ${url.length.toLocaleString("en-US")} characters, the link is too long for ${where}.`;
}

/** Says that something has gone out, and what stayed behind. `done` and `warning` are sentences. */
export function announceWithheld(done: string, withholding: Withholding, warning?: string): void {
  const summary = withheldSummary(withholding);
  notify({
    id: "share",
    text: [done, summary, warning].filter(Boolean).join(" "),
    tone: warning || withholding.differences.length > 0 ? "problem" : summary ? undefined : "passing",
    action: { label: "See what goes out", run: () => openDialog("share") },
  });
}
