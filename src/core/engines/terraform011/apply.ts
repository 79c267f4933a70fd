import { compareText, groupBy } from "../../base/index.ts";
import { Failure } from "../../evaluate/hil/index.ts";
import type { Applied, AppliedChange } from "../../plans/index.ts";
import { declaredAddress, formatAddress } from "../../state/index.ts";
import { isWhollyKnown, nullValue } from "../../values/index.ts";
import { attributesOf, type Attributes } from "./attributes.ts";
import { readData, type DataResult } from "./data.ts";
import type { ResourceNode } from "./graph.ts";
import { isIgnored } from "./ignore-changes.ts";
import { countOf, eachInstance, modelOf, priorValue, type Instance } from "./instance.ts";
import { runWalk } from "./phases.ts";
import type { Change011 } from "./plan.ts";
import { withinCount, writeStore, type SavedOutput, type Stored } from "./store.ts";
import { structured } from "./structured.ts";
import type { Walk } from "./walk.ts";

/** Carries out a plan. These releases never compare the result with it, so there is nothing to tolerate. */
export function applyChanges(
  walk: Walk,
  planned: readonly Change011[],
  reads: ReadonlyMap<string, DataResult>,
): Applied {
  const byAddress = new Map(planned.filter(({ deposed }) => !deposed).map((change) => [change.address, change]));
  const objects = new Map(
    [...walk.store.resources.values()].flat().map((stored) => [formatAddress(stored.instance), stored]),
  );
  const changes: AppliedChange[] = [];
  for (const change of planned.filter(({ action }) => action === "delete")) {
    if (!change.deposed) objects.delete(change.address);
    changes.push({ change, saved: nullValue() });
  }
  if (!walk.project.input.options.destroy)
    runWalk(walk, (node) => {
      const model = modelOf(walk, node);
      const count = countOf(walk, node);
      const { kept } = withinCount(walk.store.resources.get(node.address), count);
      let standsIn = false;
      const states = eachInstance(walk, node, model, count, (instance, index) => {
        const { address } = instance;
        const [change, stored] = [byAddress.get(address), kept.get(index)];
        const outcome =
          node.resource.mode === "data" ? (!change && reads.get(address)) || readData(instance, undefined) : undefined;
        const { attributes, refusal }: Outcome = outcome ?? carryOut(walk, instance, change, stored);
        standsIn ||= outcome?.standsIn ?? false;
        if (stored) objects.delete(formatAddress(stored.instance));
        if (attributes?.has("id") && !outcome?.standsIn)
          objects.set(address, storedAs(walk, instance, attributes, refusal !== undefined));
        if (change && change.action !== "no-op")
          changes.push({ change, saved: structured(attributes, model.block, walk.work).value });
        if (refusal) throw refusal;
        return attributes;
      });
      walk.resources.set(node, { model, states, standsIn });
    });
  const { serial, lineage } = walk.store;
  const store = {
    serial: serial + 1,
    lineage,
    resources: groupBy(objects.values(), ({ instance }) => declaredAddress(instance)),
  };
  return {
    state: writeStore(store, outputsOf(walk), walk.project.input.release),
    changes,
    tolerated: [],
    diagnostics: walk.diagnostics,
  };
}

interface Outcome {
  readonly attributes?: Attributes;
  /** With attributes beside it, the object exists but is tainted. */
  readonly refusal?: Failure;
}

function carryOut(
  walk: Walk,
  { node, model, address, call }: Instance,
  change: Change011 | undefined,
  stored: Stored | undefined,
): Outcome {
  if (!change || change.action === "no-op") return { attributes: stored?.attributes };
  const old = change.action === "update" ? stored : undefined;
  const { state, problems } = model.flat.apply({ prior: priorValue(model, old), serial: walk.store.serial, ...call });
  const problem = problems.find(({ severity }) => severity === "error");
  const refusal = problem && new Failure(problem.title, problem.detail, node.resource.range);
  if (state.kind === "null") return { attributes: old?.attributes, refusal };
  const ignored = ([key]: readonly [string, unknown]): boolean =>
    old !== undefined && isIgnored(node.resource.lifecycle.ignoreChanges, key);
  const result = [...attributesOf(model.flat.flatten(state), { source: "provider", instance: address })];
  return {
    attributes: new Map([
      ...result.filter((entry) => !ignored(entry)),
      ...[...(old?.attributes ?? [])].filter(ignored),
    ]),
    refusal,
  };
}

function storedAs(walk: Walk, { node, model, instance }: Instance, attributes: Attributes, tainted: boolean): Stored {
  return {
    instance,
    provider: node.resource.provider.name,
    attributes,
    schemaVersion: model.version,
    tainted,
    dependsOn: dependenciesOf(walk, node),
  };
}

function dependenciesOf({ project }: Walk, node: ResourceNode): string[] {
  const needed = project.graph.needs.get(node)!.filter((other) => "resource" in other && other.module === node.module);
  return needed.map(({ address }) => address.slice(node.module.prefix.length)).sort(compareText);
}

function outputsOf({ values }: Walk): SavedOutput[] {
  return [...values].flatMap(([node, value]) =>
    "output" in node && isWhollyKnown(value)
      ? { module: node.module.tree.path.join("."), name: node.output.name, value, sensitive: node.output.sensitive }
      : [],
  );
}
