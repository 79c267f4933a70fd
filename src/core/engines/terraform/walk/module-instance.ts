import { formatKey, type InstanceKey, type ModuleStep } from "../../../state/index.ts";
import type { Value } from "../../../values/index.ts";
import type { ModuleNode } from "../graph/node.ts";

/** One round of `count` or `for_each`, or the only instance of something without either. */
export interface Repetition {
  readonly key?: InstanceKey;
  /** `count.index`. */
  readonly index?: Value;
  /** The stand-ins that `count` rests on. Without them, this round might not be there. */
  readonly restsOn?: readonly string[];
  readonly eachKey?: Value;
  readonly eachValue?: Value;
}

/** A module with its values, as one walk finds them. */
export class ModuleInstance {
  readonly node: ModuleNode;
  readonly parent: ModuleInstance | undefined;
  /** Which instance of its call it is. */
  readonly repetition: Repetition;
  readonly steps: readonly ModuleStep[];
  /** `module.a["x"].`, or nothing for the root. */
  readonly prefix: string;
  /** What references read, by their address. All instances of a resource are one value, which is built once. */
  readonly values = new Map<string, Value>();
  readonly outputs = new Map<string, Value>();
  /** The instances of each resource and module call that has been expanded, by its address. */
  expansions: Map<string, readonly Repetition[]> | undefined = undefined;
  /** The instances of each call whose module is supplied, by its address. */
  children: Map<string, Map<InstanceKey, ModuleInstance>> | undefined = undefined;

  constructor(node: ModuleNode, parent?: ModuleInstance, repetition: Repetition = {}) {
    this.node = node;
    this.parent = parent;
    this.repetition = repetition;
    const name = node.caller?.call.name ?? "";
    this.steps = parent ? parent.steps.concat({ name, key: repetition.key }) : [];
    this.prefix = parent ? `${parent.prefix}module.${name}${formatKey(repetition.key)}.` : "";
  }

  /** The instance that these steps lead to from here, if there is one. */
  descendant(steps: readonly ModuleStep[]): ModuleInstance | undefined {
    return steps.reduce<ModuleInstance | undefined>(
      (module, { name, key }) => module?.children?.get(`module.${name}`)?.get(key),
      this,
    );
  }
}
