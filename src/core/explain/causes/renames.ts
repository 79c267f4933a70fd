import { append, groupBy, type Path } from "../../base/index.ts";
import { hasSchema, isReplacement, type ResourceChange } from "../../plans/index.ts";
import { memberAt } from "../../schema/index.ts";
import { declaredAddress, type InstanceKey } from "../../state/index.ts";
import { isRecord, isSensitive, partAt, valueAt, visitDeep } from "../../values/index.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { alike, fingerprint, isEmpty } from "../read/compare.ts";
import { differencesOf, isTag, type Difference } from "./differences.ts";
import { graphOf } from "./graph.ts";
import { inflowsOf } from "./inflow.ts";
import { tokensOf } from "./owners.ts";

/** An object that is destroyed, and its like that is created under another address. */
export interface Rename {
  readonly old: ResourceChange;
  readonly fresh: ResourceChange;
  /** What would still change after a move, tags aside. */
  readonly edits: readonly Difference[];
  /** The other objects that go away and whose ids the old one holds. */
  readonly needs: readonly ResourceChange[];
}

/** Arguments that say which object is meant. A new value in one of them is a new object, whatever its address. */
const OWN_NAME =
  /^(?:name|name_prefix|bucket|identifier|account_id|(?:function|table|alarm|cluster|domain|queue|repository|group|key|db|database)_name|cluster_(?:id|identifier)|filename)$/;

export function isNameLike(path: Path): boolean {
  return OWN_NAME.test(String(path[0])) || (path[0] === "metadata" && path.at(-1) === "name");
}

const MOST_SHAPES = 12;
const MOST_MARKS = 12;

/** Each rename, under both of its changes. */
export const renamesOf: (inquiry: Inquiry) => ReadonlyMap<ResourceChange, Rename> = perInquiry((inquiry) => {
  const candidates = graphOf(inquiry).changes.filter(
    ({ action, instance, deposed, importId }) =>
      instance.mode === "managed" && !deposed && importId === undefined && (action === "create" || action === "delete"),
  );
  const buckets = [...groupBy(candidates, ({ instance }) => instance.type).values()].flatMap(alikeInType);
  const renames = new Map<ResourceChange, Rename>();
  /** What became of each key in the pairs so far, for instances that nothing else tells apart. */
  const newKeys = new Map<InstanceKey, InstanceKey>();
  const tags = (value: ResourceChange["before"]): string => fingerprint(partAt(value, "tags"));
  const rounds: readonly ((change: ResourceChange, isOld: boolean) => string)[] = [
    (change, isOld) => tags(isOld ? change.before : change.after),
    ({ instance: { name, key } }, isOld) => `${name} ${isOld && newKeys.has(key) ? newKeys.get(key) : key}`,
    ({ instance: { key } }, isOld) => `${isOld && newKeys.has(key) ? newKeys.get(key) : key}`,
    ({ instance }) => instance.name,
    () => "",
  ];
  for (const [round, keyOf] of rounds.entries()) {
    for (const { olds, news } of buckets) {
      const waiting = groupBy(olds.filter((old) => !renames.has(old)).reverse(), (old) => keyOf(old, true));
      for (const [key, group] of groupBy(
        news.filter((fresh) => !renames.has(fresh)),
        (fresh) => keyOf(fresh, false),
      )) {
        const queue = waiting.get(key) ?? [];
        if (round === 0 && (queue.length !== 1 || group.length !== 1)) continue;
        for (const fresh of group) {
          const rename = queue.length > 0 ? renameOf(queue.at(-1)!, fresh, inquiry) : undefined;
          if (!rename) continue;
          renames.set(queue.pop()!, rename).set(fresh, rename);
          if (round === 0 && rename.old.instance.key !== undefined)
            newKeys.set(rename.old.instance.key, fresh.instance.key);
        }
      }
    }
  }
  dropThoseReplacedAnyway(renames);
  return renames;
});

/** Sorts the creates of one type with the destroys that have the same name, or else the same known values. */
function alikeInType(changes: readonly ResourceChange[]): { olds: ResourceChange[]; news: ResourceChange[] }[] {
  const olds = changes.filter(({ action }) => action === "delete");
  if (olds.length === 0) return [];
  const news = changes.filter(({ action }) => action === "create").map((fresh) => ({ fresh, paths: marksOf(fresh) }));
  const shapes = [...groupBy(news, ({ paths }) => JSON.stringify(paths)).values()].slice(0, MOST_SHAPES);
  return shapes.flatMap((shape) => {
    const keyOf = (object: ResourceChange["before"]): string =>
      shape[0]!.paths.map((path) => fingerprint(valueAt(object, path))).join();
    const oldsByKey = groupBy(olds, ({ before }) => keyOf(before));
    return Array.from(
      groupBy(shape, ({ fresh }) => keyOf(fresh.after)),
      ([key, group]) => ({ olds: oldsByKey.get(key) ?? [], news: group.map(({ fresh }) => fresh) }),
    );
  });
}

/** The places of the known values by which a new object can be recognised. */
function marksOf({ after }: ResourceChange): Path[] {
  const paths: Path[] = [];
  visitDeep(after, (part, path) => {
    if (isTag({ path }) || isSensitive(part)) return false;
    if ("value" in part && !isEmpty(part)) paths.push(path);
    return isRecord(part) || path[0] === "metadata";
  });
  const names = paths.filter(isNameLike);
  return (names.length > 0 ? names : paths).slice(0, MOST_MARKS);
}

function renameOf(old: ResourceChange, fresh: ResourceChange, inquiry: Inquiry): Rename | undefined {
  const inflows = inflowsOf(inquiry);
  const differences = differencesOf({ before: old.before, after: fresh.after }).filter(
    (each) => !isTag(each) && !each.only,
  );
  const isWritten = ({ path }: Difference): boolean =>
    !inflows.block(fresh) || inflows.ofArgument(fresh, String(path[0])) !== undefined;
  const unknown = differences.filter((each) => each.after?.kind === "unknown" && isWritten(each));
  const needs = unknown
    .flatMap(({ before }) => graphOf(inquiry).oldOwners.of(tokensOf(before), old))
    .map(({ change }) => change);
  // The provider reads back more than it plans for a new object, so what the new one merely lacks says little.
  const edits = differences.filter(
    (each) =>
      each.after?.kind !== "unknown" &&
      (each.after !== undefined || (each.path.length > 1 && isWritten(each) && typeof each.path[1] === "string")),
  );
  const marks = marksOf(fresh);
  const hasName = marks.some(isNameLike);
  const isReplacedAnyway = edits.some(
    ({ path }) => isNameLike(path) || (hasSchema(fresh) && memberAt(fresh.schema, path)?.forcesReplacement),
  );
  const isSame =
    marks.length > 0 || needs.length > 0 || old.instance.name === fresh.instance.name || alike(old.before, fresh.after);
  if (isReplacedAnyway || !isSame || (edits.length > 0 && (!hasName || edits.length > 4))) return undefined;
  return {
    old,
    fresh,
    edits,
    needs: [...new Set(needs)].filter(({ action }) => action === "delete" || isReplacement(action)),
  };
}

/** An object without a name of its own is only what it points at, so it cannot be kept if that is not. */
function dropThoseReplacedAnyway(renames: Map<ResourceChange, Rename>): void {
  const dependants = new Map<ResourceChange, Rename[]>();
  for (const rename of new Set(renames.values())) {
    if (!marksOf(rename.fresh).some(isNameLike)) for (const needed of rename.needs) append(dependants, needed, rename);
  }
  const lost = [...dependants.keys()].filter((needed) => !renames.has(needed));
  for (const needed of lost) {
    for (const { old, fresh } of dependants.get(needed) ?? [])
      if (renames.delete(fresh) && renames.delete(old)) lost.push(old);
  }
}

/** Equal for the renames that one edit makes: the two addresses without keys, and without the end that they share. */
export function renameKey({ old, fresh }: Rename): string {
  const [from = [], to = []] = [old, fresh].map(
    ({ instance }) => declaredAddress(instance).match(/(?:data\.)?[^.]+\.[^.]+/g) ?? [],
  );
  const keysOf = ({ instance }: ResourceChange): string =>
    JSON.stringify([...instance.module.map(({ key }) => key), instance.key].filter((key) => key !== undefined));
  while (from.length > 0 && from.at(-1) === to.at(-1)) for (const steps of [from, to]) steps.pop();
  return from.length + to.length > 0 ? `${from.join(".")} to ${to.join(".")}` : `${keysOf(old)} to ${keysOf(fresh)}`;
}
