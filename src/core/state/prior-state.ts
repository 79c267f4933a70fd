import { groupBy } from "../base/index.ts";
import { declaredAddress, formatAddress } from "./address.ts";
import type { State, StoredObject } from "./state.ts";

/** A state, indexed by address. */
export class PriorState {
  readonly state: State;
  /** By the address of their resource as it is declared, without keys. */
  readonly byResource: ReadonlyMap<string, readonly StoredObject[]>;
  private readonly current: ReadonlyMap<string, StoredObject>;

  constructor(state: State) {
    this.state = state;
    this.byResource = groupBy(state.objects, ({ instance }) => declaredAddress(instance));
    this.current = new Map(
      state.objects.filter(({ deposed }) => !deposed).map((stored) => [formatAddress(stored.instance), stored]),
    );
  }

  get isEmpty(): boolean {
    return this.state.objects.length + this.state.outputs.size === 0;
  }

  /** The object at an instance's address, not counting deposed ones. */
  at(address: string): StoredObject | undefined {
    return this.current.get(address);
  }
}
