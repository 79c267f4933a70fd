import type { Target } from "../../../config/index.ts";
import { formatAddress, formatKey, type InstanceAddress, type StoredObject } from "../../../state/index.ts";

/** Stored objects that are being moved, indexed by each step of their addresses. */
export class MovingObjects {
  readonly objects: StoredObject[];
  /** Made for the first search, since most plans have no `moved` block. */
  private byStep?: Map<string, Set<number>>;

  constructor(objects: readonly StoredObject[]) {
    this.objects = [...objects];
  }

  /** Those that have the target's rarest step. Unless the target is `single`, its last step takes any key. */
  near({ modules, resource }: Pick<Target, "modules" | "resource">, single: boolean): number[] {
    if (!this.byStep) {
      this.byStep = new Map();
      this.objects.forEach(({ instance }, index) => this.setsOf(instance).forEach((set) => set.add(index)));
    }
    const steps = resource ? [...modules, resource] : modules;
    const sets = steps.map(({ name, key }, index) =>
      this.at(single || index < steps.length - 1 ? `${name} ${formatKey(key)}` : name),
    );
    return [...sets.reduce((rarest, set) => (set.size < rarest.size ? set : rarest))];
  }

  move(index: number, to: InstanceAddress, reported: boolean): void {
    const object = this.objects[index]!;
    if (this.byStep) {
      for (const set of this.setsOf(object.instance)) set.delete(index);
      for (const set of this.setsOf(to)) set.add(index);
    }
    this.objects[index] = {
      ...object,
      instance: to,
      movedFrom: object.movedFrom ?? (reported ? formatAddress(object.instance) : undefined),
    };
  }

  private setsOf(address: InstanceAddress): Set<number>[] {
    return [...address.module, address].flatMap(({ name, key }) => [
      this.at(name),
      this.at(`${name} ${formatKey(key)}`),
    ]);
  }

  private at(step: string): Set<number> {
    const byStep = this.byStep!;
    if (!byStep.has(step)) byStep.set(step, new Set());
    return byStep.get(step)!;
  }
}
