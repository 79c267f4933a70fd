import { RULEBOOK, type Cause, type Finding } from "../explain/index.ts";
import { joinLines } from "../render/index.ts";
import { load, type Loaded, type Loader } from "./load.ts";
import type { PlanResult } from "./result.ts";
import type { Scenario } from "./scenario.ts";
import { Session } from "./session.ts";
import type { Options } from "./setting.ts";

export interface SimulateOptions extends Options {
  /** Set to false for the plan alone, which is several times faster. */
  readonly explain?: boolean;
}

export interface Result extends PlanResult {
  /** The plan as Terraform prints it: the join of `lines`. */
  readonly text: string;
  /** Most harmful first. */
  readonly causes: readonly Cause[];
  readonly findings: readonly Finding[];
}

export function openSession(scenario: Scenario, loaded: Loaded, options?: Options): Session {
  return new Session(scenario, loaded, options, RULEBOOK);
}

/** Pure and synchronous. `loaded` comes from `load`. */
export function simulate(scenario: Scenario, loaded: Loaded, options: SimulateOptions = {}): Result {
  const session = openSession(scenario, loaded, options);
  const plan = session.plan();
  const { causes, findings, assumptions } =
    options.explain === false ? { ...plan, causes: [], findings: [] } : session.explain();
  return { ...plan, text: joinLines(plan.lines), causes, findings, assumptions };
}

export async function run(scenario: Scenario, loader: Loader, options?: SimulateOptions): Promise<Result> {
  return simulate(scenario, await load(scenario, loader), options);
}
