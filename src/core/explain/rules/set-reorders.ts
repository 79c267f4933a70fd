import { orderMatters } from "../../providers/index.ts";
import { isNestedBlock } from "../../schema/index.ts";
import { isSequence, visitDeep, type Value } from "../../values/index.ts";
import type { Suspect } from "../finding.ts";
import { citeShapes, cloudOf, otherShape, providerFixes } from "../read/eras.ts";
import type { Argument } from "../read/flow.ts";
import { identitiesIn, identityOf } from "../read/identity.ts";
import { inSameOrder, makerOf, membersOf, restsOnStandIn, setTrails, type Built, type SetTrail } from "../read/sets.ts";
import { within } from "../read/source.ts";
import { argumentAt, perTrace, type Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { blocksOf } from "../stories/dynamic.ts";
import { SetSteps } from "../stories/set.ts";
import { nameOf } from "../stories/untold.ts";
import { dropCall, retype } from "./edits.ts";

/** Written order is lost in a set, and something says that it matters. */
export const rule: Rule = {
  kind: "set-reorders",
  rank: 120,
  detect: ({ trace }) => (trace ? setReorders(trace) : []),
};

function setReorders(trace: Trace): Suspect[] {
  return [...setTrails(trace).flatMap((trail) => inSetArgument(trace, trail)), ...inLists(trace)];
}

/** A set that used to be a list is no evidence: the provider changed it because the order means nothing. */
function inSetArgument(trace: Trace, trail: SetTrail): Suspect | [] {
  const { argument, written } = trail;
  const name = written.length > 1 ? trace.typeName(argument.address) : undefined;
  if (!name) return [];
  const entry = orderMatters(name.provider, trace.history.providers.get(name.provider), name.type, argument.path);
  const asList = otherShape(trace, argument, "list");
  const later = asList?.later ? asList : undefined;
  if (!entry && !later && !reportMindsOrder(trace, argument)) return [];
  if (restsOnStandIn(written) || written.every(({ kind }) => kind === "unknown")) return [];
  const members = membersOf(trail);
  const printsInOrder = inSameOrder(members.written, members.printed);
  if (printsInOrder && inSameOrder(members.written, members.sent ?? [])) return [];
  const tell: Suspect["tell"] = () => {
    const shape = later ? citeShapes(later, "set") : `${nameOf(argument)} is a set, which has no order.`;
    const fixedIn = entry?.fixedIn ?? later?.release;
    return {
      title: `The order of ${nameOf(argument)} is lost`,
      summary: entry ? `${shape} ${entry.why}` : shape,
      layer: "provider",
      shows: printsInOrder && !trace.terraform011 ? "apply" : "plan",
      fixes: fixedIn ? providerFixes(trace, name.provider, fixedIn) : [],
      ...new SetSteps(trace, trail).all(),
    };
  };
  return { argument, tell };
}

const ORDER_WORDS =
  /\b(re-?)?(order(s|ed|ing)?|sort(s|ed|ing)?)\b(?! to\b)|\b(alphabetical|revers|shuffl)|\bcomes? first\b/i;

/** The sentences of a report that speak of order. One in a code block does not count. */
const remarksOnOrder = perTrace(({ history }) =>
  (history.reported ?? "")
    .replaceAll(/```[^]*?```/g, "")
    .split(/\n|[.!?] /)
    .filter((sentence) => ORDER_WORDS.test(sentence))
    .map((sentence) => sentence.toLowerCase().replaceAll(/[\s_]+/g, "")),
);

/** Spaces, underscores and case aside, so that "DNS servers" and `dnsServers` name `dns_servers`. */
function reportMindsOrder(trace: Trace, argument: Argument): boolean {
  const name = nameOf(argument).replaceAll("_", "").replace(/s$/, "");
  return remarksOnOrder(trace).some((sentence) => sentence.includes(name));
}

/** A set that is given an order again, which is its sorted one. */
interface Ordering {
  readonly set: Value;
  readonly argument: Argument;
  readonly how: string;
}

function inLists(trace: Trace): Suspect[] {
  // Many instances may take a little from one large set.
  const makers = new Map<Value, Built | undefined>();
  return [...orderedBlocks(trace), ...orderedArguments(trace)].flatMap(({ set, argument, how }): Suspect | [] => {
    if (!makers.has(set)) makers.set(set, surprisingMaker(trace, set));
    const built = makers.get(set);
    return built ? { argument, tell: () => tellList(trace, built, argument, how) } : [];
  });
}

/** Where a set was made, if that changed an order which the user chose. */
function surprisingMaker(trace: Trace, set: Value): Built | undefined {
  const built = set.kind === "set" ? makerOf(trace, set) : undefined;
  const surprises =
    built && isShuffled(built) && !isModuleDefault(trace, built) && !restsOnStandIn(built.event.written);
  return surprises ? built : undefined;
}

function isShuffled({ event }: Built): boolean {
  return [...new Set(event.places)].some((place, index) => place !== index);
}

/** Nobody who calls a module chose the order of its defaults, or of what it writes for a module that it calls. */
function isModuleDefault(trace: Trace, { event }: Built): boolean {
  const { instance = "", range } = event.written[0]?.origin ?? {};
  const variable = trace.source.variable(instance);
  const depth = trace.place(instance).modules.length;
  return !!variable && (depth > 1 || (depth === 1 && within(range, variable.blockRange)));
}

function isManaged(trace: Trace, address: string): boolean {
  return trace.place(address).resource?.mode === "managed";
}

function orderedBlocks(trace: Trace): Ordering[] {
  return trace.events("dynamic-expanded").flatMap((expansion) => {
    const argument = blocksOf(expansion);
    const set = expansion.event.forEach;
    const member = set.kind === "set" && isManaged(trace, argument.address) ? trace.member(argument) : undefined;
    const ordered = member && isNestedBlock(member) && member.nesting === "list";
    return ordered ? { set, argument, how: "The dynamic block makes its blocks in that order" } : [];
  });
}

/** A set that a function or an expression made a list of. */
interface Listed {
  readonly set: Value;
  readonly by: string;
  /** Of all the set's parts, gathered when they are first needed. */
  origins?: ReadonlySet<string | undefined>;
}

/** Lists that are made from a set and arrive in an argument, as told by their elements' origins. */
function orderedArguments(trace: Trace): Ordering[] {
  const listed = new Map<string, Listed>();
  for (const { event } of trace.events("set-ordered")) {
    const first = isSequence(event.result) && event.by !== "sort" ? event.result.items[0] : undefined;
    const origin = first && identityOf(first);
    if (origin) listed.set(origin, { set: event.set, by: event.by });
  }
  const found: Ordering[] = [];
  const look = (argument: Argument, written: Value, converted: Value): void => {
    if (written.kind === "set" && converted.kind === "list") {
      found.push({ set: written, argument, how: "The set is converted to a list in that order" });
    } else if (listed.size > 0) {
      const source = listedIn(converted, listed);
      if (!source) return;
      const by = source.by === "for" || source.by === "splat" ? `The ${source.by} expression` : `${source.by}()`;
      found.push({ set: source.set, argument, how: `${by} makes a list in that order` });
    }
  };
  for (const { event, site } of trace.events("argument-set")) {
    const { written, converted } = event;
    if (converted && !("value" in converted) && isManaged(trace, site.address))
      look(argumentAt(site), written, converted);
  }
  // With no resource at all, the outputs are what the configuration is for.
  const { resources, outputs } = trace.history.plan;
  for (const { name, after, range } of resources.length === 0 ? outputs : [])
    look({ address: `output.${name}`, path: [], range }, after, after);
  return found;
}

/** The set whose sorted order a list within this value has. The same elements may also arrive by another way. */
function listedIn(value: Value, listed: ReadonlyMap<string, Listed>): Listed | undefined {
  let found: Listed | undefined;
  visitDeep(value, (part) => {
    if (found || part.kind === "set") return false;
    if (!isSequence(part) || part.items.length < 2) return true;
    const position = part.items.findIndex((item) => listed.has(identityOf(item) ?? ""));
    const source = position === -1 ? undefined : listed.get(identityOf(part.items[position]!)!);
    const second = source?.set.kind === "set" ? source.set.items[1] : undefined;
    const next = part.items[position + 1];
    if (!source || !second || !next) return true;
    const follower = identityOf(next);
    if (follower === identityOf(second) || !(source.origins ??= identitiesIn(source.set)).has(follower)) found = source;
    return true;
  });
  return found;
}

function tellList(trace: Trace, built: Built, argument: Argument, how: string): ReturnType<Suspect["tell"]> {
  const steps = new SetSteps(trace, { argument, built, written: built.event.written, upstream: true }).untilPrinted();
  const { board, members } = steps;
  const name = nameOf(argument);
  const [wrote, gets] = [board.text(members.written[0]!.value), board.text(members.printed[0]!.value)];
  const receiver = trace.place(argument.address).resource ? cloudOf(trace, argument.address) : "the output";
  const instead = wrote === gets ? "them in an order that you did not write" : `${gets} first, not ${wrote}`;
  board.column(
    "listed",
    `${name}, a list`,
    steps.items("listed", members.printed, (_, position) => ({ note: `index ${position}` })),
  );
  board.step(
    "listed",
    "Becomes a list",
    `${how}. ${name} keeps whatever order it is given, so ${receiver} gets ${instead}.`,
    argument.range,
  );
  const { outcome, site } = built;
  return {
    title: `The order of ${name} is lost`,
    summary: `${name} is ordered, but its elements pass through a set${outcome?.kind === "called" ? ` in ${outcome.name}()` : `, ${site.address}`}, which sorts them.`,
    layer: "configuration",
    shows: "plan",
    fixes:
      outcome?.kind === "called" ? dropCall(trace, outcome.range) : retype(trace, site.address, /\bset\(/, "list("),
    ...board.done(),
  };
}
