import type { Budget } from "../../../base/index.ts";
import { emptyValue, objectOf } from "../../../evaluate/index.ts";
import type { Release } from "../../../releases/index.ts";
import { membersOf, isNestedBlock, type Attribute, type Block, type Nesting } from "../../../schema/index.ts";
import {
  isRecord,
  isSequence,
  keyedPartsOf,
  mapEntries,
  partAt,
  partsOf,
  sameValue,
  unknownValue,
  withOrigin,
  type Value,
} from "../../../values/index.ts";
import { MemberIndex } from "./member-index.ts";
import { rebuilt } from "./rebuild.ts";

interface Nested {
  readonly nesting: Nesting;
  readonly block: Block;
}

interface Terms {
  readonly release: Release;
  readonly budget: Budget;
}

/**
 * The proposed new state that Terraform sends the provider: the configuration, with the prior value of each computed attribute that it
 * leaves unset. With an unknown as the prior value, all of those become unknown. Without `terms`, it is what the
 * newest release proposes.
 */
export function proposedNew(schema: Block, prior: Value, config: Value, terms?: Terms): Value {
  if (prior.kind === "null" || !isRecord(config)) return config;
  const { entries } = mapEntries(config, (written, name) => {
    const attribute = schema.attributes.get(name);
    if (!attribute) return proposedBlocks(schema.blocks.get(name)!, partAt(prior, name) ?? prior, written, terms);
    if (!attribute.computed && !attribute.nested) return written;
    const before = priorPart(prior, name, attribute, schema);
    if (attribute.computed && written.kind === "null") return wasWritten(attribute, before) ? written : before;
    return attribute.nested ? proposedNested(attribute.nested, before, written, terms) : written;
  });
  return withOrigin(objectOf(schema, entries), config.origin);
}

function proposedBlocks(nested: Nested, before: Value, written: Value, terms?: Terms): Value {
  const stays =
    written.kind === "null" && before.kind === "object" && terms?.release.does("removesSingleBlocks") === false;
  return stays ? before : proposedNested(nested, before, written, terms);
}

function priorPart(prior: Value, name: string, { type }: Attribute, schema: Block): Value {
  return prior.kind === "unknown" ? unknownValue(type) : (partAt(prior, name) ?? emptyValue(schema).entries.get(name)!);
}

function proposedNested({ nesting, block }: Nested, prior: Value, config: Value, terms?: Terms): Value {
  if (nesting === "single" || nesting === "group") return proposedNew(block, prior, config, terms);
  if (!(isSequence(config) ? config.items.length : isRecord(config) && config.entries.size)) return config;
  if (nesting !== "set") {
    return rebuilt(config, (part, step) => {
      const before = prior.kind === "unknown" ? prior : partAt(prior, step);
      return before ? proposedNew(block, before, part, terms) : part;
    });
  }
  // Members of a set have no identity, so each takes the first prior one that it could have led to.
  const unused = new Set(partsOf(prior));
  const index = new MemberIndex([...unused], terms?.budget);
  return rebuilt(config, (member) => {
    if (unused.size > 0 && setsComputed(block, member) && terms?.release.does("pairsMembersThatSetComputed") === false)
      return member;
    const before = index.find(
      member,
      (other) => couldHaveLedTo(block, member, other),
      (other) => !unused.has(other),
    );
    if (!before) return member;
    unused.delete(before);
    return proposedNew(block, before, member, terms);
  });
}

/** It writes an argument that the provider could also compute, at any depth. */
function setsComputed(schema: Block, config: Value): boolean {
  return membersOf(schema).some(([name, member]) => {
    const written = partAt(config, name);
    if (!written || written.kind === "null") return false;
    if (!isNestedBlock(member)) return member.computed;
    const isOne = member.nesting === "single" || member.nesting === "group";
    return (isOne ? [written] : [...partsOf(written)]).some((part) => setsComputed(member.block, part));
  });
}

/** They differ only in computed attributes that the configuration leaves unset. Sets within must be the same. */
function couldHaveLedTo(schema: Block, config: Value, prior: Value): boolean {
  if (!isRecord(config) || !isRecord(prior)) return sameValue(config, prior);
  return membersOf(schema).every(([name, member]) => {
    const [written, before] = [config.entries.get(name)!, prior.entries.get(name)!];
    if (sameValue(written, before)) return true;
    const nested = isNestedBlock(member) ? member : member.nested;
    if (written.type.kind === "set") return false;
    if (!nested) return Boolean(member.computed) && written.kind === "null";
    if (nested.nesting === "single" || nested.nesting === "group") return couldHaveLedTo(nested.block, written, before);
    return [...keyedPartsOf(before)].every(([step, part]) => {
      const counterpart = partAt(written, step);
      return counterpart !== undefined && couldHaveLedTo(nested.block, counterpart, part);
    });
  });
}

/** A prior value that holds something the provider cannot compute was once written, and has now been taken out. */
function wasWritten({ optional, nested }: Attribute, prior: Value): boolean {
  return Boolean(optional && nested && holdsWritten(nested, prior));
}

function holdsWritten({ nesting, block }: Nested, value: Value): boolean {
  const objects = nesting === "single" || nesting === "group" ? [value] : [...partsOf(value)];
  return objects.some((object) =>
    [...block.attributes].some(([name, { computed, nested }]) => {
      const part = partAt(object, name);
      return (
        part !== undefined &&
        part.kind !== "null" &&
        (!computed || (nested !== undefined && holdsWritten(nested, part)))
      );
    }),
  );
}
