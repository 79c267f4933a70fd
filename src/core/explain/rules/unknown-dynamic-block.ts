import { groupBy } from "../../base/index.ts";
import type { Suspect } from "../finding.ts";
import { chainTo, deferredSource, rootReason } from "../read/causes.ts";
import { releaseFixes } from "../read/eras.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { blocksKey, blocksOf, countOf, dynamicSteps, type Expansion } from "../stories/dynamic.ts";
import { UNKNOWN_BLOCKS_ADVICE } from "../stories/unknown.ts";
import { nameOf } from "../stories/untold.ts";
import { unknownFixes } from "./unknown-count.ts";

export const rule: Rule = {
  kind: "unknown-dynamic-block",
  rank: 100,
  detect: ({ trace }) => (trace ? unknownDynamicBlock(trace) : []),
};

/** A dynamic block's for_each is unknown. While validating it nearly always is, which matters only if that fails. */
function unknownDynamicBlock(trace: Trace): Suspect[] {
  const unknown = trace.events("dynamic-expanded").filter(({ event }) => event.unknown);
  const byBlocks = groupBy(unknown, ({ event, site }) => blocksKey(site.address, event.path));
  // An unknown block covers the blocks inside it.
  const isCovered = ({ event: { path, range }, site }: Expansion): boolean =>
    path.some((_, depth) =>
      byBlocks.get(blocksKey(site.address, path.slice(0, depth)))?.some(({ event }) => within(range, event.range)),
    );
  return unknown.flatMap((expansion): Suspect | [] => {
    const fails = countOf(trace, expansion)?.passed === false;
    if (!fails && (trace.phase === "validate" || isOptionalBlock(trace, expansion))) return [];
    if (isCovered(expansion)) return [];
    const argument = blocksOf(expansion);
    const miscounts = trace.errors.allAt(
      trace.source.resource(argument.address)?.blockRange,
      "too-few-blocks",
      "too-many-blocks",
    );
    const errors = fails ? miscounts.filter(({ operands }) => operands?.name === nameOf(argument)) : [];
    return { argument, errors, tell: () => tell(trace, expansion, fails) };
  });
}

/** `x != null ? [x] : []` is how a module makes one block optional. In a new resource, that surprises nobody. */
function isOptionalBlock(trace: Trace, expansion: Expansion): boolean {
  const { event, site } = expansion;
  const most =
    trace.member(blocksOf(expansion))?.maxItems ??
    (event.forEach.kind === "unknown" ? event.forEach.refinement?.maxLength : undefined);
  const isNew = trace.change(site.address)?.action === "create" || trace.change(site.address)?.action === "read";
  return (
    most === 1 &&
    isNew &&
    event.all.length === event.blocks.length &&
    trace.place(site.address).modules.length > 0 &&
    !deferredSource(event.forEach)
  );
}

function tell(trace: Trace, expansion: Expansion, fails: boolean): ReturnType<Suspect["tell"]> {
  const { forEach, unknown } = expansion.event;
  const name = nameOf(blocksOf(expansion));
  const effect =
    unknown === "placeholder"
      ? `${trace.tool} puts one placeholder in place of the blocks${fails ? ", and counts it as one" : ""}`
      : `So all ${name} blocks are unknown until apply`;
  return {
    title: fails
      ? `One placeholder stands for all ${name} blocks, and fails the count`
      : `The ${name} blocks are not known until apply`,
    summary: `for_each is unknown, because ${rootReason(chainTo(forEach)[0])}. ${effect}.`,
    layer: fails ? "Terraform" : "configuration",
    shows: fails ? "error" : "plan",
    fixes: fails ? releaseFixes(trace, "blockLimits") : unknownFixes(trace, forEach),
    advice: fails ? undefined : UNKNOWN_BLOCKS_ADVICE,
    ...dynamicSteps(trace, expansion),
  };
}
