import { Budget, untraced, type Work } from "../../../base/index.ts";
import { isWhollyKnown, unknownValue, type Value } from "../../../values/index.ts";
import type { Project } from "../walk/project.ts";
import { walkGraph } from "../walk/visit.ts";
import { Walk } from "../walk/walk.ts";
import type { DataResult } from "./changes.ts";
import { configOf } from "./config.ts";
import { read } from "./data.ts";
import { visitInstances, type ResourceInstance } from "./instance.ts";
import { priorValue } from "./prior.ts";

/**
 * Up to 0.13 a walk of its own reads the data sources before planning begins. It sees resources as the state has them,
 * so whatever reads one that is yet to be created is left unread. Its errors are left for the plan to find again.
 */
export function readEarly(project: Project, work: Work): Map<string, DataResult> | undefined {
  if (project.release.does("deferredReads") === "references") return undefined;
  const dataResults = new Map<string, DataResult>();
  if (!project.graph.order.some((node) => node.kind === "resource" && node.resource.mode === "data"))
    return dataResults;
  const walk = new Walk(project, { ...untraced(work), budget: new Budget(), assume: () => {} });
  walkGraph(walk, {
    resource: (node) => visitInstances(walk, node, (resourceInstance) => readOrRecall(resourceInstance, dataResults)),
  });
  return dataResults;
}

function readOrRecall(resourceInstance: ResourceInstance, dataResults: Map<string, DataResult>): Value | undefined {
  const { walk, node, model, address } = resourceInstance;
  const stored = walk.project.priorState.at(address);
  if (node.resource.mode === "managed") return stored ? priorValue(walk, stored, model) : unknownValue();

  let waits = node.resource.dependsOn.length > 0;
  for (let caller = node.in.caller; caller; caller = caller.in.caller) waits ||= caller.call.dependsOn.length > 0;
  const config = waits && !stored ? undefined : configOf(resourceInstance);
  const dataResult = config && isWhollyKnown(config) ? read(resourceInstance, config) : undefined;
  if (dataResult) dataResults.set(address, dataResult);
  return dataResult?.value;
}
