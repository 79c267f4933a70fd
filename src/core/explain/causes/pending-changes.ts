import { append, groupBy } from "../../base/index.ts";
import { isPending, type ResourceChange } from "../../plans/index.ts";
import { declaredAddress, formatModule } from "../../state/index.ts";
import type { Inquiry } from "../inquiry.ts";
import { inflowsOf, UNKNOWN_FLOW, type Inflow, type Inflows, type Target } from "./inflow.ts";
import type { Link } from "./node.ts";

/** A change that something follows from, and how that is known. */
export type Upstream = Pick<Link, "reads" | "way" | "isGuess"> & { readonly change: ResourceChange };

/** One link for each would make the work quadratic, and a few lead to the same causes. */
export const MOST_UPSTREAM = 8;

/** Finds the changes that a reference can mean, in a time that does not grow with the plan. */
export class PendingChanges {
  /** Those that the plan prints, in its order. */
  readonly changes: readonly ResourceChange[];
  private readonly inquiry: Inquiry;
  private readonly inflows: Inflows;
  private readonly byAddress: ReadonlyMap<string, ResourceChange[]>;
  private readonly byBlock: ReadonlyMap<string, ResourceChange[]>;
  private readonly indexes = new Map<string, Map<string, ResourceChange[]>>();

  constructor(inquiry: Inquiry) {
    this.inquiry = inquiry;
    this.inflows = inflowsOf(inquiry);
    this.changes = inquiry.plan.resources.filter(isPending);
    this.byAddress = groupBy(this.changes, ({ address }) => address);
    this.byBlock = groupBy(this.changes, ({ instance }) => declaredAddress(instance));
  }

  /** There are several only where an instance has deposed objects. */
  at(address: string): readonly ResourceChange[] {
    return this.byAddress.get(address) ?? [];
  }

  /** The changes to the instances of a resource, which is named without keys. */
  instancesOf(block: string): readonly ResourceChange[] {
    return this.byBlock.get(block) ?? [];
  }

  /** The pending changes that a depends_on holds a data source back for, and where it is written. */
  dependsOn(read: ResourceChange): { waitsFor: ResourceChange[]; depth: number } | undefined {
    const { module } = read.instance;
    for (let depth = module.length; depth >= 0; depth--) {
      const { dependsOn } = (depth === module.length ? this.inflows.block(read) : this.inflows.call(read, depth)) ?? {};
      const prefix = module
        .slice(0, depth)
        .map(({ name }) => `module.${name}.`)
        .join("");
      const waitsFor = dependsOn?.mentions.flatMap(
        ({ subject }) =>
          this.index("managed under", (change) =>
            change.instance.mode === "managed" && change.action !== "no-op" ? enclosing(change) : [],
          ).get(prefix + subject) ?? [],
      );
      if (waitsFor?.length) return { waitsFor: waitsFor.slice(0, MOST_UPSTREAM), depth };
    }
    return undefined;
  }

  /** The instances of a target that pass the test, and that the asker can mean. */
  candidates(
    asker: ResourceChange,
    target: Target,
    { isKeyed }: Inflow,
    testName: string,
    test: (change: ResourceChange) => boolean,
  ): ResourceChange[] {
    const { address, key, attribute } = target;
    const instances = this.instancesOf(address);
    const theirs = instances[0]?.instance.module;
    if (!theirs) return [];
    const parting = theirs.findIndex(({ name }, depth) => asker.instance.module[depth]?.name !== name);
    const depth = parting === -1 ? theirs.length : parting;
    const scopeOf = ({ instance }: ResourceChange): string => formatModule(instance.module.slice(0, depth));
    const keyOf = ({ instance }: ResourceChange): unknown =>
      depth < instance.module.length ? instance.module[depth]!.key : instance.key;
    const index = this.index(
      `${testName} ${address} ${attribute} ${depth}`,
      (change) => (test(change) ? [scopeOf(change), `${scopeOf(change)} ${String(keyOf(change))}`] : []),
      instances,
    );
    const keyed = (wanted: unknown): ResourceChange[] | undefined => index.get(`${scopeOf(asker)} ${String(wanted)}`);
    if (key !== undefined && depth === theirs.length) return keyed(key) ?? [];
    return (isKeyed ? keyed(keyOf(asker)) : undefined) ?? index.get(scopeOf(asker)) ?? [];
  }

  /** For where no reference is shown: what the state records as dependencies, or else the nearest in the module tree. */
  likeliest(asker: ResourceChange, test: (change: ResourceChange) => boolean, testName: string): Upstream[] {
    const recorded = this.inquiry.references?.dependencies.get(asker.address) ?? [];
    const depended = recorded
      .slice(0, 50)
      .flatMap((address) => this.candidates(asker, { address }, { ...UNKNOWN_FLOW, isKeyed: true }, testName, test));
    const guesses = (changes: readonly ResourceChange[]): Upstream[] =>
      changes.map((change) => ({ change, isGuess: true }));
    if (depended.length > 0) return guesses(depended);
    // A replaced object would have been found by its old id, so only what is new or not read yet is left.
    const index = this.index(`near ${testName}`, (change) =>
      test(change) ? scopesOf(change).map((scope) => `${change.action} ${scope}`) : [],
    );
    const actions =
      asker.action === "read" ? ["create", "delete-then-create", "create-then-delete"] : ["read", "create"];
    for (const scope of scopesOf(asker)) {
      const near = actions.map((action) => index.get(`${action} ${scope}`)).find(Boolean);
      if (near) return guesses(near);
    }
    return [];
  }

  /** The first few changes under each of the keys that `keysOf` gives them. It is built once for each `name`. */
  private index(
    name: string,
    keysOf: (change: ResourceChange) => readonly string[],
    among = this.changes,
  ): Map<string, ResourceChange[]> {
    let index = this.indexes.get(name);
    if (!index) {
      this.indexes.set(name, (index = new Map()));
      for (const change of among)
        for (const key of keysOf(change)) if ((index.get(key)?.length ?? 0) < MOST_UPSTREAM) append(index, key, change);
    }
    return index;
  }
}

/** The module instances around a change, from its own to the root. */
function scopesOf({ instance: { module } }: ResourceChange): string[] {
  return Array.from({ length: module.length + 1 }, (_, outward) =>
    formatModule(module.slice(0, module.length - outward)),
  );
}

/** The resource and each module call around it, without keys, as a depends_on may name them. */
function enclosing({ instance }: ResourceChange): string[] {
  const calls = instance.module.map((_, depth) =>
    formatModule(instance.module.slice(0, depth + 1).map(({ name }) => ({ name }))),
  );
  return [...calls, declaredAddress(instance)];
}
