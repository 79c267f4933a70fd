import type { Finding, Fix } from "../../explain/index.ts";
import { applyFix, type Loader, type Scenario, type Session } from "../../simulate/index.ts";
import { errorsOf, findingIn, findingKey, opened } from "../simulation.ts";
import { pinEdits } from "../versions/pins.ts";

const PHASES = ["load", "validate", "plan", undefined];

/** Those of a finding's proposed fixes after which, in simulation, it is gone and nothing new is wrong. */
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
    if (!findingIn(fixed, finding) && bringsNothingNew(original, fixed)) checked.push(fix);
  }
  return checked;
}

/** An error that was only hidden behind the one that is now fixed counts as new unless a finding explains it. */
function bringsNothingNew(original: Session, fixed: Session): boolean {
  const [was, is] = [original.plan(), fixed.plan()];
  const gotFurther = PHASES.indexOf(is.failedIn) - PHASES.indexOf(was.failedIn);
  if (is.outcome === "refused" || gotFurther < 0) return false;
  const known = new Set(errorsOf(original).map(({ title, range }) => `${title} ${range?.file}`));
  const errors = errorsOf(fixed);
  const old = new Set(original.explain().findings.map(findingKey));
  const unmasked = fixed.explain().findings.filter((finding) => !old.has(findingKey(finding)));
  const isExplained = gotFurther > 0 && unmasked.some(({ shows }) => shows === "error");
  const isUnchanged =
    errors.length <= errorsOf(original).length &&
    errors.every(({ title, range }) => known.has(`${title} ${range?.file}`));
  return (isUnchanged || isExplained) && (was.failedIn !== undefined || unmasked.length === 0);
}
