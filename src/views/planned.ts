import { notableReleases, type Options, type PlanResult, type PlanSession, type Scenario } from "../core/internal.ts";
import { withPlaces } from "./error-places.ts";
import { toPrintout, type Printout } from "./printout.ts";

export const OPTIONS: Options = { missingVariables: "stand-in" };

export interface Planned extends Omit<PlanResult, "lines"> {
  readonly printout: Printout;
  /** The releases that each picker offers, by its name: `terraform`, or a provider's. */
  readonly choices: readonly (readonly [string, readonly string[]])[];
}

export function plannedOf(session: PlanSession, scenario: Scenario): Planned {
  const { lines, ...result } = session.plan();
  const ofProviders = Object.keys(result.releases.providers).map((name) => [name, session.choices(name)] as const);
  return {
    ...result,
    printout: toPrintout(withPlaces(lines, result.diagnostics, scenario)),
    choices: [["terraform", notableReleases()], ...ofProviders],
  };
}
