import { isFailure } from "../../base/index.ts";
import type { Finding, Fix } from "../../explain/index.ts";
import { isReplacement, type Plan } from "../../plans/index.ts";
import { applyFix, Memory, type Loader, type Scenario, type Session } from "../../session/index.ts";
import type { CheckedFixes, RejectedFix } from "../results.ts";
import { errorsOf, findingIn, localAddress, opened, plainPlan, topAttribute } from "../simulation.ts";
import { Slicer, type Slice } from "../slice.ts";
import { pinEdits } from "../versions/pins.ts";
import { changedAttributes, newHarm } from "./harm.ts";

const PHASES = ["load", "validate", "plan", undefined];

/** With no more instances than this, the whole configuration is simulated. */
export const SMALL = 30;

/** A simulation costs about as much again as this many instances do. */
const OVERHEAD = 10;

/** Those of a finding's proposed fixes that pass `FixChecker`, and the reason for each one that does not. */
export async function checkFixes(
  scenario: Scenario,
  finding: Finding,
  loader: Loader,
  session?: Session,
): Promise<CheckedFixes> {
  return new FixChecker(session ?? (await opened(scenario, loader)), loader).check(finding);
}

/** A fix passes if, in simulation, the symptom goes, no new error comes, and nothing new is destroyed, replaced or changed. */
export class FixChecker {
  private readonly session: Session;
  private readonly scenario: Scenario;
  private readonly isBesideRealPlan: boolean;
  private readonly loader: Loader;
  private readonly memory = new Memory();
  private readonly releasePlans = new Map<string, Plan | undefined>();
  private slicer: Slicer | undefined;
  private allowance: number;

  /** `allowance` is the number of resource instances that may be simulated in all. */
  constructor(session: Session, loader: Loader, allowance: number = Infinity) {
    this.session = session;
    this.scenario = { ...session.simulated(), ...session.releases() };
    this.isBesideRealPlan = session.pinned().plan !== undefined;
    this.loader = loader;
    this.allowance = allowance;
  }

  async check(finding: Finding): Promise<CheckedFixes> {
    const fixes: Fix[] = [];
    const rejected = new Map<string, RejectedFix>();
    for (const proposed of finding.fixes) {
      // Proposals with one title are ways of writing one fix.
      if (fixes.some(({ title }) => title === proposed.title)) continue;
      const pins = proposed.terraform || proposed.providers ? pinEdits(this.scenario, proposed) : [];
      const fix = { ...proposed, edits: [...proposed.edits, ...pins] };
      const reason = await this.objection(finding, proposed, fix);
      if (!reason) fixes.push(fix);
      if (!reason) rejected.delete(fix.title);
      else if (!rejected.has(fix.title)) rejected.set(fix.title, { title: fix.title, reason });
    }
    return { fixes, rejected: [...rejected.values()] };
  }

  /** The part of the scenario that an address needs, and that edits can affect. */
  slice(address: string, edits?: Fix["edits"]): Slice {
    const history = this.session.history();
    const size = history?.plan.resources.length ?? 0;
    if (!history || size <= SMALL) return { scenario: () => this.scenario, isWhole: true, size };
    return (this.slicer ??= new Slicer(this.scenario, history)).slice(address, edits);
  }

  private async objection(finding: Finding, proposed: Fix, fix: Fix): Promise<string | undefined> {
    if (this.allowance <= 2 * OVERHEAD) return NOT_CHECKED;
    const { isWhole, size, ...slice } = this.slice(finding.address, proposed.edits);
    const isAtHand = isWhole && !this.isBesideRealPlan;
    const cost = (size + OVERHEAD) * (isAtHand ? 1 : 2);
    if (cost > this.allowance) return NOT_CHECKED;
    this.allowance -= cost;

    const scenario = slice.scenario();
    const original = isAtHand ? this.session : await opened(scenario, this.loader, this.memory);
    const shows = symptomOf(finding, original);
    if (!shows) return "It could not be checked, since the simulation does not show what it is meant to remove.";
    const fixed = await opened(applyFix(scenario, fix), this.loader, this.memory);
    const reason =
      newError(original, fixed) ?? (shows(fixed) ? "The symptom stays." : harmIn(original, fixed, finding));
    return reason ?? (isWhole || !(fix.terraform ?? fix.providers) ? undefined : this.harmOfRelease(finding, fix));
  }

  /** Another release can affect any resource, so all of them are planned on it. */
  private async harmOfRelease(finding: Finding, fix: Fix): Promise<string | undefined> {
    const { plan } = this.session.history()!;
    const key = JSON.stringify([fix.terraform, fix.providers]);
    if (!this.releasePlans.has(key)) {
      if (this.releasePlans.size > 0 && plan.resources.length > this.allowance) return NOT_CHECKED;
      this.releasePlans.set(key, await plainPlan(applyFix(this.scenario, fix), this.loader));
    }
    const moved = this.releasePlans.get(key);
    const failure = moved?.diagnostics.find(
      (error) => isFailure(error) && !plan.diagnostics.some(({ title }) => title === error.title),
    );
    if (!moved || failure) return moved ? bringsError(failure!.title) : NOT_CHECKED;
    const harm = newHarm(plan, moved, finding);
    return harm && `It would ${harm}.`;
  }
}

const NOT_CHECKED =
  "It was not checked, since that takes long in a configuration of this size. The page checks it when the finding is opened.";

function bringsError(title: string): string {
  return `It brings the error "${title}".`;
}

/** The test for a finding in a simulation. One that was read from a real plan shows there as a change of its attribute. */
export function symptomOf(finding: Finding, original: Session): ((session: Session) => boolean) | undefined {
  const isFound = (session: Session): boolean => findingIn(session, finding) !== undefined;
  const name = topAttribute(finding.attribute);
  const isPlanned = (session: Session): boolean =>
    (session.history()?.plan.resources ?? []).some(
      (change) =>
        localAddress(change.address) === localAddress(finding.address) &&
        (name
          ? change.action !== "no-op" && changedAttributes(change).includes(name)
          : change.action === "delete" || isReplacement(change.action)),
    );
  if (finding.basis === "simulated") return isFound(original) ? isFound : undefined;
  return [isPlanned, isFound].find((test) => test(original));
}

/** Errors may stay that were there before, as long as Terraform gets at least as far as it did. */
function newError(original: Session, fixed: Session): string | undefined {
  const [was, is] = [original.plan(), fixed.plan()];
  if (is.outcome === "refused") return "whyplan cannot simulate the result.";
  const left = errorsOf(original).map(({ title, range }) => `${title} ${range?.file}`);
  const errors = errorsOf(fixed);
  const added = errors.find(({ title, range }) => {
    const at = left.indexOf(`${title} ${range?.file}`);
    return at < 0 || !left.splice(at, 1);
  });
  const earlier = PHASES.indexOf(is.failedIn) < PHASES.indexOf(was.failedIn) ? errors[0] : undefined;
  return (added ?? earlier) && bringsError((added ?? earlier)!.title);
}

function harmIn(original: Session, fixed: Session, finding: Finding): string | undefined {
  const [was, is] = [original.history(), fixed.history()];
  if (!was || !is) return "whyplan cannot simulate the result.";
  const now = newHarm(was.plan, is.plan, finding);
  if (now) return `It would ${now}.`;
  // A fix may give instances other keys, so the plans after apply are compared by resource.
  const restless = (plan: Plan | undefined): string[] =>
    (plan?.resources ?? []).flatMap(({ address, action, instance }) =>
      instance.mode === "managed" && action !== "no-op" ? localAddress(address) : [],
    );
  const before = new Set(restless(was.next));
  const later = was.next && restless(is.next).find((address) => !before.has(address));
  return later && `Every later plan would change ${later}.`;
}
