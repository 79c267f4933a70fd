import { formatPath, groupBy } from "../../base/index.ts";
import type { Cause } from "../cause.ts";
import { countsOf } from "../checked.ts";
import { basisOf, type Inquiry } from "../inquiry.ts";
import { losesData } from "../read/data-stores.ts";
import type { Root, Rule } from "../rule.ts";
import { chainOf } from "./chain.ts";
import { isTag } from "./differences.ts";
import { graphOf } from "./graph.ts";
import { spreadSteps } from "./link-steps.ts";
import type { Node } from "./node.ts";
import { reachOf, type Reach } from "./reach.ts";
import { harmOf, isDestructive, reachSentence } from "./wording.ts";

/** A cause, with what is needed to lead one of its changes back to it. */
export interface TracedCause {
  readonly cause: Cause;
  readonly isFinding: boolean;
  readonly reach: Reach;
  /** The summary without how far it reaches. */
  readonly ownSummary: string;
}

interface Claim {
  readonly end: Node;
  readonly rule: Rule;
  readonly keys: readonly string[];
}

/** Most harmful first. `rules` are in order of rank. */
export function findCauses(inquiry: Inquiry, rules: readonly Rule[]): TracedCause[] {
  const claimers = rules
    .filter(({ cause }) => cause)
    .toSorted((a, b) => Number(a.cause!.takesTheRest ?? 0) - Number(b.cause!.takesTheRest ?? 0));
  if (claimers.length === 0) return [];
  const graph = graphOf(inquiry);
  const nodes = graph.changes.flatMap((change) => [...graph.differencesIn(change), graph.node(change)]);
  const visits = new Map<Node, number>();
  const claim = (end: Node): Claim[] => {
    for (const rule of claimers) {
      const keys = rule.cause!.claim(end, inquiry);
      if (keys) return [{ end, rule, keys }];
    }
    return [];
  };
  const follow = (claims: readonly Claim[]): TracedCause =>
    tell(
      claims,
      reachOf(
        claims.map(({ end }) => end),
        visits,
      ),
      inquiry,
    );

  const traced = sharingKeys(nodes.filter(({ from }) => from.length === 0).flatMap(claim)).map(follow);
  // Links that rest on equal values can go round in a circle, which then has no loose end.
  for (const node of nodes) {
    const claims = visits.has(graph.node(node.change)) ? [] : claim(node);
    if (claims.length > 0) traced.push(follow(claims));
  }
  return withDistinctNames(traced.toSorted((a, b) => compareHarm(a.cause, b.cause)));
}

/** The groups that shared keys join, however indirectly. */
function sharingKeys(claims: readonly Claim[]): Claim[][] {
  const leaders = claims.map((_, index) => index);
  const leaderOf = (start: number): number => {
    let at = start;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]!]!;
    return at;
  };
  const holders = new Map<string, number>();
  for (const [index, { keys }] of claims.entries()) {
    for (const key of keys) {
      if (holders.has(key)) leaders[leaderOf(index)] = leaderOf(holders.get(key)!);
      else holders.set(key, index);
    }
  }
  return [...groupBy(claims.keys(), leaderOf).values()].map((group) => group.map((index) => claims[index]!));
}

function tell(claims: readonly Claim[], reach: Reach, inquiry: Inquiry): TracedCause {
  const { rule } = claims.reduce((first, claim) => (claim.rule.rank < first.rule.rank ? claim : first));
  const all = claims.map(({ end }) => end);
  const feeds = (end: Node): number => graphOf(inquiry).node(end.change).to.length;
  const weight = (end: Node): number => (end.difference && isTag(end.difference) ? 0 : harmOf(end.change));
  const ends = claims
    .flatMap((claim) => (claim.rule === rule ? claim.end : []))
    .toSorted((a, b) => weight(b) - weight(a) || feeds(b) - feeds(a));
  const changes = [...reach.changes.keys()];
  const others = claims.flatMap((claim) => (claim.rule === rule ? [] : claim.end));
  const {
    kind = rule.kind,
    argument,
    isFinding,
    leadingTo = () => [],
    ...told
  } = rule.cause!.tell({ ends: ends as unknown as Root["ends"], others, changes }, inquiry);
  const cause: Cause = {
    ...told,
    kind,
    address: argument.address,
    attribute: formatPath(argument.path),
    range: argument.range,
    basis: basisOf(inquiry),
    summary: `${told.summary} ${reachSentence(changes, changes.length > (rule.kind === "renamed" ? 2 : 1))}`.trim(),
    steps: [...told.steps, ...spreadSteps(reach, inquiry)],
    changes: [...new Set(changes.map(({ address }) => address))],
    counts: countsOf(changes),
    losesData: changes.filter(losesData).map(({ address }) => address),
    tagNoise: all.every(({ difference }) => difference && isTag(difference)) && !changes.some(isDestructive),
    chain: chainOf(all, reach, leadingTo, argument.range),
  };
  return { cause, isFinding, reach, ownSummary: told.summary };
}

function compareHarm(a: Cause, b: Cause): number {
  const measures = ({ losesData: lost, counts, tagNoise, changes }: Cause): number[] => [
    lost.length,
    counts.destroy + counts.replace,
    Number(!tagNoise),
    counts.update,
    changes.length,
  ];
  const [first, second] = [measures(a), measures(b)];
  return second.map((measure, index) => measure - first[index]!).find((lead) => lead !== 0) ?? 0;
}

/** A link names a story by its kind, address and attribute, and two causes can lie in one policy or list. */
function withDistinctNames(traced: readonly TracedCause[]): TracedCause[] {
  const seen = new Map<string, number>();
  return traced.map((each) => {
    const { kind, address, attribute } = each.cause;
    const name = `${kind} ${address} ${attribute}`;
    const count = seen.get(name) ?? 0;
    seen.set(name, count + 1);
    return count === 0 ? each : { ...each, cause: { ...each.cause, attribute: `${attribute}[${count}]` } };
  });
}
