import type { Release } from "../../../releases/index.ts";
import type { PriorState } from "../../../state/index.ts";
import type { Graph } from "../graph/graph.ts";
import type { PlanInput } from "../input.ts";
import type { Models } from "../resource/model.ts";
import type { Usage } from "../stand-in/usage.ts";
import type { GivenValue } from "./given-values.ts";

/** What the validate, plan and apply walks share. */
export interface Project {
  readonly input: PlanInput;
  readonly release: Release;
  readonly graph: Graph;
  readonly given: ReadonlyMap<string, GivenValue>;
  /** The prior state, after moves. */
  readonly priorState: PriorState;
  readonly models: Models;
  readonly usage: Usage;
}
