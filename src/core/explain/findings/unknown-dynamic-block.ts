import { Storyboard } from "../draw/storyboard.ts";
import type { Suspect } from "../finding.ts";
import type { Change } from "../change.ts";
import { chainTo, rootReason } from "../read/causes.ts";
import { releaseFixes } from "../read/eras.ts";
import type { Trace } from "../read/trace.ts";
import { blocksOf, countOf, dynamicSteps, type Expansion } from "../stories/dynamic.ts";
import { unknownItem } from "../stories/unknown.ts";
import { nameOf } from "../stories/untold.ts";
import { unknownFixes } from "./unknown-count.ts";

/** A dynamic block's for_each is unknown. While validating it nearly always is, which matters only if that fails. */
export function unknownDynamicBlock(trace: Trace): Suspect[] {
  return trace.events("dynamic-expanded").flatMap((expansion): Suspect | [] => {
    if (!expansion.event.unknown) return [];
    const fails = countOf(trace, expansion)?.passed === false;
    const isPlaceholder = chainTo(expansion.event.forEach).some(({ reason }) => reason === "placeholder");
    if (isPlaceholder || (trace.phase === "validate" && !fails)) return [];
    return { kind: "unknown-dynamic-block", argument: blocksOf(expansion), tell: () => tell(trace, expansion, fails) };
  });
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
    ...dynamicSteps(trace, expansion),
  };
}

/** In plan text, a block type that is printed as unknown as a whole. */
export function reportedUnknownBlocks(changes: readonly Change[]): Suspect[] {
  return changes.flatMap(({ address, unknownBlocks = [] }) =>
    unknownBlocks.map((path): Suspect => {
      const argument = { address, path };
      const name = nameOf(argument);
      const tell: Suspect["tell"] = () => ({
        title: `The ${name} blocks are not known until apply`,
        summary: `The plan prints ${name} as unknown as a whole. That is what a dynamic block with an unknown for_each leaves, unless the provider fills these blocks in itself.`,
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
      return { kind: "unknown-dynamic-block", argument, tell };
    }),
  );
}
