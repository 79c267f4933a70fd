import { groupBy } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import type { Suspect } from "../finding.ts";
import { chainTo, deferredSource, rootReason } from "../read/causes.ts";
import { releaseFixes } from "../read/eras.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { blocksKey, blocksOf, countOf, dynamicSteps, type Expansion } from "../stories/dynamic.ts";
import { unknownItem } from "../stories/unknown.ts";
import { nameOf } from "../stories/untold.ts";
import { unknownFixes } from "./unknown-count.ts";

export const rule: Rule = {
  kind: "unknown-dynamic-block",
  rank: 100,
  detect: ({ trace, plan, said }) =>
    trace ? unknownDynamicBlock(trace) : reportedUnknownBlocks(plan.resources, said?.text),
};

const ADVICE =
  "Give for_each a collection whose length is known while planning, such as the variable that the other resources are counted from, and use the unknown values only inside content. Or apply those resources first, with -target.";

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
    advice: fails ? undefined : ADVICE,
    ...dynamicSteps(trace, expansion),
  };
}

/** Providers leave their own blocks unknown in the same way, so in plan text it takes a dynamic block of that name. */
function reportedUnknownBlocks(changes: readonly ResourceChange[], report: string = ""): Suspect[] {
  const dynamic = new Set(Array.from(report.matchAll(/\bdynamic\s+["“`]?([\w-]+)/g), ([, name]) => name));
  return changes.flatMap(({ address, unknownBlocks = [] }) =>
    unknownBlocks
      .filter((path) => dynamic.has(String(path.at(-1))))
      .map((path): Suspect => {
        const argument = { address, path };
        const name = nameOf(argument);
        const tell: Suspect["tell"] = () => ({
          title: `The ${name} blocks are not known until apply`,
          summary: `The plan prints ${name} as unknown as a whole. That is what a dynamic block with an unknown for_each leaves.`,
          advice: ADVICE,
          layer: "configuration",
          shows: "plan",
          fixes: [],
          ...new Storyboard()
            .column("for_each", "for_each", [unknownItem("for_each", "length unknown")])
            .step(
              "for_each",
              "for_each",
              `If the for_each of a dynamic "${name}" block is unknown, Terraform cannot tell how many blocks there will be.`,
            )
            .column("blocks", `${name} blocks`, [unknownItem(name)])
            .step(
              "unknown",
              "All unknown",
              `It makes the whole ${name} collection unknown, blocks written beside the dynamic one included. They appear during apply.`,
            )
            .done(),
        });
        return { argument, tell };
      }),
  );
}
