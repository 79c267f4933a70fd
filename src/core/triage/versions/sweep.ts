import type { Plan } from "../../plans/index.ts";
import { compareVersions, notableReleases, Release } from "../../releases/index.ts";
import { lineText } from "../../render/index.ts";
import { hasCode, Memory, type Loader, type Scenario, type Session, type StepName } from "../../session/index.ts";
import { openedRefitted } from "../repair/complete.ts";
import type { Axis, Progress, Sweep, SweepPoint } from "../results.ts";
import { errorsOf, findingIn, findingKey, opened } from "../simulation.ts";
import { withReleases, type Picks } from "./pins.ts";

export interface SweepOptions {
  /** With one, each release is judged by whether it raises this finding. */
  readonly finding?: StepName;
  readonly progress?: Progress;
}

export function picksFor(axis: Axis, release: string): Picks {
  return axis === "terraform" ? { terraform: release } : { providers: { [axis]: release } };
}

export function releasesOn(axis: Axis, session: Session): string[] {
  const { terraform, providers } = session.releases();
  const known = axis === "terraform" ? notableReleases() : session.choices(axis);
  const all = [...new Set([...known, axis === "terraform" ? terraform : (providers[axis] ?? [])].flat())];
  return all.toSorted(inReleaseOrder);
}

/** Oldest first; Terraform's, then OpenTofu's. */
export function inReleaseOrder(a: string, b: string): number {
  const isTofu = (id: string): number => Number(new Release(id).product === "OpenTofu");
  return isTofu(a) - isTofu(b) || compareVersions(a, b);
}

/** Runs the scenario on every release of one axis that can differ, with the others held. Cancelling gives those done. */
export async function sweep(
  scenario: Scenario,
  axis: Axis,
  loader: Loader,
  { finding, progress }: SweepOptions = {},
): Promise<Sweep> {
  const session = await opened(scenario, loader);
  const held = { ...session.simulated(), ...session.releases() };
  // Without code, every release would give the same empty plan and look good.
  const releases = hasCode(scenario) ? releasesOn(axis, session) : [];
  const points: SweepPoint[] = [];
  const memory = new Memory();
  for (const release of releases) {
    if ((await progress?.(points.length, releases.length)) === false) break;
    points.push(
      pointOf(release, await openedRefitted(withReleases(held, picksFor(axis, release)), loader, memory), finding),
    );
  }
  return { axis, points, ...(finding && points.length > 0 && verdict(axis, points)) };
}

function actionsOf(plan: Plan | undefined): string[] {
  return (plan?.resources ?? []).flatMap(({ address, action }) => (action === "no-op" ? [] : `${action} ${address}`));
}

function pointOf(release: string, session: Session, finding: StepName | undefined): SweepPoint {
  const { outcome, lines } = session.plan();
  const { findings } = session.explain();
  const errors = [...new Set(errorsOf(session).map(({ title }) => title))];
  const next = actionsOf(session.history()?.next);
  const totals = lines
    .map(lineText)
    .findLast((text) => text.startsWith("Plan: "))
    ?.slice("Plan: ".length, -1);
  const summary =
    errors[0] ??
    `${totals ?? (outcome === "changes" ? "Changes" : "No changes")}${next.length > 0 ? "; changes again after apply" : ""}`;
  const signature = JSON.stringify([
    errors.toSorted(),
    errors.length > 0 ? [] : actionsOf(session.history()?.plan),
    next,
    findings.map(findingKey).toSorted(),
  ]);
  const status = finding && (findingIn(session, finding) ? "affected" : errors.length > 0 ? "failing" : "good");
  return { release, outcome, summary, signature, findings: findings.map(({ kind }) => kind), status };
}

/** Terraform's releases between two that are tried do as the earlier does, so a span runs up to the next one's patch. */
function patchBefore(next: string | undefined, release: string): string {
  const [, minor, patch] = /^(.*\.)(\d+)$/.exec(next ?? "") ?? [];
  return minor && release.startsWith(minor) ? minor + (Number(patch) - 1) : release;
}

/** Neighbouring releases of one status, as `3.0.0 to 3.55.0`. */
function spansOf(points: readonly SweepPoint[], status: SweepPoint["status"], isGapless: boolean): string {
  const spans: string[][] = [];
  for (const [index, point] of points.entries()) {
    if (point.status !== status) continue;
    if (points[index - 1]?.status !== status) spans.push([point.release]);
    const last = isGapless ? patchBefore(points[index + 1]?.release, point.release) : point.release;
    if (last !== spans.at(-1)![0]) spans.at(-1)![1] = last;
  }
  return spans.map((span) => span.join(" to ")).join(", ");
}

function verdict(axis: Axis, all: readonly SweepPoint[]): Pick<Sweep, "firstGood" | "summary"> {
  const name = axis === "terraform" ? "Terraform" : axis;
  const [points, tofu] = [
    all.filter(({ release }) => !release.startsWith("tofu-")),
    all.filter(({ release }) => release.startsWith("tofu-")),
  ];
  const lastAffected = points.findLastIndex(({ status }) => status === "affected");
  const firstGood =
    lastAffected < 0 ? undefined : points.slice(lastAffected).find(({ status }) => status === "good")?.release;
  const [affected, good, failing] = (["affected", "good", "failing"] as const).map((status) =>
    spansOf(points, status, axis === "terraform"),
  );
  const sentences = [
    affected
      ? `${name} ${affected} ${affected.includes(" ") ? "are" : "is"} affected.`
      : `No release of ${name} that was tried is affected.`,
    firstGood && `The first known good release is ${firstGood}.`,
    good && good !== firstGood && `Not affected: ${good}.`,
    !good && affected && "No known release is free of it.",
    failing && `On ${failing} this configuration fails for other reasons.`,
    tofu.length > 0 && tofu.every(({ status }) => status === "affected") && "OpenTofu is affected too.",
  ];
  return { firstGood, summary: sentences.filter(Boolean).join(" ") };
}
