import type { Finding } from "../explain/index.ts";
import { joinLines } from "../render/index.ts";
import { load, type Loaded, type Loader } from "./load.ts";
import type { PlanResult } from "./result.ts";
import type { Scenario } from "./scenario.ts";
import { openSession } from "./session.ts";
import type { Options } from "./setting.ts";

export interface SimulateOptions extends Options {
  /** Set to false for the plan alone, which is several times faster. */
  readonly explain?: boolean;
}

export interface Result extends PlanResult {
  /** The plan as Terraform prints it: the join of `lines`. */
  readonly text: string;
  readonly findings: readonly Finding[];
}

/** Pure and synchronous. `loaded` comes from `load`. */
export function simulate(scenario: Scenario, loaded: Loaded, options: SimulateOptions = {}): Result {
  const session = openSession(scenario, loaded, options);
  const plan = session.plan();
  const { findings, assumptions } = options.explain === false ? { ...plan, findings: [] } : session.explain();
  return { ...plan, text: joinLines(plan.lines), findings, assumptions };
}

export async function run(scenario: Scenario, loader: Loader, options?: SimulateOptions): Promise<Result> {
  return simulate(scenario, await load(scenario, loader), options);
}
