import { notableReleases, type PlanResult, type Scenario } from "../../core/internal.ts";
import { TERRAFORM } from "../store/releases.ts";
import { current, open } from "./current.ts";
import { toPrintout, type Printout } from "./printout.ts";

export interface Planned extends Omit<PlanResult, "lines"> {
  readonly printout: Printout;
  /** The releases that each picker offers. */
  readonly choices: ReadonlyMap<string, readonly string[]>;
}

export async function plan(scenario: Scenario): Promise<Planned> {
  const session = await open(scenario);
  const { lines, ...result } = session.plan();
  const providers = Object.keys(result.releases.providers);
  const choices = new Map(providers.map((name) => [name, session.choices(name)])).set(TERRAFORM, notableReleases());
  return { ...result, printout: toPrintout(lines), choices };
}

/** Makes a scenario the one that questions are about, without planning it. */
export async function hold(scenario: Scenario): Promise<void> {
  await open(scenario);
}

/** The scenario as a link holds it. */
export function pinned(): Scenario {
  return current().session.pinned();
}
