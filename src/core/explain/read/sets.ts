import { append, formatPath, type Range } from "../../base/index.ts";
import type { PlanEvent } from "../../engines/terraform/index.ts";
import type { HashedMember } from "../../providers/index.ts";
import { deepMarks, sameValue, standInsOf, type SequenceValue, type Value } from "../../values/index.ts";
import { fingerprint, matchUp } from "./compare.ts";
import type { Argument } from "./flow.ts";
import { identityOf } from "./identity.ts";
import { argumentAt, perTrace, type EventOf, type Trace, type TracedOf } from "./trace.ts";

/** The making of a set. `outcome` is the call or the argument that asked for it. */
export type Built = TracedOf<"set-built"> & { readonly outcome?: PlanEvent };

/** A set, from where it was written to where it is used. */
export interface SetTrail {
  /** Where it ends: a resource's argument, or else the place of `built`. */
  readonly argument: Argument;
  /** Absent if Terraform was handed a ready set, or, up to 0.11, has no sets of its own. */
  readonly built?: Built;
  readonly written: readonly Value[];
  readonly hashed?: EventOf<"set-hashed">;
  /** `built` happened in a variable, a local or a call on the way to the argument. */
  readonly upstream: boolean;
}

/** One written element, and what became of it. */
export interface Member {
  readonly id: string;
  readonly value: Value;
  /** The earlier member that equals it, and so takes its place in Terraform's set. */
  equal?: Member;
  hash?: HashedMember;
  /** The member with the same hash code, which takes its place in the provider's set. */
  collides?: Member;
}

export interface Members {
  readonly written: readonly Member[];
  /** Terraform's order; the written one where Terraform made no set. */
  readonly printed: readonly Member[];
  /** The provider's order, if it hashes the set. */
  readonly sent?: readonly Member[];
}

const builtSets = perTrace((trace): Built[] => trace.withOutcomes("set-built"));

const builtByElement = perTrace((trace) => {
  const index = new Map<string | undefined, Built[]>();
  for (const built of builtSets(trace)) {
    const first = built.event.set.items[0];
    if (first?.origin) append(index, identityOf(first), built);
  }
  return index;
});

/** Where this set lost its written order. Its elements keep their origins on the way, and so lead back to it. */
export function makerOf(trace: Trace, set: SequenceValue): Built | undefined {
  const first = set.items[0];
  return (first && builtByElement(trace).get(identityOf(first)))?.find(
    ({ event }) =>
      event.set.items === set.items ||
      (sameValue(event.set, set) &&
        event.set.items.every((item, index) => identityOf(item) === identityOf(set.items[index]!))),
  );
}

/** Every set that holds something, one for each place. */
export const setTrails = perTrace((trace): SetTrail[] => {
  const trails = new Map<string, SetTrail>();
  const nameOf = ({ address, path }: Argument): string => `${address} ${formatPath(path)}`;
  for (const built of builtSets(trace)) {
    const { event, site, outcome } = built;
    if (event.written.length === 0) continue;
    const upstream = outcome?.kind === "called";
    const argument = argumentAt(site, upstream ? [] : event.path);
    trails.set(nameOf(argument), { argument, built, written: event.written, upstream });
  }
  for (const { event, site } of trace.events("argument-set")) {
    if (event.written.kind !== "set" || event.converted?.kind !== "set" || event.written.items.length === 0) continue;
    if (!trace.place(site.address).resource) continue;
    const [argument, built] = [argumentAt(site), makerOf(trace, event.written)];
    trails.set(nameOf(argument), {
      argument,
      built,
      written: built?.event.written ?? event.written.items,
      upstream: true,
    });
  }
  for (const { event, site } of trace.events("set-hashed")) {
    if (event.members.length === 0) continue;
    const argument = { address: site.address, path: event.path };
    const trail = trails.get(nameOf(argument));
    const written = event.members.map(({ value }) => value);
    // Within a set of blocks the provider counts positions its own way, so a path may name another block's set.
    if (trail && (event.path.length === 1 || holdsAll(trail.written, written)))
      trails.set(nameOf(argument), { ...trail, hashed: event });
    else if (!trail && (trace.terraform011 || trace.pulumi))
      trails.set(nameOf(argument), writtenTrail(trace, argument, event));
  }
  return [...trails.values()];
});

function holdsAll(written: readonly Value[], hashed: readonly Value[]): boolean {
  const keys = new Set(written.map(fingerprint));
  return hashed.every((value) => value.kind === "object" || keys.has(fingerprint(value)));
}

const argumentsByName = perTrace(
  (trace) =>
    new Map(
      trace.events("argument-set").map((set) => [`${set.site.address} ${formatPath(set.site.attribute ?? [])}`, set]),
    ),
);

/** How an argument was evaluated. */
export function settingOf(trace: Trace, { address, path }: Argument): TracedOf<"argument-set"> | undefined {
  return argumentsByName(trace).get(`${address} ${formatPath(path)}`);
}

/** Where only the provider makes the set, the argument has the elements with their origins. */
function writtenTrail(trace: Trace, argument: Argument, hashed: EventOf<"set-hashed">): SetTrail {
  const setting = settingOf(trace, argument);
  const value = setting?.event.written;
  const written = value && "items" in value ? value.items : hashed.members.map((member) => member.value);
  return { argument: { ...argument, range: setting?.site.range }, written, hashed, upstream: false };
}

export function membersOf({ written: values, built, hashed }: SetTrail): Members {
  const written = values.map((value, index): Member => ({ id: `e${index}`, value }));
  let printed = written;
  if (built) {
    printed = [];
    for (const [index, place] of built.event.places.entries()) {
      if (printed[place]) written[index]!.equal = printed[place];
      else printed[place] = written[index]!;
    }
  }
  if (!hashed) return { written, printed };
  const matches = matchUp(
    printed.map(({ value }) => fingerprint(value)),
    hashed.members.map(({ value }) => fingerprint(value)),
  );
  // The provider adds defaults to a block before hashing it, and then only its position identifies it.
  const byPosition = matches.includes(undefined);
  const given = matches.map((match, index) => printed[byPosition ? index : match!]);
  if (given.includes(undefined)) return { written, printed };
  for (const [index, member] of given.entries()) member!.hash = hashed.members[index];
  const sent = hashed.order.map((index) => given[index]!);
  const kept = new Map(sent.map((member) => [member.hash!.code, member]));
  const isSent = new Set(sent);
  for (const member of printed) if (member.hash && !isSent.has(member)) member.collides = kept.get(member.hash.code);
  return { written, printed, sent };
}

/** Whether both hold their common members in one order. */
export function inSameOrder(a: readonly Member[], b: readonly Member[]): boolean {
  const [inA, inB] = [new Set(a), new Set(b)];
  const common = b.filter((member) => inA.has(member));
  return a.filter((member) => inB.has(member)).every((member, index) => member === common[index]);
}

/** A stand-in's elements are made up, and so are their order and their likeness. */
export function restsOnStandIn(values: readonly Value[]): boolean {
  return values.some((value) => value.origin?.source === "stand-in" || standInsOf(deepMarks(value)).length > 0);
}

export function rangesOf(values: readonly Value[]): (Range | undefined)[] {
  return values.slice(0, 20).map(({ origin }) => origin?.range);
}
