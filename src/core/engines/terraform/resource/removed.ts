import { error } from "../../../base/index.ts";
import { callIn, moduleAt, resourceAt } from "../graph/graph.ts";
import { formatTarget } from "../moves/moves.ts";
import type { Walk } from "../walk/walk.ts";

/** What a `removed` block names must be gone from the configuration. */
export function checkRemoved(walk: Walk): boolean {
  const problems = walk.project.graph.modules.flatMap((module) =>
    module.module.removed.flatMap(({ from, range: removedAt }) => {
      const parent = moduleAt(module, from.modules.slice(0, -1));
      const range = from.resource
        ? resourceAt(module, from)?.resource.range
        : parent && callIn(parent, from.modules.at(-1)!.name)?.call.range;
      const detail = `A removed block names ${module.prefix}${formatTarget(from)}, which is still declared here. Delete one or the other.`;
      const noun = from.resource ? "resource" : "module";
      if (!range) return [];
      return walk.project.release.does("ownRefactoringErrors")
        ? error(`Removed ${noun} block still exists`, detail, removedAt)
        : error(`Removed ${noun} still exists`, detail, range);
    }),
  );
  return walk.report(problems);
}
