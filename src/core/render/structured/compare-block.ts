import { goQuote, type Path } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import type { Release } from "../../releases/index.ts";
import type { Attribute, Block, NestedBlock, Nesting } from "../../schema/index.ts";
import {
  entriesIn,
  hasDynamicParts,
  isCollectionType,
  isPrimitiveType,
  unknownValue,
  type Type,
} from "../../values/index.ts";
import {
  byPosition,
  forcesReplacement,
  isEmptyString,
  isNull,
  memberOf,
  withSides,
  type Edit,
  type Pair,
} from "../pair.ts";
import {
  afresh,
  becomesUnknown,
  compareEntries,
  compareValue,
  emptyAsNull,
  hide,
  isUnset,
  sensitivityOf,
  unseen,
  withoutNulls,
  type Rules,
} from "./compare-value.ts";
import {
  diffOf,
  diffsOf,
  editOf,
  joinEdits,
  leafOf,
  type BlockGroup,
  type Diff,
  type KeyedDiff,
  type Sensitivity,
} from "./diff.ts";
import { setElements } from "./elements.ts";

const UNKNOWN = unknownValue();

export function compareResource(change: ResourceChange, release: Release, relevant?: readonly Path[]): Diff {
  return compareBlock({ ...pairOf(change, release), relevant }, change.schema, { release });
}

function pairOf({ action, before, after, replacePaths }: ResourceChange, release: Release): Pair {
  const kept = action === "forget" && release.does("forgetLayout") === "kept";
  return { before, after: kept ? before : after, forced: replacePaths };
}

function compareBlock(given: Pair, block: Block, rules: Rules): Diff {
  const sensitivity = sensitivityOf(given, rules);
  if (sensitivity) return hide(compareBlock(given, block, unseen(rules)), sensitivity, true);
  const pair = withoutNulls(given);
  if (pair.after?.kind !== "unknown") return compareBody(pair, block, rules, false);
  return becomesUnknown(pair, (old) => compareBody(old, block, afresh(rules), true));
}

/** With `allUnknown`, the block gives way to an unknown one, which is shown as each attribute becoming unknown. */
function compareBody(pair: Pair, block: Block, outer: Rules, allUnknown: boolean): Diff {
  const rules = !outer.modernSchema && isModern(block) ? { ...outer, modernSchema: true } : outer;
  const attributes = compareAttributes(pair, block, rules, { allUnknown, inBlock: true });
  const ofAttributes = editOf(pair, diffsOf(attributes));

  let edit = ofAttributes;
  const groups: BlockGroup[] = [];
  for (const [name, nested] of block.blocks) {
    const member = memberOf(pair, name);
    if (isUnset(member)) continue;
    const forced = forcesReplacement(member);
    const unknown = member.after?.kind === "unknown" && rules.release.does("unknownBlocksInPlan");
    if (unknown === "one-block") {
      // These releases look for the attributes of the outer block in it.
      const diff = becomesUnknown(withoutNulls(member), (old) => compareBody(old, block, afresh(rules), true));
      groups.push({ name, blocks: [{ key: "", diff }], forced });
      continue;
    }
    const blocks = compareGroup(member, nested, rules);
    edit = joinEdits(edit, isSingle(nested.nesting) ? blocks[0]!.diff.edit : editOf(member, diffsOf(blocks)));
    groups.push({ name, blocks, forced });
  }
  return diffOf(pair, edit, {
    kind: "block",
    attributes: withWriteOnly(attributes, pair, block, rules, { ofAttributes, ofAll: edit }),
    groups: groups.map((group) => finishGroup(group, memberOf(pair, group.name), block, edit, rules)),
  });
}

function isSingle(nesting: Nesting): boolean {
  return nesting === "single" || nesting === "group";
}

function compareGroup(pair: Pair, { nesting, block }: NestedBlock, rules: Rules): KeyedDiff[] {
  if (isSingle(nesting)) return [{ key: "", diff: compareBlock(pair, block, rules) }];
  if (nesting === "map") {
    const labelled = compareEntries(pair, (entry) => compareBlock(entry, block, rules));
    return labelled.map(({ key, diff }) => ({ key: goQuote(key), diff }));
  }
  const pairs = nesting === "set" ? setElements(pair, rules.release) : byPosition(pair);
  return pairs.map((item) => ({ key: "", diff: compareBlock(item, block, afresh(rules)) }));
}

/** Adds the line for an unknown collection, which takes the edit of the outer block, and hides a sensitive one. */
function finishGroup(group: BlockGroup, pair: Pair, outer: Block, edit: Edit, rules: Rules): BlockGroup {
  let { blocks } = group;
  const isUnknown = pair.after?.kind === "unknown" && !isSingle(outer.blocks.get(group.name)!.nesting);
  if (isUnknown && rules.release.does("unknownBlocksInPlan") === "extra-line") {
    blocks = [{ key: "", diff: { kind: "unknown", edit, pair, forced: false } }, ...blocks];
  }
  const sensitivity = sensitivityOf(pair, rules);
  if (sensitivity) blocks = blocks.map(({ key, diff }) => ({ key, diff: hideInGroup(diff, sensitivity) }));
  return blocks === group.blocks ? group : { ...group, blocks };
}

function hideInGroup(diff: Diff, sensitivity: Sensitivity): Diff {
  const isPlain =
    (diff.edit === "create" && !sensitivity.isSensitive) || (diff.edit === "delete" && !sensitivity.wasSensitive);
  return isPlain ? diff : hide(diff, sensitivity, true);
}

interface Holder {
  readonly allUnknown: boolean;
  readonly inBlock: boolean;
}

function compareAttributes(pair: Pair, block: Block, rules: Rules, holder: Holder): KeyedDiff[] {
  const entries: KeyedDiff[] = [];
  block.attributes.forEach((attribute, key) => {
    const diff = compareMember(pair, key, attribute, rules, holder);
    if (diff) entries.push({ key, diff });
  });
  return entries;
}

/** Undefined for an attribute that is null on both sides, and for a write-only one, which `withWriteOnly` adds. */
function compareMember(pair: Pair, key: string, attribute: Attribute, rules: Rules, holder: Holder): Diff | undefined {
  const { allUnknown, inBlock } = holder;
  if (attribute.writeOnly && rules.release.does("writeOnlyInPlan") !== "plain") return undefined;
  const next = entriesIn(pair.after)?.get(key);
  const isNew = isNull(entriesIn(pair.before)?.get(key));
  if (!allUnknown && isNew && isNull(next)) return undefined;
  let member = memberOf(pair, key);
  // Half the lines of most plans are these, so they skip the general comparison.
  if (isNew && next?.kind === "unknown" && !next.marks && !member.before?.marks)
    return leafOf(withoutNulls(member), "create", "unknown");
  if (allUnknown) member = withSides(member, member.before, UNKNOWN);
  const hasEmpty = isEmptyString(member.before) || isEmptyString(member.after);
  if (hasEmpty && inBlock && !rules.release.does("emptyStringsAnywhereAsNull")) member = emptyAsNull(member);
  return isUnset(member) ? undefined : compareAttribute(member, attribute, rules);
}

function compareAttribute(pair: Pair, { type, nested }: Attribute, rules: Rules): Diff {
  return nested
    ? compareNested(pair, nested.nesting, nested.block, rules)
    : compareValue(pair, type, "attribute", rules);
}

function compareNested(given: Pair, nesting: Nesting, block: Block, rules: Rules, allUnknown: boolean = false): Diff {
  const sensitivity = sensitivityOf(given, rules);
  if (sensitivity) return hide(compareNested(given, nesting, block, unseen(rules)), sensitivity);
  const pair = withoutNulls(given);
  if (pair.after?.kind === "unknown") {
    return becomesUnknown(pair, (old) => compareNested(old, nesting, block, afresh(rules), true));
  }
  if (nesting === "list" || nesting === "set") {
    const pairs = nesting === "set" ? setElements(pair, rules.release) : byPosition(pair);
    const items = pairs.map((item) => compareNested(item, "single", block, afresh(rules)));
    return diffOf(pair, editOf(pair, items), { kind: nesting, items, nested: true });
  }
  if (nesting === "map") {
    const entries = compareEntries(pair, (entry) => compareNested(entry, "single", block, rules));
    return diffOf(pair, editOf(pair, diffsOf(entries)), { kind: "map", entries, nested: true });
  }
  const attributes = compareAttributes(pair, block, rules, { allUnknown, inBlock: false });
  const edit = editOf(pair, diffsOf(attributes));
  const entries = withWriteOnly(attributes, pair, block, rules, { ofAttributes: edit, ofAll: edit });
  return diffOf(pair, edit, { kind: "object", entries, nested: true });
}

/** A write-only attribute has no value in a plan, and follows what happens to its block. */
function withWriteOnly(
  entries: KeyedDiff[],
  pair: Pair,
  block: Block,
  { release }: Rules,
  edits: { readonly ofAttributes: Edit; readonly ofAll: Edit },
): KeyedDiff[] {
  const { writeOnly } = traitsOf(block);
  const shown = writeOnly.length > 0 && release.does("writeOnlyInPlan");
  if (!shown || shown === "plain") return entries;
  const added = writeOnly.map((key): KeyedDiff => {
    const member = memberOf(pair, key);
    if (shown === "hidden-in-update") {
      const edit = edits.ofAll === "update" ? "keep" : edits.ofAll;
      return { key, diff: { kind: "write-only", edit, pair: member, forced: forcesReplacement(pair) } };
    }
    const edit = edits.ofAttributes === "keep" && forcesReplacement(member) ? "update" : edits.ofAttributes;
    return { key, diff: diffOf(member, edit, { kind: "write-only" }) };
  });
  return [...entries, ...added].toSorted((a, b) => (a.key < b.key ? -1 : 1));
}

interface Traits {
  readonly writeOnly: readonly string[];
  readonly modern: boolean;
}

const traits = new WeakMap<Block, Traits>();

function traitsOf(block: Block): Traits {
  let found = traits.get(block);
  if (!found) {
    const attributes = [...block.attributes];
    const writeOnly = attributes.filter(([, attribute]) => attribute.writeOnly).map(([name]) => name);
    const modern =
      attributes.some(([, { nested, type }]) => nested !== undefined || isBeyondLegacySdk(type)) ||
      [...block.blocks.values()].some(({ nesting }) => nesting === "map" || nesting === "group");
    traits.set(block, (found = { writeOnly, modern }));
  }
  return found;
}

/** A plan does not say which SDK made it, so Terraform guesses from the schema. */
function isModern(block: Block): boolean {
  return traitsOf(block).modern;
}

function isBeyondLegacySdk(type: Type): boolean {
  if (hasDynamicParts(type) || type.kind === "tuple" || type.kind === "object") return true;
  return isCollectionType(type) && isCollectionType(type.element) && !isPrimitiveType(type.element.element);
}
