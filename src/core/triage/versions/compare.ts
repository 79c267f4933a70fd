import { diffArrays } from "diff";
import type { History } from "../../explain/index.ts";
import { describeBehaviour } from "../../releases/index.ts";
import { lineText } from "../../render/index.ts";
import type { Loader, PlanResult, Scenario, Session } from "../../session/index.ts";
import type { BehaviourDifference, ComparedSide, Comparison } from "../results.ts";
import { opened } from "../simulation.ts";
import { withReleases, type Picks } from "./pins.ts";
import { providerDifferences } from "./provider-differences.ts";

/** One scenario on two sets of releases. What the picks leave open is as the scenario has it. */
export async function compareReleases(
  scenario: Scenario,
  leftPicks: Picks,
  rightPicks: Picks,
  loader: Loader,
): Promise<Comparison> {
  const held = { ...scenario, ...(await opened(scenario, loader)).releases() };
  const left = await opened(withReleases(held, leftPicks), loader);
  const right = await opened(withReleases(held, rightPicks), loader);
  const plans = differingLines(left.plan(), right.plan());
  const applies = [left, right].every((session) => session.plan().outcome !== "errors");
  const showsNext = applies && [left, right].some((session) => session.nextPlan().outcome !== "no-changes");
  const nexts = showsNext ? differingLines(left.nextPlan(), right.nextPlan()) : undefined;
  const side = (session: Session, index: 0 | 1): ComparedSide => ({
    result: session.plan(),
    differing: plans[index],
    next: nexts && { result: session.nextPlan(), differing: nexts[index] },
    findings: session.explain().findings.map(({ title }) => title),
  });
  const [a, b] = [left.history(), right.history()];
  return {
    left: side(left, 0),
    right: side(right, 1),
    behaviours: a && b ? [...releaseDifferences(a, b), ...providerDifferences(a, b)] : [],
  };
}

/** Alignment does not count: one longer name moves every equals sign in its block. */
function differingLines(left: PlanResult, right: PlanResult): [number[], number[]] {
  const [a = [], b = []] = [left, right].map(({ lines }) =>
    lines.map((line) => lineText(line).replaceAll(/(?<=\S) +/g, " ")),
  );
  const parts = diffArrays(a, b, { maxEditLength: 4000 });
  if (!parts)
    return [
      a.flatMap((text, index) => (text === b[index] ? [] : index)),
      b.flatMap((text, index) => (text === a[index] ? [] : index)),
    ];
  const positions = (own: "removed" | "added", other: "removed" | "added"): number[] =>
    parts
      .filter((part) => !part[other])
      .flatMap((part) => part.value.map((text) => part[own] && text !== ""))
      .flatMap((differs, index) => (differs ? index : []));
  return [positions("removed", "added"), positions("added", "removed")];
}

function releaseDifferences({ release: left }: History, { release: right }: History): BehaviourDifference[] {
  const consulted = new Set([...left.consulted(), ...right.consulted()]);
  return [...consulted].flatMap((name) => {
    const [a, b] = [left.era(name), right.era(name)];
    if (JSON.stringify(a.value) === JSON.stringify(b.value)) return [];
    return {
      about: describeBehaviour(name),
      left: `${left.product} ${left.version} ${a.does}.`,
      right: `${right.product} ${right.version} ${b.does}.`,
      evidence: a.evidence.source === b.evidence.source ? [a.evidence] : [a.evidence, b.evidence],
    };
  });
}
