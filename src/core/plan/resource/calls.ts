import { AFRESH, type Members, type Path } from "../../base/index.ts";
import { placeOf, restsOn } from "../../evaluate/index.ts";
import type { Call, Problem } from "../../providers/index.ts";
import { deepMarks, joinMarks, partAt, unmarkedDeep, type Value } from "../../values/index.ts";
import { RememberedMembers, type Passes } from "../walk/members.ts";
import type { Subject } from "./subject.ts";

// How a walk asks a provider about one instance, and takes its complaints.

/** A step that depends on nothing but the instance, its provider and `inputs`, and so can be played back after an edit. */
export function step<Result>(
  subject: Subject,
  name: string,
  inputs: readonly unknown[],
  compute: () => Result,
): Result {
  const { walk, node, model, frame } = subject;
  const { replay } = walk;
  if (!replay.memo || model.inferred) return compute();
  const all = inputs.concat([node.source, walk.providers.get(node.provider!)!.config, model.block]);
  return replay.step(frame, name, all, compute, replay.memo.quickComparer);
}

/**
 * Lets a step that must run again leave out the members that an edit has not touched. That doubles the memory of an
 * instance, so it begins only with the first edit that reaches the instance.
 */
export function membersFor({ walk, node, model, frame, address }: Subject): Members {
  if (!walk.replay.memo?.knew(address) || model.inferred) return AFRESH;
  const { config } = walk.providers.get(node.provider!)!;
  const inputs = [node.source, config, model.block, walk.project.inventory.state.serial];
  let kept = frame.steps.members as { readonly inputs: readonly unknown[]; readonly passes: Passes } | undefined;
  if (!kept?.inputs.every((input, index) => input === inputs[index]))
    frame.steps.members = kept = { inputs, passes: new Map() };
  return new RememberedMembers(walk.replay, kept.passes);
}

/** False if the provider's checks refuse the configuration. */
export function validates(subject: Subject, config: Value, members?: Members): boolean {
  const { provider, node } = subject;
  return accepts(subject, provider.validate(node.resource.mode, callFor(subject, config, members)), config);
}

export function callFor({ node, address, frame }: Subject, config: Value, members?: Members): Call {
  return { type: node.resource.type, address, config: unmarkedDeep(config), work: frame.work, members };
}

/** False if the provider refuses the configuration for a reason that does not rest on a stand-in. */
export function accepts(subject: Subject, problems: readonly Problem[], config: Value): boolean {
  if (problems.length === 0) return true;
  const { body } = subject.node.resource;
  return subject.walk.report(
    problems.map(({ path = [], placeless, ...problem }) => ({
      ...problem,
      range: placeless ? undefined : placeOf(body, path),
      address: subject.address,
      restsOn: restsOn({ marks: marksAlong(config, path) }),
    })),
  );
}

function marksAlong(value: Value, [step, ...rest]: Path): Value["marks"] {
  const part = step === undefined ? undefined : partAt(value, step);
  return part ? joinMarks(value.marks, marksAlong(part, rest)) : deepMarks(value);
}
