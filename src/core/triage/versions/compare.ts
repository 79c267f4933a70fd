import { diffArrays } from "diff";
import { lineText } from "../../render/index.ts";
import type { Loader, PlanResult, Scenario, Session } from "../../session/index.ts";
import type { ComparedSide, Comparison } from "../results.ts";
import { openedRefitted } from "../repair/complete.ts";
import { opened } from "../simulation.ts";
import { decisiveDifferences } from "./decisive.ts";
import { withReleases, type Picks } from "./pins.ts";

/** One scenario on two sets of releases. What the picks leave open is as the scenario has it. */
export async function compareReleases(
  scenario: Scenario,
  leftPicks: Picks,
  rightPicks: Picks,
  loader: Loader,
): Promise<Comparison> {
  const session = await opened(scenario, loader);
  const held = { ...session.simulated(), ...session.releases() };
  const left = await openedRefitted(withReleases(held, leftPicks), loader);
  const right = await openedRefitted(withReleases(held, rightPicks), loader);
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
  return {
    left: side(left, 0),
    right: side(right, 1),
    behaviours: await decisiveDifferences(left, right, loader),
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
