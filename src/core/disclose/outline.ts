import { isFailure } from "../base/index.ts";
import { entriesIn, equals } from "../values/index.ts";
import type { Concealer } from "./concealer.ts";
import type { Simulated } from "./simulated.ts";

/** All that a plan and its explanation say besides values, as phrases that complete "The plan has …". */
function outlineOf(simulated: Simulated, isExplained: boolean): string[] {
  const { diagnostics } = simulated.plan();
  const { resources = [], outputs = [] } = simulated.explainedPlan() ?? {};
  const { findings, causes } = isExplained ? simulated.explain() : { findings: [], causes: [] };
  const changes = resources.flatMap(({ address, action, before, after }) => {
    const old = entriesIn(before);
    const changed = [...((action === "update" && entriesIn(after)) || [])].filter(
      ([name, value]) => !old?.has(name) || equals(old.get(name)!, value) !== true,
    );
    return action === "no-op"
      ? []
      : [
          `${ACTIONS[action]} of ${address}${changed.length > 0 ? ` (${changed.map(([name]) => name).join(", ")})` : ""}`,
        ];
  });
  return [
    ...diagnostics.filter(isFailure).map(({ title }) => `the error "${title}"`),
    ...changes,
    ...outputs
      .filter(({ action }) => action !== "no-op")
      .map(({ name, action }) => `${ACTIONS[action]} of output.${name}`),
    ...findings.map(({ kind, address }) => `the finding ${kind} at ${address}`),
    ...causes.map(({ kind, address }) => `the cause ${kind} at ${address}`),
  ];
}

const ACTIONS = {
  create: "the creation",
  read: "a read",
  update: "an update",
  delete: "the destruction",
  "delete-then-create": "the replacement",
  "create-then-delete": "the replacement",
  forget: "the forgetting",
  "no-op": "",
} as const;

const MOST_DIFFERENCES = 8;
/** Findings take several times as long as their plan, so with more instances than this only the plans are compared. */
const MOST_EXPLAINED_TWICE = 300;

/** How the plan of what is shared differs from the real one, a sentence each. */
export function differences(original: Simulated, disclosed: Simulated, concealer?: Concealer): string[] {
  if (original === disclosed) return [];
  // An instance's key may be a secret. A resource whose name happens to be a short one must keep that name.
  const concealed = (phrase: string): string =>
    phrase.replaceAll(/\[".*?"\]|[\w-]{12,}/g, (key) => concealer?.conceal(key) ?? key);
  const isExplained = (original.explainedPlan()?.resources.length ?? 0) <= MOST_EXPLAINED_TWICE;
  const [real, shared] = [outlineOf(original, isExplained).map(concealed), outlineOf(disclosed, isExplained)];
  const only = (these: readonly string[], those: ReadonlySet<string>): string[] =>
    [...new Set(these)].filter((phrase) => !those.has(phrase));
  const all = [
    ...only(shared, new Set(real)).map((phrase) => `What is shared has ${phrase}, and the real plan does not.`),
    ...only(real, new Set(shared)).map((phrase) => `What is shared lacks ${phrase}.`),
  ];
  const more = all.length - MOST_DIFFERENCES;
  return more > 1 ? [...all.slice(0, MOST_DIFFERENCES), `There are ${more} more differences.`] : all;
}
