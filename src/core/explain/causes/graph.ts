import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { declaredAddress } from "../../state/index.ts";
import { isSensitive, isWhollyKnown, keyedPartsOf, partAt, type Value } from "../../values/index.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { causesIn, rootOf } from "../read/causes.ts";
import { isEdit } from "../read/compare.ts";
import { decisiveDifferences } from "./decisive.ts";
import { isTag } from "./differences.ts";
import { inflowsOf, UNKNOWN_FLOW, type Inflow, type Inflows } from "./inflow.ts";
import { link, type DifferenceNode, type Node } from "./node.ts";
import { Owners, tokensOf } from "./owners.ts";
import { MOST_UPSTREAM, PendingChanges, type Upstream } from "./pending-changes.ts";
import { BOOKKEEPING, looksGenerated, swapOf } from "./spelling.ts";

/** The changes of a plan, each linked to those that it follows from. */
export class ChangeGraph {
  /** Those that the plan prints, in its order. */
  readonly changes: readonly ResourceChange[];
  readonly pending: PendingChanges;
  /** Values that go away. */
  readonly oldOwners = new Owners();
  private readonly newOwners = new Owners();
  private readonly inflows: Inflows;
  private readonly nodes = new Map<ResourceChange, Node>();
  private readonly differences = new Map<ResourceChange, DifferenceNode[]>();
  /** The words that are swapped in each resource, for telling an edit again in a resource that reads it. */
  private readonly swaps = new Set<string>();
  private readonly editsNothing: boolean;

  constructor(inquiry: Inquiry) {
    this.inflows = inflowsOf(inquiry);
    this.pending = new PendingChanges(inquiry);
    this.changes = this.pending.changes;
    this.editsNothing = !this.changes.some(isEdit);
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
      for (const node of this.differencesIn(change)) this.swaps.add(swapKey(declaredAddress(change.instance), node));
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
    const [change] = this.pending.at(address);
    return change && this.node(change);
  }

  differencesIn(change: ResourceChange): readonly DifferenceNode[] {
    return this.differences.get(change) ?? [];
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
      const same = this.swaps.has(swapKey(address, node));
      const edited = this.pending.candidates(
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
      return this.pending
        .candidates(change, target, inflow, "unknown", (other) => makesUnknown(other, attribute))
        .map((other) => ({ change: other, reads: attribute, way }));
    });
    if (referred.length > 0) return referred;

    const configured = change.config && partAt(change.config, name);
    if (configured) {
      return causesIn(configured)
        .map(rootOf)
        .flatMap(({ address = "", path }) =>
          this.pending.at(address).map((other) => ({ change: other, reads: path?.[0]?.toString() })),
        );
    }
    if (!inflow.isPartial) return [];
    const owners = this.oldOwners
      .of(tokens, change)
      .filter((owner) => owner.change.action === "delete" || makesUnknown(owner.change, owner.attribute));
    if (owners.length > 0) return owners.map((owner) => ({ change: owner.change, reads: owner.attribute }));
    if (looksGenerated({ path: [name], before }) || (inflow === UNKNOWN_FLOW && BOOKKEEPING.test(name))) return [];
    return this.pending.likeliest(change, (other) => makesUnknown(other, undefined), "unknown");
  }

  /** A read that a depends_on puts off stays a loose end, unless all that can wait for it is new anyway. */
  private linkRead(read: ResourceChange): void {
    const node = this.node(read);
    const block = this.inflows.block(read);
    const held = this.pending.dependsOn(read);
    if (held && read.reason !== "read_because_config_unknown") {
      if (this.editsNothing)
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
        target.way ? [] : this.pending.candidates(read, target, inflow, "pending", isPending),
      );
      this.linkTo(
        node,
        name,
        pending.map((change) => ({ change })),
      );
    }
    const mayBeUnknown = read.reason !== "read_because_dependency_pending" || this.editsNothing;
    if (node.from.length === 0 && mayBeUnknown && this.inflows.isPartial(read))
      this.linkTo(
        node,
        "",
        this.pending.likeliest(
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
