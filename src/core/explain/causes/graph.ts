import { append, groupBy } from "../../base/index.ts";
import { isPending, isReplacement, type ResourceChange } from "../../plans/index.ts";
import { declaredAddress, formatModule } from "../../state/index.ts";
import { isSensitive, isWhollyKnown, keyedPartsOf, partAt, type Value } from "../../values/index.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { causesIn, rootOf } from "../read/causes.ts";
import { isEdit } from "../read/compare.ts";
import { decisiveDifferences } from "./decisive.ts";
import { isTag } from "./differences.ts";
import { inflowsOf, UNKNOWN_FLOW, type Inflow, type Inflows, type Target } from "./inflow.ts";
import { link, type DifferenceNode, type Link, type Node } from "./node.ts";
import { Owners, tokensOf } from "./owners.ts";
import { BOOKKEEPING, looksGenerated, swapOf } from "./spelling.ts";

/** A change that something follows from, and how that is known. */
type Upstream = Pick<Link, "reads" | "way" | "isGuess"> & { readonly change: ResourceChange };

/** One link for each would make the work quadratic, and a few lead to the same causes. */
const MOST_UPSTREAM = 8;

/** The changes of a plan, each linked to those that it follows from. */
export class ChangeGraph {
  /** Those that the plan prints, in its order. */
  readonly changes: readonly ResourceChange[];
  /** Values that go away. */
  readonly oldOwners = new Owners();
  private readonly newOwners = new Owners();
  private readonly inquiry: Inquiry;
  private readonly inflows: Inflows;
  private readonly nodes = new Map<ResourceChange, Node>();
  private readonly differences = new Map<ResourceChange, DifferenceNode[]>();
  private readonly byAddress: ReadonlyMap<string, ResourceChange[]>;
  private readonly byBlock: ReadonlyMap<string, ResourceChange[]>;
  private readonly bySwap = new Map<string, ResourceChange>();
  private readonly indexes = new Map<string, Map<string, ResourceChange[]>>();

  constructor(inquiry: Inquiry) {
    this.inquiry = inquiry;
    this.inflows = inflowsOf(inquiry);
    this.changes = inquiry.plan.resources.filter(isPending);
    this.byAddress = groupBy(this.changes, ({ address }) => address);
    this.byBlock = groupBy(this.changes, ({ instance }) => declaredAddress(instance));
    const vanished = new Map(inquiry.plan.drift?.map(({ address, before }) => [address, before]));
    for (const change of this.changes) {
      this.nodes.set(change, { change, from: [], to: [] });
      this.differences.set(change, decisiveDifferences(change, this.inflows));
      this.oldOwners.add(
        change,
        (change.action === "create" && vanished.get(change.address)) || change.before,
        change.after,
      );
      this.newOwners.add(change, change.after, change.before);
      for (const node of this.differencesIn(change))
        this.bySwap.set(swapKey(declaredAddress(change.instance), node), change);
    }
    const found = new Map(this.changes.map((change) => [change, this.upstreamOfDifferences(change)]));
    for (const [change, kept] of found) this.differences.set(change, [...kept.keys()]);
    for (const [change, kept] of found) {
      for (const [node, upstream] of kept) {
        link({ from: node, to: this.node(change), attribute: String(node.difference.path[0]) });
        this.linkTo(node, String(node.difference.path[0]), upstream);
      }
      if (change.action === "read") this.linkRead(change);
    }
  }

  node(change: ResourceChange): Node {
    return this.nodes.get(change)!;
  }

  at(address: string): Node | undefined {
    const [change] = this.byAddress.get(address) ?? [];
    return change && this.node(change);
  }

  differencesIn(change: ResourceChange): readonly DifferenceNode[] {
    return this.differences.get(change) ?? [];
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

  private linkTo(to: Node, attribute: string, upstream: readonly Upstream[]): void {
    const distinct = new Map(upstream.toReversed().map((each) => [each.change, each]));
    distinct.delete(to.change);
    for (const { change, ...how } of [...distinct.values()].reverse().slice(0, MOST_UPSTREAM)) {
      // An update can have several causes, and passes on only those that bear on the attribute that is read.
      const all = change.action === "update" ? this.differencesIn(change) : [];
      const read = all.filter(({ difference }) => difference.path[0] === how.reads);
      const real = all.filter(({ difference }) => !isTag(difference));
      const nodes = [read, real].find(({ length }) => length > 0) ?? [this.node(change)];
      for (const from of nodes.slice(0, MOST_UPSTREAM)) link({ from, to, attribute, ...how });
    }
  }

  /** Where nothing says what is configured, an unknown that leads nowhere is taken for the provider's own. */
  private upstreamOfDifferences(change: ResourceChange): Map<DifferenceNode, Upstream[]> {
    const all = this.differencesIn(change).map((node) => [node, this.upstreamOf(node)] as const);
    const isUnknown = ({ difference }: DifferenceNode): boolean => difference.after?.kind === "unknown";
    const isDoubtful = (node: DifferenceNode): boolean =>
      isUnknown(node) &&
      !node.forces &&
      !(isTag(node.difference) && looksGenerated(node.difference)) &&
      (node.inflow === UNKNOWN_FLOW || (node.difference.path.length > 1 && !node.inflow?.impure));
    const firm = all.filter(([node, upstream]) => !isDoubtful(node) || upstream.some(({ isGuess }) => !isGuess));
    const isExplained = firm.some(([{ difference }]) => !isTag(difference));
    const guessed = all.filter(
      ([node, upstream]) =>
        isDoubtful(node) &&
        upstream.some(({ isGuess, change }) => isGuess && (change.action === "read" || !isExplained)),
    );
    const rest = all.filter(([{ difference }]) => !BOOKKEEPING.test(String(difference.path[0])));
    return new Map([[...firm, ...guessed], rest.slice(0, 1), all.slice(0, 1)].find(({ length }) => length > 0));
  }

  private upstreamOf(node: DifferenceNode): Upstream[] {
    const { change, difference, inflow } = node;
    const { before, after, path, only } = difference;
    if (!inflow || only) return [];
    if (after && !isWhollyKnown(after)) return this.upstreamOfUnknown(change, String(path[0]), inflow, before);
    const [olds, news] = [tokensOf(before), tokensOf(after)];
    const [lost, gained] = [without(olds, news), without(news, olds)];
    const matched = inflow.targets.flatMap((target): Upstream[] => {
      const { address, attribute, way } = target;
      const owners = [...this.oldOwners.within(address, lost), ...this.newOwners.within(address, gained)].filter(
        (owner) => (attribute ?? owner.attribute) === owner.attribute,
      );
      if (owners.length > 0) return owners.map((owner) => ({ change: owner.change, reads: owner.attribute, way }));
      if (attribute === undefined || attribute === "id") return [];
      const same = this.bySwap.get(swapKey(address, node));
      const edited = this.candidates(
        change,
        target,
        inflow,
        "edited",
        (other) => isEdit(other) && this.differencesIn(other).some((each) => each.difference.path[0] === attribute),
      );
      return same || (inflow.targets.length === 1 && inflow.sources.length === 1)
        ? edited.map((other) => ({ change: other, reads: attribute, way }))
        : [];
    });
    if (matched.length > 0 || !inflow.isPartial) return matched;
    const gone = this.oldOwners
      .of(lost, change)
      .filter((owner) => owner.change.action === "delete" || isReplacement(owner.change.action));
    const come = this.newOwners.of(gained, change).filter((owner) => owner.change.action === "create");
    return [...gone, ...come].map((owner) => ({ change: owner.change, reads: owner.attribute }));
  }

  private upstreamOfUnknown(
    change: ResourceChange,
    name: string,
    inflow: Inflow,
    before: Value | undefined,
  ): Upstream[] {
    const tokens = tokensOf(before);
    const referred = inflow.targets.flatMap((target): Upstream[] => {
      const { address, attribute, way } = target;
      const owners = this.oldOwners
        .within(address, tokens)
        .filter(
          (owner) => (attribute ?? owner.attribute) === owner.attribute && makesUnknown(owner.change, owner.attribute),
        );
      if (owners.length > 0) return owners.map((owner) => ({ change: owner.change, reads: owner.attribute, way }));
      return this.candidates(change, target, inflow, "unknown", (other) => makesUnknown(other, attribute)).map(
        (other) => ({ change: other, reads: attribute, way }),
      );
    });
    if (referred.length > 0) return referred;

    const configured = change.config && partAt(change.config, name);
    if (configured) {
      return causesIn(configured)
        .map(rootOf)
        .flatMap(({ address = "", path }) =>
          (this.byAddress.get(address) ?? []).map((other) => ({ change: other, reads: path?.[0]?.toString() })),
        );
    }
    if (!inflow.isPartial) return [];
    const owners = this.oldOwners
      .of(tokens, change)
      .filter((owner) => owner.change.action === "delete" || makesUnknown(owner.change, owner.attribute));
    if (owners.length > 0) return owners.map((owner) => ({ change: owner.change, reads: owner.attribute }));
    if (looksGenerated({ path: [name], before }) || (inflow === UNKNOWN_FLOW && BOOKKEEPING.test(name))) return [];
    return this.likeliest(change, (other) => makesUnknown(other, undefined), "unknown");
  }

  /** The instances of a target that pass the test, and that the asker can mean. */
  private candidates(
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
  private likeliest(asker: ResourceChange, test: (change: ResourceChange) => boolean, testName: string): Upstream[] {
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

  /** A read that a depends_on puts off stays a loose end, unless all that can wait for it is new anyway. */
  private linkRead(read: ResourceChange): void {
    const node = this.node(read);
    const block = this.inflows.block(read);
    const held = this.dependsOn(read);
    const isRoutine = (): boolean => !this.index("edits", (change) => (isEdit(change) ? [""] : [])).has("");
    if (held && read.reason !== "read_because_config_unknown") {
      if (isRoutine())
        this.linkTo(
          node,
          "depends_on",
          held.waitsFor.map((change) => ({ change })),
        );
      return;
    }
    const isPending = (change: ResourceChange): boolean =>
      change.instance.mode === "managed" && change.action !== "no-op";
    for (const [name, value] of keyedPartsOf(read.after)) {
      const inflow = this.inflows.ofArgument(read, String(name));
      if (inflow && !isWhollyKnown(value))
        this.linkTo(node, String(name), this.upstreamOfUnknown(read, String(name), inflow, undefined));
    }
    // Terraform takes a data source's own references to resources as a depends_on.
    for (const name of node.from.length === 0 ? (block?.arguments.keys() ?? []) : []) {
      const inflow = this.inflows.ofArgument(read, name)!;
      const pending = inflow.targets.flatMap((target) =>
        target.way ? [] : this.candidates(read, target, inflow, "pending", isPending),
      );
      this.linkTo(
        node,
        name,
        pending.map((change) => ({ change })),
      );
    }
    const mayBeUnknown = read.reason !== "read_because_dependency_pending" || isRoutine();
    if (node.from.length === 0 && mayBeUnknown && this.inflows.isPartial(read))
      this.linkTo(
        node,
        "",
        this.likeliest(
          read,
          (change) =>
            isPending(change) &&
            change.action !== "update" &&
            !change.replacePaths.some(([name = ""]) => isUnknownAt(change, name)),
          "cause of a read",
        ),
      );
  }
}

export const graphOf: (inquiry: Inquiry) => ChangeGraph = perInquiry((inquiry) => new ChangeGraph(inquiry));

/** Whether an attribute of a change is unknown, or without one named, whether its id is. */
function makesUnknown(change: ResourceChange, attribute: string | undefined): boolean {
  const isNew = change.action === "create" || change.action === "read" || isReplacement(change.action);
  const value = attribute === undefined ? undefined : partAt(change.after, attribute);
  return value ? !isWhollyKnown(value) : isNew;
}

function isUnknownAt({ after }: ResourceChange, name: string | number): boolean {
  const value = partAt(after, name);
  return value !== undefined && !isSensitive(value) && !isWhollyKnown(value);
}

function swapKey(block: string, { difference }: DifferenceNode): string {
  return `${block} ${JSON.stringify(swapOf(difference))}`;
}

function without(tokens: readonly string[], others: readonly string[]): string[] {
  const excluded = new Set(others);
  return tokens.filter((token) => !excluded.has(token));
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
