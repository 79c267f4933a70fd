import { AFRESH, type Members, type Path } from "../../../base/index.ts";
import { placeOf, restsOn } from "../../../evaluate/index.ts";
import type { Call, Problem } from "../../../providers/index.ts";
import { deepMarks, joinMarks, partAt, unmarkedDeep, type Value } from "../../../values/index.ts";
import { RememberedMembers, type Passes } from "../walk/members.ts";
import type { ResourceInstance } from "./instance.ts";

// How a walk asks a provider about one instance, and takes its complaints.

/** A step that depends on nothing but the instance, its provider and `inputs`, and so can be played back after an edit. */
export function step<Result>(
  resourceInstance: ResourceInstance,
  name: string,
  inputs: readonly unknown[],
  compute: () => Result,
): Result {
  const { walk, node, model, evalContext } = resourceInstance;
  const { replay } = walk;
  if (!replay.memo || model.inferred) return compute();
  const all = inputs.concat([node.source, walk.providers.get(node.provider!)!.config, model.block]);
  return replay.step(evalContext, name, all, compute, replay.memo.quickComparer);
}

/**
 * Lets a step that must run again leave out the members that an edit has not touched. That doubles the memory of an
 * instance, so it begins only with the first edit that reaches the instance.
 */
export function membersFor({ walk, node, model, evalContext, address }: ResourceInstance): Members {
  if (!walk.replay.memo?.knew(address) || model.inferred) return AFRESH;
  const { config } = walk.providers.get(node.provider!)!;
  const inputs = [node.source, config, model.block, walk.project.priorState.state.serial];
  let kept = evalContext.steps.members as { readonly inputs: readonly unknown[]; readonly passes: Passes } | undefined;
  if (!kept?.inputs.every((input, index) => input === inputs[index]))
    evalContext.steps.members = kept = { inputs, passes: new Map() };
  return new RememberedMembers(walk.replay, kept.passes);
}

/** False if the provider's checks refuse the configuration. */
export function validates(resourceInstance: ResourceInstance, config: Value, members?: Members): boolean {
  const { provider, node } = resourceInstance;
  return accepts(
    resourceInstance,
    provider.validate(node.resource.mode, callFor(resourceInstance, config, members)),
    config,
  );
}

export function callFor({ node, address, evalContext }: ResourceInstance, config: Value, members?: Members): Call {
  return { type: node.resource.type, address, config: unmarkedDeep(config), work: evalContext.work, members };
}

/** False if the provider refuses the configuration for a reason that does not rest on a stand-in. */
export function accepts(resourceInstance: ResourceInstance, problems: readonly Problem[], config: Value): boolean {
  if (problems.length === 0) return true;
  const { body } = resourceInstance.node.resource;
  return resourceInstance.walk.report(
    problems.map(({ path = [], placeless, ...problem }) => ({
      ...problem,
      range: placeless ? undefined : placeOf(body, path),
      address: resourceInstance.address,
      restsOn: restsOn({ marks: marksAlong(config, path) }),
    })),
  );
}

function marksAlong(value: Value, [step, ...rest]: Path): Value["marks"] {
  const part = step === undefined ? undefined : partAt(value, step);
  return part ? joinMarks(value.marks, marksAlong(part, rest)) : deepMarks(value);
}
