import { changesOf, errorsOf, planBodyOf } from "../../../e2e/essentials.ts";
import { joinLines, type Session } from "../../../src/core/internal.ts";
import type { PlanOptions } from "../../../src/core/plans/index.ts";
import { sessionFor } from "../../schemas.ts";
import { askOracle } from "../oracle.ts";
import { flagsOf } from "./flags.ts";

export interface Releases {
  readonly terraform: string;
  readonly providers: Readonly<Record<string, string>>;
}

export type Files = ReadonlyMap<string, string>;

/** What a plan says, by the pair that it says it about. What belongs to no pair is under "". */
export interface Answer {
  readonly failed: boolean;
  readonly byPair: ReadonlyMap<string, string>;
}

const SEPARATOR = "=== as JSON ===";

/** Every name in a pair, and its file's, begins with `p` and its number. */
export function pairOf(text: string): string {
  return /(?<![a-z\d])p\d+/.exec(text)?.[0] ?? "";
}

function answerOf(failed: boolean, text: string, json: string | undefined): Answer {
  const body = failed ? "" : planBodyOf(text).replace(/^(?:Plan: .*|Changes to Outputs:|No changes\..*)$/gm, "");
  // The column of an output's value depends on its neighbours, which is left to the recordings to check.
  const entries = body
    .split(/^(?= {2}# \S| {2}[-+~] \w+ += )/m)
    .map((entry) => entry.trim().replace(/^([-+~] \w+) +=/, "$1 ="));
  const changes = Object.entries(json && !failed ? changesOf(json) : {}).map(
    ([address, change]) => `${address} ${JSON.stringify(change, inKeyOrder, 1)}`,
  );
  const byPair = new Map<string, string>();
  for (const entry of [...(failed ? errorsOf(text) : entries.filter(Boolean)), ...changes.toSorted()]) {
    byPair.set(pairOf(entry), `${byPair.get(pairOf(entry)) ?? ""}${entry}\n`);
  }
  return { failed, byPair };
}

function inKeyOrder(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

export function realPlan(files: Files, releases: Releases, flags: PlanOptions = {}): Answer {
  const shell = `terraform plan -no-color -input=false -lock=false ${releases.providers.aws ? "-refresh=false" : ""} ${flagsOf(flags)} -out=saved && echo "${SEPARATOR}" && terraform show -json saved`;
  const { status, text } = askOracle({ files, ...releases, shell });
  const [plan = "", json] = text.split(SEPARATOR);
  return answerOf(status !== 0, plan, json);
}

export function realState(files: Files, releases: Releases): string {
  const shell = "terraform apply -no-color -auto-approve >log 2>&1 && cat terraform.tfstate || { cat log; exit 1; }";
  const { status, text } = askOracle({ files, ...releases, shell });
  if (status !== 0) throw new Error(`The configuration before the edits does not apply:\n${text.slice(-2000)}`);
  return text;
}

function sessionOf(files: Files, releases: Releases, flags?: PlanOptions): Promise<Session> {
  return sessionFor({ files: Object.fromEntries(files), ...releases, ...flags });
}

export async function simulatedPlan(files: Files, releases: Releases, flags?: PlanOptions): Promise<Answer> {
  const session = await sessionOf(files, releases, flags);
  const { outcome, lines } = session.plan();
  return answerOf(outcome === "errors" || outcome === "refused", joinLines(lines), session.planJson());
}

export async function simulatedState(files: Files, releases: Releases): Promise<string> {
  const session = await sessionOf(files, releases);
  const applied = session.apply();
  if (applied && !applied.failed) return applied.state;
  throw new Error(
    `The configuration before the edits does not apply:\n${joinLines(applied?.lines ?? session.plan().lines).slice(-2000)}`,
  );
}
