import { groupBy } from "../../base/index.ts";
import { withoutKeys } from "../../explain/index.ts";
import { isReplacement, type Plan, type ResourceChange } from "../../plans/index.ts";
import type { StepName } from "../../session/index.ts";
import { isRecord, isWhollyKnown, partAt, sameValue } from "../../values/index.ts";
import { localAddress, topAttribute } from "../simulation.ts";

/** The top-level attributes that a change gives another value. */
export function changedAttributes({ before, after }: ResourceChange): string[] {
  if (!isRecord(before) || !isRecord(after)) return [];
  return [...after.entries].flatMap(([name, value]) => {
    const old = partAt(before, name);
    return old && isWhollyKnown(value) && sameValue(old, value) ? [] : name;
  });
}

/** The address under which the state has the object of a change. */
function objectOf({ address, movedFrom, deposed = "" }: ResourceChange): string {
  return (movedFrom ?? address) + deposed;
}

function resourceOf(change: ResourceChange): string {
  return withoutKeys(change.movedFrom ?? change.address);
}

/**
 * What the plan with a fix destroys, replaces or changes that the plan without it does not, as `replace aws_x.y`.
 * Objects are followed through `moved` blocks. The attribute that the fix is about may change in place.
 */
export function newHarm(without: Plan, fixed: Plan, subject: StepName): string | undefined {
  const earlier = new Map(without.resources.map((change) => [objectOf(change), change]));
  const created = groupBy(without.resources, ({ instance }) => instance.type);
  const destroyed = ({ resources }: Plan): Map<string, ResourceChange[]> =>
    groupBy(
      resources.filter(({ action }) => action === "delete"),
      resourceOf,
    );
  const [lostWithout, lostFixed] = [destroyed(without), destroyed(fixed)];

  const harmOf = (change: ResourceChange): string | undefined => {
    const { action, address, instance } = change;
    const was = earlier.get(objectOf(change));
    const isSubject = localAddress(address) === localAddress(subject.address);
    // A plan that stopped at an error says nothing of what lay behind it, so only the fixed resource can be judged.
    if (without.failedIn && !was)
      return isSubject && (action === "delete" || isReplacement(action)) ? `destroy ${address}` : undefined;
    if (isReplacement(action)) return was && isReplacement(was.action) ? undefined : `replace ${address}`;
    // After a shift, it is right that another of a resource's instances goes, as long as no more of them do.
    if (action === "delete") {
      const more = lostFixed.get(resourceOf(change))!.length > (lostWithout.get(resourceOf(change))?.length ?? 0);
      return more || was?.action === "no-op" ? `destroy ${address}` : undefined;
    }
    if (action !== "update" || (was && isReplacement(was.action))) return undefined;
    const all = changedAttributes(change);
    const known = all.filter((name) => isWhollyKnown(partAt(change.after, name)!));
    const isExpected = (name: string): boolean =>
      (isSubject && name === topAttribute(subject.attribute)) ||
      (was?.action === "delete"
        ? plannedAnyway(change, name, created.get(instance.type)!)
        : !!was && changedAttributes(was).includes(name));
    const unexpected = (known.length > 0 ? known : all).find((name) => !isExpected(name));
    return unexpected && `change ${unexpected} of ${address}`;
  };

  const changes = fixed.resources.filter(({ instance, action }) => instance.mode === "managed" && action !== "no-op");
  const harm = changes.map(harmOf).find(Boolean);
  const steady = new Set(without.outputs.flatMap(({ name, action }) => (action === "no-op" ? name : [])));
  const output = fixed.outputs.find(
    ({ name, action }) => action !== "no-op" && steady.has(name) && subject.address !== `output.${name}`,
  );
  return harm ?? (output && `change output.${output.name}`);
}

/** An object that a fix saves from being destroyed may get the value that its successor was to be made with. */
function plannedAnyway({ after }: ResourceChange, name: string, alike: readonly ResourceChange[]): boolean {
  const value = partAt(after, name)!;
  return alike.some((other) => {
    const planned = other.action !== "no-op" && partAt(other.after, name);
    return (
      planned && (isWhollyKnown(value) ? isWhollyKnown(planned) && sameValue(planned, value) : !isWhollyKnown(planned))
    );
  });
}
