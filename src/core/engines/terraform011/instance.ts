import { at, checkLimit, error, goQuote, type Range, type Work } from "../../base/index.ts";
import { Failure, parseInteger, RawEvaluator } from "../../evaluate/hil/index.ts";
import { weakText } from "../../functions/hil/index.ts";
import type { FlatCall, Problem } from "../../providers/index.ts";
import { formatAddress, type InstanceAddress } from "../../state/index.ts";
import { deepMarks, nullValue, valueAt, type Value } from "../../values/index.ts";
import type { PlanEvent } from "../terraform/events.ts";
import { payForInstance, plannedLines } from "../terraform/resource/cost.ts";
import { plainAttributes } from "./attributes.ts";
import { providerOf, type ResourceNode } from "./graph.ts";
import type { Model } from "./models.ts";
import { scopeIn } from "./scope.ts";
import type { Stored } from "./store.ts";
import type { Walk } from "./walk.ts";

/** One instance of a resource, with its configuration evaluated. */
export interface Instance {
  readonly node: ResourceNode;
  readonly model: Model;
  readonly instance: InstanceAddress;
  readonly address: string;
  readonly call: FlatCall & { readonly work: Work<PlanEvent> };
}

export function modelOf(walk: Walk, { module, resource }: ResourceNode): Model {
  const block = providerOf(module, resource.provider);
  const config = walk.operation === "validate" ? undefined : block && walk.values.get(block);
  const { type, body, provider } = resource;
  const model = walk.project.models.find(
    { provider: provider.name, mode: resource.mode === "data" ? "data" : "managed", type, body },
    config,
  );
  for (const assumption of model.assumptions) walk.work.assume(assumption);
  return model;
}

/** The validate walk takes a count that it cannot know to be 1. */
export function countOf(walk: Walk, { module, address, resource }: ResourceNode): number {
  const { count: written } = resource;
  if (!written) return 1;
  const { range } = written;
  const work = at(walk.work, { address, range });
  const value = weakText(new RawEvaluator(scopeIn(walk, module, address)).value([written], work));
  const count = value.kind === "string" ? parseInteger(value.value) : undefined;
  const fail = (message: string, detail = ""): never => {
    throw Object.assign(new Failure(message, detail, range), { marks: deepMarks(value) });
  };
  if (value.kind === "unknown") {
    if (walk.operation === "validate") return 1;
    work.trace?.({ kind: "instances-expanded", by: "count", range, value, unknown: true }, work.site);
    fail(`${resource.address}: value of 'count' cannot be computed`, UNKNOWN_COUNT);
  }
  if (count === undefined && walk.operation === "validate") return 1;
  if (value.kind !== "string") return fail("expected count to be a string or int, got []interface {}");
  if (count === undefined) return fail(`cannot parse ${goQuote(value.value)} as an integer`);
  if (count < 0n) {
    walk.report(
      { ...error(`${address}: Count is less than zero: ${count}`, "", range), fromValidation: true },
      value.marks,
    );
    fail(`negative count: ${count}`);
  }
  checkLimit("instances", (walk.instances += Number(count)));
  work.trace?.(
    { kind: "instances-expanded", by: "count", range, value, keys: [...Array(Number(count)).keys()], unknown: false },
    work.site,
  );
  return Number(count);
}

const UNKNOWN_COUNT =
  "The count must be known while planning. In this release even length() is unknown if one element of the list is.";

/** A count of 1 gives no index. */
export function addressOf(
  { module, resource: { mode, type, name } }: ResourceNode,
  index: number,
  count: number,
): InstanceAddress {
  return {
    module: module.tree.path.map((call) => ({ name: call })),
    mode,
    type,
    name,
    key: count === 1 ? undefined : index,
  };
}

/** Evaluates each instance and hands it to `visit`. One that fails gives undefined. */
export function eachInstance<Result>(
  walk: Walk,
  node: ResourceNode,
  model: Model,
  count: number,
  visit: (instance: Instance, index: number) => Result,
): (Result | undefined)[] {
  return walk.work.budget.map([...Array(count).keys()], (index) => {
    const instance = addressOf(node, index, count);
    const address = formatAddress(instance);
    const task = (): Result => {
      const work = at(walk.work, { address, range: node.resource.range });
      const evaluator = new RawEvaluator(scopeIn(walk, node.module, address, index));
      const config = evaluator.body(node.written, work);
      // Every instance is validated before any is planned, which for too many of them would take too long.
      if (index === 1) checkLimit("planSize", (count - 1) * plannedLines(config, model.block));
      payForInstance(config, model.block, work.budget, walk.operation === "plan");
      const unknownText = ({ origin }: Value): string => evaluator.sourceTexts.get(origin?.range) ?? "";
      return visit({ node, model, instance, address, call: { config, work, unknownText } }, index);
    };
    return walk.attempt(node, address, task, true);
  });
}

/** Reports what the provider has against the configuration, and says whether it passed. */
export function passesValidation(walk: Walk, { node, model, address, call }: Instance): boolean {
  const { mode, type, range, provider } = node.resource;
  if (model.inferred && !model.absent) return true;
  const absence = `Provider doesn't support ${mode === "data" ? "data source" : "resource"}: ${type}`;
  const problems: readonly Problem[] = model.absent
    ? [{ severity: "error", title: absence, detail: "" }]
    : model.flat.validate(call);
  const counted = problems.filter(({ severity, title, path = [], code, operands }) => {
    if (severity === "warning" && walk.operation !== "validate") return false;
    const written = path.length > 0 ? valueAt(call.config, path) : undefined;
    const restsOn =
      !model.exact && /unknown key|required field/.test(title) ? [`the schema of ${provider.name}`] : undefined;
    const place = path.length > 0 ? placeOf(node, String(path[0])) : undefined;
    const diagnostic = {
      severity,
      title: `${address}: ${title}`,
      detail: "",
      range: place ?? range,
      code,
      operands,
      address,
      restsOn,
      fromValidation: true,
    };
    return (
      walk.report(diagnostic, written && severity === "error" ? deepMarks(written) : undefined) && severity === "error"
    );
  });
  return counted.length === 0;
}

function placeOf({ resource: { body } }: ResourceNode, name: string): Range | undefined {
  return (
    body.attributes.find((attribute) => attribute.name === name)?.range ??
    body.blocks.find(({ type }) => type === name)?.headerRange
  );
}

export function priorValue({ flat }: Model, stored: Stored | undefined): Value {
  return stored ? flat.expand(plainAttributes(stored.attributes)) : nullValue();
}
