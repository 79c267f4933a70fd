import { groupBy } from "../../base/index.ts";
import { isSequence, isWhollyKnown, type Value } from "../../values/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import type { Fix, Suspect } from "../finding.ts";
import { chainTo, deferredSource, rootReason } from "../read/causes.ts";
import { within } from "../read/source.ts";
import { perTrace, type Trace, type TracedOf } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { drawChain, TRAVELLER, unknownItem } from "../stories/unknown.ts";
import { fix, retype } from "./edits.ts";
import { undeferFixes } from "./undefer-fix.ts";

type Expanded = TracedOf<"instances-expanded">;

/** `count` or `for_each` needs a value that only apply can give. */
export const rule: Rule = {
  kind: "unknown-count",
  rank: 40,
  detect: ({ trace }) => (trace ? unknownCount(trace) : []),
};

function unknownCount(trace: Trace): Suspect[] {
  return trace.events("instances-expanded", "plan").flatMap((expanded): Suspect | [] => {
    const { event, site } = expanded;
    if (!event.unknown || trace.history.plan.failedIn === undefined) return [];
    const argument = { address: site.address, path: [event.by], range: event.range };
    const block = trace.source.resource(site.address)?.range;
    // Terraform 0.11 reports it for the resource as a whole.
    const errors = trace.terraform011
      ? [event.range, block].flatMap((range) => trace.errors.allAt(range))
      : trace.errors.allAt(event.range, "unknown-repetition");
    return { argument, errors, tell: () => tell(trace, expanded) };
  });
}

function tell(trace: Trace, expanded: Expanded): ReturnType<Suspect["tell"]> {
  const { event, site } = expanded;
  const { by, value, range } = event;
  const board = new Storyboard(trace.isSecret({ address: site.address, path: [] }, value));
  const source = board.derived(trace.source.text(range), "its value");
  const set = restsOnOpenSet(trace, expanded);
  drawChain(board, trace, value, range);
  const why = !set
    ? ""
    : by === "count"
      ? " Unknown elements of a set may turn out equal and merge, so even its length is unknown."
      : " The elements of a set become the instances' keys, so each must be known.";
  board.column(by, by, [unknownItem(`${by} = ${source}`)]);
  board.step(by, by, `So ${by} = ${source} is unknown.${why}`, range);
  const title = trace.errors.at(range)?.title;
  board.column("instances", "Instances", [
    { id: "instances", text: `${site.address}[?]`, note: "no address", state: "error", from: [TRAVELLER] },
  ]);
  board.step(
    "refused",
    "Refused",
    `A plan names every instance by its ${by === "count" ? "index" : "key"}, so Terraform must know them now. It stops${title ? ` with "${title}"` : ""}.`,
    range,
  );
  return {
    title: `The ${by} of ${site.address} is not known until apply`,
    summary: `Terraform must know every instance while planning, but ${rootReason(chainTo(value)[0])}.${why}`,
    layer: "configuration",
    shows: "error",
    fixes: [...unknownFixes(trace, value), ...(set ? setFixes(trace, expanded) : [])],
    ...board.done(),
  };
}

/** Fixes at the cause of an unknown, wherever it ends up. */
export function unknownFixes(trace: Trace, value: Value): Fix[] {
  const deferred = deferredSource(value);
  return deferred ? undeferFixes(trace, deferred) : [];
}

function isOpenSet(value: Value): boolean {
  return value.kind === "set" && !isWhollyKnown(value);
}

const openSetsRead = perTrace((trace) => {
  const reads = trace.events("evaluated").filter(({ event }) => isOpenSet(event.value));
  return groupBy(reads, ({ site }) => site.address);
});

/** A set with unknown elements is the value itself, or is read on the way to it. */
function restsOnOpenSet(trace: Trace, { event, site }: Expanded): boolean {
  const reads = openSetsRead(trace).get(site.address) ?? [];
  return isOpenSet(event.value) || reads.some((read) => within(read.event.range, event.range));
}

/** A list of unknown values still has a known length and known indexes. */
function setFixes(trace: Trace, { event: { by, value, range }, site }: Expanded): Fix[] {
  const written = trace.source.text(range);
  const variable = /\bvar\.[\w-]+/.exec(written)?.[0];
  if (by === "count")
    return variable ? retype(trace, trace.place(site.address).prefix + variable, /^set\(/, "list(") : [];
  const call = trace.source.expression(range);
  const list = call?.kind === "call" && call.name === "toset" ? trace.source.text(call.args[0]?.range) : undefined;
  if (!list || !isSequence(value)) return [];
  const keyed = { range, text: `{ for index, value in ${list} : index => value }` };
  const resource =
    trace.source.resource(site.address) ??
    trace.source.module(site.address)?.calls.get(trace.place(site.address).local.slice("module.".length));
  const body = resource?.body.range;
  // In a set the key is the value, and code that says each.key means the value.
  const keys = [...trace.source.text(body).matchAll(/\beach\.key\b/g)].map(({ index }) => ({
    range: { ...body!, start: body!.start + index, end: body!.start + index + "each.key".length },
    text: "each.value",
  }));
  return [fix("Key the instances by index", keyed, ...keys)];
}
