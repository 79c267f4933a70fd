import { error, untraced, type Range } from "../../base/index.ts";
import { parseTarget, type Import } from "../../config/index.ts";
import { emptyValue, objectOf, restsOn } from "../../evaluate/index.ts";
import type { Expression } from "../../syntax/index.ts";
import {
  convert,
  countValue,
  isRecord,
  isSensitive,
  isSequence,
  isWhollyKnown,
  keyedPartsOf,
  numToDouble,
  STRING,
  stringValue,
  valueToJson,
  withMarks,
  type Value,
} from "../../values/index.ts";
import { formatAddress, type InstanceKey } from "../address.ts";
import { leadsOutOfSight } from "../graph/graph.ts";
import type { ImportNode } from "../graph/node.ts";
import { BUILT_IN_PROVIDER } from "../graph/providers.ts";
import { filledIn } from "../stand-in/fill.ts";
import { formatTarget } from "../state/moves.ts";
import { Frame } from "../walk/frame.ts";
import type { Repetition } from "../walk/module-instance.ts";
import type { Walk } from "../walk/walk.ts";
import { marked } from "./prior.ts";
import { absent } from "./propose.ts";
import { callFor, type Subject } from "./subject.ts";

export interface Importing {
  readonly id: string;
  readonly block: Import;
}

/** The instances that `import` blocks name, until their resources are planned. */
export class Imports {
  private readonly walk: Walk;
  private readonly waiting = new Map<string, Importing & { readonly node: ImportNode }>();

  constructor(walk: Walk) {
    this.walk = walk;
  }

  read(node: ImportNode): void {
    const { walk } = this;
    const { block, target } = node;
    const { release } = walk.project;
    if (!target)
      return leadsOutOfSight(walk.root.node, block.target.modules)
        ? undefined
        : this.refuseTarget(
            formatTarget(block.target),
            release.does("ownRefactoringErrors") ? block.range : block.to.range,
          );
    const outer = new Frame(walk, walk.root, `import.${target.in.prefix}${target.address}`);
    for (const repetition of block.forEach ? repetitionsOf(block.forEach, outer) : [{}]) {
      const frame = outer.with({ repetition });
      const to = parseTarget(block.to, (key) => keyOf(frame.evaluate(key)));
      if (!to?.resource) {
        if (!walk.validating)
          walk.report([
            error(
              "Invalid index expression",
              "A key in this address must be a known string or number.",
              block.to.range,
            ),
          ]);
        continue;
      }
      const { count, forEach } = target.resource;
      if (
        release.does("checksImportKeys") &&
        typeof to.resource.key !== (count ? "number" : forEach ? "string" : "undefined")
      ) {
        const takes = count ? "an index" : forEach ? "a key in quotes" : "no key";
        walk.report([
          error(
            "Invalid import 'to' expression",
            `An instance of ${target.address} is named with ${takes}.`,
            block.to.range,
          ),
        ]);
        continue;
      }
      const id = idOf(block, frame);
      const address = formatAddress({ module: to.modules, ...to.resource });
      if (this.waiting.has(address))
        walk.report([
          error(
            `Duplicate import configuration for "${address}"`,
            "An instance can be imported only once.",
            block.to.range,
          ),
        ]);
      else if (id !== undefined && !walk.validating) this.waiting.set(address, { id, block, node });
    }
  }

  take(address: string): Importing | undefined {
    const importing = this.waiting.get(address);
    this.waiting.delete(address);
    return importing;
  }

  /** Call it after the walk: what is still waiting names an instance that does not exist. */
  checkAllTaken(): void {
    for (const [address, { node }] of this.waiting)
      if (!this.walk.unfinished.has(node.target!)) this.refuseTarget(address);
  }

  /** The cloud cannot be asked, so the object is taken to be what creating it from this configuration would give. */
  objectFor(subject: Subject, config: Value, { id, block }: Importing): Value {
    const { node, model, provider, address } = subject;
    const withId = (entries: ReadonlyMap<string, Value>): Value =>
      objectOf(model.block, entries.has("id") ? new Map(entries).set("id", stringValue(id)) : entries);
    if (node.source === BUILT_IN_PROVIDER) return withId(emptyValue(model.block).entries);

    const call = {
      ...callFor(subject, filledIn(config, { id: address, name: node.resource.type })),
      work: untraced(subject.frame.work),
      prior: absent(subject),
    };
    const { planned } = provider.plan({ ...call, proposed: call.config });
    const { state } = provider.apply({ ...call, planned, serial: 0 });
    const guess = withId((isRecord(state) ? state : emptyValue(model.block)).entries);
    const text = `${address} is imported from the cloud, which whyplan cannot ask. It is taken to match its configuration.`;
    const object = this.walk.standIns.object({ id: `import.${address}`, text, range: block.range }, guess, config);
    return marked(this.walk, object, model);
  }

  private refuseTarget(address: string, range?: Range): void {
    this.walk.report([
      error(
        "Configuration for import target does not exist",
        `Nothing in the configuration has the address ${address}. Add its resource block, or correct the key.`,
        range,
      ),
    ]);
  }
}

function keyOf(value: Value | undefined): InstanceKey {
  return value?.kind === "string" ? value.value : value?.kind === "number" ? numToDouble(value.value) : undefined;
}

/** Unlike a resource's, an import's for_each also takes lists. */
function repetitionsOf(forEach: Expression, frame: Frame): Repetition[] {
  const value = frame.evaluate(forEach);
  if (!value || value.kind === "null" || (frame.walk.validating && !isWhollyKnown(value))) return [];
  if (!isWhollyKnown(value) || !(isSequence(value) || isRecord(value))) {
    frame.walk.report([
      {
        ...error(
          "Invalid for_each argument",
          "An import's for_each must be a collection that is wholly known while planning.",
          forEach.range,
        ),
        restsOn: restsOn(value),
      },
    ]);
    return [];
  }
  return Array.from(keyedPartsOf(value), ([step, element]) => ({
    eachKey: value.kind === "set" ? element : typeof step === "number" ? countValue(step) : stringValue(step),
    eachValue: withMarks(element, value.marks),
  }));
}

function idOf({ id, identity }: Import, frame: Frame): string | undefined {
  const expression = (id ?? identity)!;
  const value = frame.evaluate(expression);
  if (!value || (frame.walk.validating && !isWhollyKnown(value))) return undefined;
  if (!id && isWhollyKnown(value)) return valueToJson(value);
  const text = convert(value, STRING, frame.work);
  if (text.ok && text.value.kind === "string" && text.value.value !== "" && !isSensitive(value))
    return text.value.value;
  const detail = "It must be a string that is known while planning, and neither empty nor sensitive.";
  frame.walk.report([
    {
      ...error(`Invalid import ${id ? "id" : "identity"} argument`, detail, expression.range),
      restsOn: restsOn(value),
    },
  ]);
  return undefined;
}
