import type { Range, Site } from "../../base/index.ts";
import type { PlanEvent } from "../../engines/terraform/index.ts";
import { traversalsIn } from "../../syntax/index.ts";
import { hasDynamicParts, partsOf, someDeep, type Value } from "../../values/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { listing, shortType } from "../draw/words.ts";
import type { Fix, Suspect } from "../finding.ts";
import type { Argument } from "../read/flow.ts";
import { identitiesIn, identityOf } from "../read/identity.ts";
import { restsOnStandIn } from "../read/sets.ts";
import { argumentAt, type Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { changeText, isChanged, leafItems, leavesOf, type Leaf } from "../stories/conversion.ts";
import { nameOf } from "../stories/untold.ts";
import { dropCall, fix, retype } from "./edits.ts";

/** Numbers or bools that were made strings together, and the event that says by what. */
interface Unification {
  readonly site: Site;
  readonly by: PlanEvent;
  readonly converted: Leaf[];
}

/** A place where a string is not as good as a number: nothing converts it back. */
interface Sink {
  readonly argument: () => Argument;
  readonly value: Value;
  readonly call?: Extract<PlanEvent, { kind: "called" }>;
}

const ENCODERS = new Set(["jsonencode", "yamlencode"]);

/** A conditional or a collection silently converted values. Most arguments convert them back, which is no finding. */
export const rule: Rule = {
  kind: "type-unified",
  rank: 130,
  detect: ({ trace }) => (trace ? typeUnified(trace) : []),
};

function typeUnified(trace: Trace): Suspect[] {
  const byOrigin = unifications(trace);
  if (byOrigin.size === 0) return [];
  const told = new Set<Unification>();
  const typed = typedOrigins(trace);
  return sinks(trace).flatMap((sink): Suspect | [] => {
    let found: Unification | undefined;
    let indirect: boolean | undefined;
    someDeep(sink.value, (part) => {
      const origin = part.kind === "string" && identityOf(part);
      if (!origin || !byOrigin.has(origin)) return false;
      if (!typed.has(origin) || !(indirect ??= mayReadResource(trace, sink))) found = byOrigin.get(origin);
      return found !== undefined;
    });
    const unification = found;
    if (!unification || told.has(unification)) return [];
    told.add(unification);
    const argument = sink.argument();
    return { argument, tell: () => tell(trace, unification, sink, argument) };
  });
}

/** Values that went into a typed argument. Read back from the resource, they have its type whatever happened before. */
function typedOrigins(trace: Trace): Set<string | undefined> {
  const origins = new Set<string | undefined>();
  for (const { event, site } of trace.events("argument-set")) {
    if (event.converted && trace.place(site.address).resource && !isUntyped(trace, site)) {
      identitiesIn(event.converted, origins);
    }
  }
  return origins;
}

function isUntyped(trace: Trace, site: Site): boolean {
  const member = trace.member(argumentAt(site));
  return !!member && "type" in member && hasDynamicParts(member.type);
}

/** Only an encoder that is given nothing but variables and locals is sure to have the value at first hand. */
function mayReadResource({ source }: Trace, { call }: Sink): boolean {
  const expression = source.expression(call?.range);
  return !expression || traversalsIn(expression).some(({ root }) => !["var", "local", "each"].includes(root));
}

function unifications(trace: Trace): Map<string, Unification> {
  const byEvent = new Map<PlanEvent, Unification>();
  const byOrigin = new Map<string, Unification>();
  for (const { event, site, outcome } of trace.withOutcomes("primitive-converted")) {
    const { from, to, unified } = event;
    const origin = unified && identityOf(to);
    if (!origin || !outcome || restsOnStandIn([from])) continue;
    if (!byEvent.has(outcome)) byEvent.set(outcome, { site, by: outcome, converted: [] });
    byEvent.get(outcome)!.converted.push({ name: "", from, to });
    byOrigin.set(origin, byEvent.get(outcome)!);
  }
  return byOrigin;
}

function sinks(trace: Trace): Sink[] {
  const encoded = trace
    .events("called")
    .flatMap(({ event, site }): Sink | [] =>
      ENCODERS.has(event.name) && event.args[0]
        ? { argument: () => trace.receiver(site, event.range), value: event.args[0], call: event }
        : [],
    );
  const untyped = trace.events("argument-set").flatMap(({ event, site }): Sink | [] => {
    const value = trace.place(site.address).resource && isUntyped(trace, site) ? event.converted : undefined;
    return value ? { argument: () => argumentAt(site), value } : [];
  });
  const outputs = trace.history.plan.outputs.map(({ name, after, range }) => ({
    argument: () => ({ address: `output.${name}`, path: [], range }),
    value: after,
  }));
  return [...encoded, ...untyped, ...outputs];
}

/** What unified the values, in words, with the whole value before and after if the event has them. */
function describe({ by, site }: Unification): { who: string; rule: string; range?: Range; from?: Value; to?: Value } {
  if (by.kind === "unified" && by.by === "conditional") {
    const from = by.operands[by.chosen ?? 0]?.value;
    return {
      who: "The conditional",
      rule: "Both results of a conditional must have one type",
      range: by.range,
      from,
      to: by.result,
    };
  }
  if (by.kind === "argument-set") {
    const rule = "In a collection of any, all elements must still have one type";
    return { who: `The type of ${site.address}`, rule, range: site.range, from: by.written, to: by.converted };
  }
  const name = by.kind === "called" ? by.name : by.kind === "unified" ? by.by : undefined;
  const whole =
    by.kind === "called" && by.args.length === 1 && by.result.kind !== "set" ? { from: by.args[0], to: by.result } : {};
  return {
    who: name ? `${name}()` : "The expression",
    rule: "All elements of a list, set or map must have one type",
    range: "range" in by ? by.range : site.range,
    ...whole,
  };
}

function tell(trace: Trace, unification: Unification, sink: Sink, argument: Argument): ReturnType<Suspect["tell"]> {
  const { by, converted, site } = unification;
  const { who, rule, range, from, to } = describe(unification);
  const board = new Storyboard(trace.isSecret(argument, sink.value, from, to) || trace.isSecret(argumentAt(site)));
  const whole = from && to ? leavesOf(from, to) : [];
  const leaves = whole.some(isChanged) ? whole : converted;
  const first = converted[0]!;
  const changes = listing(leaves.filter(isChanged), 3, (leaf) => changeText(board, leaf));

  board.column("written", "You wrote", leafItems(board, "written", leaves, "from"));
  const other = by.kind === "unified" && by.chosen !== undefined ? by.operands[1 - by.chosen] : undefined;
  const beside = other ? ` The conditional's other result is ${board.text(other.value)}.` : "";
  board.step(
    "written",
    "Written",
    `You wrote ${board.text(first.from)} as a ${first.from.kind}.${beside}`,
    first.from.origin?.range,
    other?.range,
  );

  const shared = to && [...partsOf(to)].length > 0 ? shortType(to.type) : "string";
  board.column("unified", `As ${shared}`, leafItems(board, "unified", leaves, "to"));
  board.step(
    "unified",
    "One type",
    `${rule}, and the only one that fits is ${shared}. So, without a warning, ${changes}.`,
    range,
  );

  const result = sink.call?.result ?? sink.value;
  const text = result.kind === "string" && sink.call ? board.derived(result.value) : board.text(result);
  const kept = sink.call ? `${sink.call.name}() writes what it is given` : `${nameOf(argument)} takes any type`;
  const ids = leaves.slice(0, 10).map((_, index) => `e${index}`);
  board.column("used", nameOf(argument), [{ id: "used", text, from: ids, state: "changed" }]);
  board.step(
    "used",
    sink.call ? "Encoded" : "Kept",
    `Nothing converts it back: ${kept}, so it holds ${board.text(first.to)} in quotes.`,
    sink.call?.range ?? argument.range,
  );
  return {
    title: `${board.text(first.from)} reaches ${nameOf(argument)} as a string`,
    summary: `${who} gives all its values one type, so ${changes}.`,
    layer: "configuration",
    shows: "plan",
    fixes: fixes(trace, unification, sink),
    ...board.done(),
  };
}

function fixes(trace: Trace, { by, site }: Unification, { call }: Sink): Fix[] {
  if (by.kind === "argument-set")
    return retype(trace, site.address, /\b(list|map|set)\((?:(?:list|map)\(any\)|any)\)/, "any");
  if (by.kind === "called") return by.name.startsWith("to") ? dropCall(trace, by.range) : [];
  const { source } = trace;
  const conditional = by.kind === "unified" ? source.expression(by.range) : undefined;
  if (conditional?.kind !== "conditional") return [];
  const [condition, yes, no] = [conditional.condition, conditional.whenTrue, conditional.whenFalse].map(({ range }) =>
    source.text(range),
  );
  const parent = source.parent(conditional);
  if (call && parent && parent === source.expression(call.range)) {
    return [
      fix("Encode each result by itself", {
        range: parent.range,
        text: `${condition} ? ${call.name}(${yes}) : ${call.name}(${no})`,
      }),
    ];
  }
  return [
    fix("Pick from a tuple, which keeps each type", {
      range: conditional.range,
      text: `[${yes}, ${no}][${condition} ? 0 : 1]`,
    }),
  ];
}
