import { error, type Diagnostic, type Path, type Range, type Work } from "../../base/index.ts";
import type { Release } from "../../releases/index.ts";
import type { BlockGroup } from "./contents.ts";
import type { BodyEvent } from "./events.ts";

export interface Counted {
  readonly group: BlockGroup;
  readonly path: Path;
  /** Each block's header, and the start of its body. */
  readonly blocks: readonly { readonly header: Range; readonly opening: Range }[];
  /** The start of the body that holds them. */
  readonly opening: Range;
}

/** Terraform's own count of the blocks of one type, before equal ones merge. The provider counts again. */
export function checkBlockCount(counted: Counted, release: Release, work: Work<BodyEvent>): Diagnostic | undefined {
  const { group, path, blocks, opening } = counted;
  const { name, schema } = group;
  const lost = (diagnostic: Diagnostic): Diagnostic =>
    release.does("placesBlockCountErrors") ? diagnostic : { ...diagnostic, placeLost: true };
  if (schema.nesting === "single" || schema.nesting === "group") {
    if (blocks[1])
      return error(`Duplicate ${name} block`, `Only one "${name}" block may stand here.`, blocks[1].header, {
        code: "too-many-blocks",
        name,
        count: blocks.length,
        limit: 1,
      });
    if (blocks[0] || schema.minItems !== 1) return undefined;
    return lost(
      error(`Missing ${name} block`, `A "${name}" block is required here.`, opening, {
        code: "too-few-blocks",
        name,
        count: 0,
        limit: 1,
      }),
    );
  }
  if (!schema.minItems && !schema.maxItems) return undefined;

  const limits = release.does("blockLimits");
  const least = limits === "exact" ? (schema.minItems ?? 0) : (schema.minItems ?? 0) > 1 ? 1 : 0;
  const most = limits === "loose" ? undefined : schema.maxItems || undefined;
  const count = blocks.length;
  const passed = count >= least && count <= (most ?? count);
  work.trace?.({ kind: "blocks-counted", path, count, least, most, passed }, work.site);
  if (passed) return undefined;
  const found = `Terraform counts ${count === 0 ? "none" : count}`;
  return lost(
    count < least
      ? error(
          `Insufficient ${name} blocks`,
          `At least ${least} "${name}" ${least === 1 ? "block is" : "blocks are"} required, and ${found}.`,
          opening,
          { code: "too-few-blocks", name, count, limit: least },
        )
      : error(
          `Too many ${name} blocks`,
          `At most ${most} "${name}" ${most === 1 ? "block is" : "blocks are"} allowed, and ${found}.`,
          blocks[most!]!.opening,
          { code: "too-many-blocks", name, count, limit: most },
        ),
  );
}
