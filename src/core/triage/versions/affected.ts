import type { Finding } from "../../explain/index.ts";
import type { Loader, Session } from "../../session/index.ts";
import { FixChecker, SMALL } from "../fixes/check.ts";
import { isRebuilt } from "../repair/rebuild.ts";
import type { Progress } from "../results.ts";
import { axesFor } from "./axes.ts";
import { sweep } from "./sweep.ts";

/** Sentences on the releases that have a finding. They are tried on the part of the scenario that it needs. */
export async function affectedReleases(
  session: Session,
  finding: Finding,
  loader: Loader,
  progress?: Progress,
): Promise<string[]> {
  const axes = axesFor(finding, session.releases()).filter(
    (axis) => axis === "terraform" || session.choices(axis).length > 1,
  );
  if (axes.length === 0 || isRebuilt(session.pinned())) return [];
  const slice = new FixChecker(session, loader).slice(finding.address);
  if (slice.size > SMALL) return [];
  const scenario = slice.scenario();
  const sentences: string[] = [];
  for (const axis of axes) {
    const { summary, points } = await sweep(scenario, axis, loader, { finding, progress });
    if (summary && points.some(({ status }) => status === "affected")) sentences.push(summary);
  }
  return sentences;
}
