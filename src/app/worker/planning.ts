import { notableReleases, type PlanResult } from "../../core/internal.ts";
import { TERRAFORM } from "../store/releases.ts";
import { current } from "./current.ts";
import { withPlaces } from "./error-places.ts";
import { toPrintout, type Printout } from "./printout.ts";

export interface Planned extends Omit<PlanResult, "lines"> {
  readonly printout: Printout;
  /** The releases that each picker offers. */
  readonly choices: ReadonlyMap<string, readonly string[]>;
}

export { hold, lookFirstAt } from "./current.ts";

export function plan(): Planned {
  const { session, scenario } = current();
  const { lines, ...result } = session.plan();
  const providers = Object.keys(result.releases.providers);
  const choices = new Map(providers.map((name) => [name, session.choices(name)])).set(TERRAFORM, notableReleases());
  return { ...result, printout: toPrintout(withPlaces(lines, result.diagnostics, scenario)), choices };
}
