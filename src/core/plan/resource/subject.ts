import { error, type Diagnostic, type Path } from "../../base/index.ts";
import { placeOf, restsOn } from "../../evaluate/index.ts";
import type { Call, Problem } from "../../providers/index.ts";
import { memberAt, type Block } from "../../schema/index.ts";
import {
  deepMarks,
  hasMark,
  holdsMark,
  joinMarks,
  partAt,
  unknownValue,
  unmarkedDeep,
  visitDeep,
  withMarks,
  type Value,
} from "../../values/index.ts";
import { formatKey, type InstanceAddress, type InstanceKey } from "../address.ts";
import type { ResourceNode } from "../graph/node.ts";
import { Frame } from "../walk/frame.ts";
import type { ModuleInstance, Repetition } from "../walk/module-instance.ts";
import { joinInstances } from "../walk/module-value.ts";
import { expand } from "../walk/repetition.ts";
import type { Walk } from "../walk/walk.ts";
import { asWritten, type ProviderCalls } from "./as-written.ts";
import { payForInstance } from "./cost.ts";
import type { Model } from "./model.ts";
import { withoutProviderSensitivity } from "./sensitive.ts";

/** One resource instance, with all that it takes to plan it. */
export interface Subject {
  readonly walk: Walk;
  readonly node: ResourceNode;
  readonly model: Model;
  readonly provider: ProviderCalls;
  readonly frame: Frame;
  readonly instance: InstanceAddress;
  readonly address: string;
}

export function subjectFor(walk: Walk, node: ResourceNode, module: ModuleInstance, repetition: Repetition): Subject {
  const { mode, type, name, check } = node.resource;
  const model = walk.project.models.of(node);
  const address = module.prefix + node.address + formatKey(repetition.key);
  return {
    walk,
    node,
    model,
    provider: model.inferred
      ? asWritten(model.block, walk.project.usage.ofInstance(node))
      : walk.providers.get(node.provider!)!.provider,
    frame: new Frame(walk, module, address, { repetition, check }),
    instance: { module: module.steps, mode, type, name, key: repetition.key },
    address,
  };
}

/** Expands a resource in each instance of its module, and keeps the values that `visit` gives for references to read. */
export function visitInstances(walk: Walk, node: ResourceNode, visit: (subject: Subject) => Value | undefined): void {
  const { models, usage, release } = walk.project;
  const model = models.of(node);
  for (const assumption of model.assumptions) walk.work.assume(assumption);
  // What is read from an unknown type out of sight is missing from it, and the error about that must not count.
  const marks =
    model.inferred && usage.ofInstance(node).escapes
      ? model.assumptions.map(({ id }) => `assumed:${id}` as const)
      : undefined;
  const hides = release.does("providerSensitivitySpreads");

  walk.eachInstanceOf(node.in, (module) => {
    if (node.refersToItself) module.values.set(node.address, joinInstances(node.resource, new Map()));
    const repetitions = expand(node.resource, new Frame(walk, module, module.prefix + node.address));
    if (!repetitions) return;
    module.expansions.set(node.address, repetitions);
    const values = walk.work.budget.map(repetitions, (repetition): [InstanceKey, Value] => {
      const value = visit(subjectFor(walk, node, module, repetition)) ?? unknownValue();
      return [repetition.key, withMarks(hides ? value : withoutProviderSensitivity(value, model.block), marks)];
    });
    module.values.set(node.address, joinInstances(node.resource, new Map(values)));
  });
}

/** A step that depends on nothing but the instance, its provider and `inputs`, and so can be played back after an edit. */
export function step<Result>(
  subject: Subject,
  name: string,
  inputs: readonly unknown[],
  compute: () => Result,
): Result {
  const { walk, node, model, address } = subject;
  if (!walk.replay.memo || model.inferred) return compute();
  const { config } = walk.providers.get(node.provider!)!;
  return walk.replay.step(address, name, [node.source, config, model.block, ...inputs], compute);
}

/** False if the provider's checks refuse the configuration. */
export function validates(subject: Subject, config: Value): boolean {
  const { provider, node } = subject;
  const check = (): readonly Problem[] => provider.validate(node.resource.mode, callFor(subject, config));
  return accepts(subject, step(subject, "validate", [config], check), config);
}

/** The resource's arguments and blocks. Undefined after an error. */
export function evaluateConfig(subject: Subject): Value | undefined {
  const { walk, node, model, frame } = subject;
  const config = frame.evaluateBody(node.resource.body, model.block, model.soften);
  if (config) payForInstance(config, model.block, walk.work.budget, !walk.validating);
  if (!config || node.resource.mode === "ephemeral" || !holdsMark(config, "ephemeral")) return config;
  const title = walk.project.release.does("ownEphemeralErrors")
    ? "Ephemeral value used in non-ephemeral context"
    : "Invalid use of ephemeral value";
  const misplaced: Diagnostic[] = [];
  visitDeep(config, (part, path) => {
    if (isWriteOnly(model, path)) return false;
    if (!hasMark(part, "ephemeral")) return true;
    const detail =
      "This argument is saved in the state, so it cannot take an ephemeral value. Only write-only arguments can.";
    misplaced.push({
      ...error(title, detail, placeOf(node.resource.body, toArgument(model.block, path))),
      address: subject.address,
    });
    return false;
  });
  return walk.report(misplaced) ? config : undefined;
}

/** The start of a path, up to the argument that it leads into. */
function toArgument(schema: Block, path: Path): Path {
  const end = path.findIndex((_, index) => "type" in (memberAt(schema, path.slice(0, index + 1)) ?? {}));
  return end < 0 ? path : path.slice(0, end + 1);
}

/** Without a schema, the providers' habit of ending such names in `_wo` is all there is to go by. */
export function isWriteOnly({ block, inferred }: Model, path: Path): boolean {
  const member = memberAt(block, path);
  return inferred
    ? String(path.at(-1)).endsWith("_wo")
    : member !== undefined && "writeOnly" in member && Boolean(member.writeOnly);
}

export function callFor({ node, address, frame }: Subject, config: Value): Call {
  return { type: node.resource.type, address, config: unmarkedDeep(config), work: frame.work };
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
