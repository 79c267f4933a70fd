import type { Block, UserAttribute, UserBlock } from "../../schema/index.ts";
import {
  isRecord,
  isSequence,
  parseJson,
  partAt,
  valueToJson,
  type SequenceValue,
  type Value,
} from "../../values/index.ts";

type TypeJson = NonNullable<UserAttribute["type"]>;

/** A plan prints blocks and lists of objects much alike, and blocks are by far the commoner. */
export function areBlocks({ items }: SequenceValue): boolean {
  return items.length > 0 && items.every(({ kind }) => kind === "object");
}

/**
 * A schema that fits all of these forms of one object. What is unknown in one of them is computed. `written` is what
 * the configuration shows of it, and `forcing` are the names whose change replaces the object.
 */
export function schemaOfValues(
  objects: readonly Value[],
  written: Block | undefined,
  forcing: ReadonlySet<string> = new Set(),
): UserBlock {
  const names = new Set(objects.flatMap((object) => (isRecord(object) ? [...object.entries.keys()] : [])));
  const attributes = new Map<string, UserAttribute>();
  const blocks = new Map<string, NonNullable<UserBlock["block_types"]>[string]>();
  for (const name of names) {
    const forms = objects.flatMap((object) => partAt(object, name) ?? []);
    const sequences = forms.filter(isSequence);
    const inner = written?.blocks.get(name);
    const forcesReplacement = forcing.has(name) || undefined;
    if (inner || (!written?.attributes.has(name) && sequences.some(areBlocks))) {
      const block = schemaOfValues(
        sequences.flatMap(({ items }) => items),
        inner?.block,
      );
      blocks.set(name, {
        nesting_mode: sequences.some(({ kind }) => kind === "set") ? "set" : "list",
        block,
        forcesReplacement,
      });
    } else {
      const computed =
        forms.some(({ kind }) => kind === "unknown") || (name === "id" && written !== undefined) || undefined;
      attributes.set(name, { type: typeOf(forms), optional: true, computed, forcesReplacement });
    }
  }
  return { attributes: Object.fromEntries(attributes), block_types: Object.fromEntries(blocks) };
}

function typeOf(forms: readonly Value[]): TypeJson {
  const known = forms.filter(({ kind }) => kind !== "null" && kind !== "unknown");
  const [sequences, records] = [known.filter(isSequence), known.filter(isRecord)];
  if (sequences.length > 0)
    return [sequences[0]!.kind === "set" ? "set" : "list", typeOf(sequences.flatMap(({ items }) => items))];
  if (records.some(({ kind }) => kind === "map"))
    return ["map", typeOf(records.flatMap(({ entries }) => [...entries.values()]))];
  const names = new Set(records.flatMap(({ entries }) => [...entries.keys()]));
  if (records.length > 0)
    return [
      "object",
      Object.fromEntries(
        [...names].map((name) => [name, typeOf(records.flatMap((record) => partAt(record, name) ?? []))]),
      ),
    ];
  return known.length > 0 && known.every(({ kind }) => kind === known[0]!.kind) ? known[0]!.kind : "string";
}

/** As a state holds a value. What is unknown or absent is null. */
export function jsonOf(value: Value | undefined): unknown {
  if (!value || value.kind === "unknown") return null;
  if (isSequence(value)) return value.items.map(jsonOf);
  if (isRecord(value)) return Object.fromEntries([...value.entries].map(([key, entry]) => [key, jsonOf(entry)]));
  return parseJson(valueToJson(value));
}
