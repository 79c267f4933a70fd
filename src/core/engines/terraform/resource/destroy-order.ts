import { groupBy } from "../../../base/index.ts";
import type { ResourceChange } from "../../../plans/index.ts";
import { declaredAddress } from "../../../state/index.ts";
import type { Walk } from "../walk/walk.ts";

/**
 * An object saved with create_before_destroy is destroyed after what it depends on is created, and like any other,
 * before that is destroyed. Once its block is gone the setting no longer spreads, so a plain replacement of what it
 * depends on leaves no order in which to apply.
 */
export function checkDestroyOrder(walk: Walk, changes: readonly ResourceChange[]): void {
  const replacements = changes.filter(({ action }) => action === "delete-then-create");
  if (replacements.length === 0) return;
  const replaced = groupBy(replacements, ({ instance }) => declaredAddress(instance));
  for (const { action, address, deposed } of changes) {
    const stored = action === "delete" && !deposed ? walk.project.priorState.at(address) : undefined;
    const blocking = stored?.createBeforeDestroy ? stored.dependencies.flatMap((name) => replaced.get(name) ?? []) : [];
    if (blocking.length === 0 || !walk.project.release.does("refusesDestroyCycles")) continue;
    walk.work.budget.spend(blocking.length);
    const members = [
      `${address} (destroy)`,
      ...blocking.flatMap((other) => [other.address, `${other.address} (destroy)`]),
    ];
    const detail = `${address} was saved with create_before_destroy, and depends on an object that is destroyed before it is created again. Destroy the one in an apply of its own, or set create_before_destroy on the other.`;
    walk.refuse(`Cycle: ${members.sort().join(", ")}`, detail);
  }
}
