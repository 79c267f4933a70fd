import type { AppliedChange, Tolerated } from "../../../plans/index.ts";
import { impliedType } from "../../../schema/index.ts";
import { encodeValue, formatAddress, sensitivePaths, stepsTo, type StoredObject } from "../../../state/index.ts";
import type { Value } from "../../../values/index.ts";
import { isResource, upstreamOf, type ResourceNode } from "../graph/node.ts";
import type { ResourceInstance } from "../resource/instance.ts";

/** The state as apply changes it, and the record of what was done. */
export class WorkingState {
  readonly done: AppliedChange[] = [];
  private readonly checks: { readonly check: Tolerated["check"]; readonly find: () => readonly Tolerated[] }[] = [];
  private readonly stored = new Map<string, StoredObject>();
  private readonly dependencies = new Map<ResourceNode, string[]>();

  constructor(objects: readonly StoredObject[]) {
    for (const object of objects) this.stored.set(keyOf(formatAddress(object.instance), object.deposed), object);
  }

  get objects(): StoredObject[] {
    return [...this.stored.values()];
  }

  /** What a check would log is worked out only if somebody asks. */
  tolerate(check: Tolerated["check"], find: () => readonly Tolerated[]): void {
    this.checks.push({ check, find });
  }

  tolerated(only?: Tolerated["check"]): Tolerated[] {
    return this.checks.flatMap(({ check, find }) => (!only || check === only ? find() : []));
  }

  save(resourceInstance: ResourceInstance, value: Value, tainted?: boolean): void {
    const { node, model, instance, address } = resourceInstance;
    const sensitive = sensitivePaths(value);
    this.stored.set(address, {
      instance,
      provider: node.source,
      alias: node.provider?.block?.alias,
      providerKey: resourceInstance.providerKey,
      configuredIn: node.provider?.in.prefix,
      attributes: encodeValue(value, impliedType(model.block)),
      sensitive,
      sensitiveSteps: sensitive.map((path) => stepsTo(path, value)),
      schemaVersion: model.version ?? 0,
      tainted,
      dependencies: instance.mode === "managed" ? this.dependenciesOf(node) : [],
      createBeforeDestroy: instance.mode === "managed" && node.createBeforeDestroy,
    });
  }

  /** Sets the object at an address aside, so that its replacement can be saved there first. */
  depose(address: string, deposed: string): void {
    const current = this.stored.get(address);
    if (current) this.stored.set(keyOf(address, deposed), { ...current, deposed });
  }

  remove(address: string, deposed?: string): void {
    this.stored.delete(keyOf(address, deposed));
  }

  /** The nearest resources only: listing all of them, as Terraform does, would grow with the square of a chain. */
  private dependenciesOf(node: ResourceNode): string[] {
    if (!this.dependencies.has(node)) {
      const nearest = [...upstreamOf([node], isResource)].filter(isResource);
      this.dependencies.set(node, nearest.map((other) => other.in.prefix + other.address).sort());
    }
    return this.dependencies.get(node)!;
  }
}

function keyOf(address: string, deposed: string | undefined): string {
  return deposed ? `${address} ${deposed}` : address;
}
