import type { Release } from "../../../releases/index.ts";
import type { InstanceAddress, PriorState } from "../../../state/index.ts";
import type { Graph } from "../graph/graph.ts";
import type { PlanInput } from "../input.ts";
import type { Targeting } from "../options/targeting.ts";
import type { Models } from "../resource/model.ts";
import type { Usage } from "../stand-in/usage.ts";
import type { GivenValue } from "./given-values.ts";

/** What the validate, plan and apply walks share. */
export interface Project {
  readonly input: PlanInput;
  readonly release: Release;
  readonly graph: Graph;
  readonly given: ReadonlyMap<string, GivenValue>;
  /** Absent without `-target`. */
  readonly targeting?: Targeting;
  /** What `-replace` names, by address. */
  readonly replace: ReadonlyMap<string, InstanceAddress>;
  /** The prior state, after moves and the refresh. */
  readonly priorState: PriorState;
  readonly models: Models;
  readonly usage: Usage;
}
