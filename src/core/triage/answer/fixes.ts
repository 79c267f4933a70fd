import type { Finding, Fix } from "../../explain/index.ts";
import { applyFix, type Loader, type Scenario, type Session } from "../../session/index.ts";
import { errorsOf, findingIn, opened } from "../simulation.ts";
import { pinEdits } from "../versions/pins.ts";

const PHASES = ["load", "validate", "plan", undefined];

/** Those of a finding's proposed fixes after which, in simulation, it is gone and no new error comes. */
export async function checkedFixes(
  scenario: Scenario,
  finding: Finding,
  loader: Loader,
  before?: Session,
): Promise<Fix[]> {
  const original = before ?? (await opened(scenario, loader));
  const held = { ...scenario, ...original.releases() };
  const checked: Fix[] = [];
  for (const proposed of finding.fixes) {
    const fix = { ...proposed, edits: [...proposed.edits, ...pinEdits(scenario, proposed)] };
    const fixed = await opened(applyFix(held, fix), loader);
    if (!findingIn(fixed, finding) && bringsNoError(original, fixed)) checked.push(fix);
  }
  return checked;
}

/** Errors may stay that were there before, as long as Terraform gets at least as far as it did. */
function bringsNoError(original: Session, fixed: Session): boolean {
  const [was, is] = [original.plan(), fixed.plan()];
  if (is.outcome === "refused" || PHASES.indexOf(is.failedIn) < PHASES.indexOf(was.failedIn)) return false;
  const [before = [], after = []] = [original, fixed].map((session) =>
    errorsOf(session).map(({ title, range }) => `${title} ${range?.file}`),
  );
  return after.length <= before.length && after.every((error) => before.includes(error));
}
