import {
  FLAGS,
  type Flag,
  type Spans,
  type StoredFacts,
  type StoredMember,
  type StoredType,
  type TypeFile,
  type Validator,
} from "../../core/harvest.ts";
import { byKey, type Field, type HarvestedType } from "../model.ts";

/** A type in each release, by the release's position in the catalog. */
export type History = readonly (HarvestedType | undefined)[];

/** Gives each distinct thing one position. */
class Table<Item> {
  readonly items: Item[] = [];
  private readonly positions = new Map<string, number>();

  add(item: Item): number {
    const key = JSON.stringify(item);
    if (!this.positions.has(key)) this.positions.set(key, this.items.push(item) - 1);
    return this.positions.get(key)!;
  }
}

/** The same histories always give the same file. */
export function packTypes(histories: ReadonlyMap<string, History>): TypeFile {
  const members = new Table<StoredMember>();
  const blocks = new Table<number[]>();
  const validators = new Table<Validator>();
  const packed = new Map<readonly Field[], number>();

  function packBody(body: readonly Field[]): number {
    if (!packed.has(body)) {
      const positions = body.map((field) =>
        members.add(
          packField(field, field.body && packBody(field.body), field.validator && validators.add(field.validator)),
        ),
      );
      packed.set(body, blocks.add(positions));
    }
    return packed.get(body)!;
  }

  function packHistory(history: History): StoredType[] {
    const variants = new Table<Omit<StoredType, "in">>();
    const variantOf = history.map(
      (type) => type && variants.add(tidy({ ...type, body: undefined, block: packBody(type.body) })),
    );
    return variants.items.map((variant, index) => ({
      in: spansOf(variantOf.map((found) => found === index)),
      ...variant,
    }));
  }

  const types = Object.fromEntries(
    [...histories.keys()].toSorted().map((key) => [key, packHistory(histories.get(key)!)]),
  );
  return { members: members.items, blocks: blocks.items, validators: validators.items, types };
}

function packField(
  { name, form, shape, body: _body, code: _code, ...rest }: Field,
  block: number | undefined,
  validator: number | undefined,
): StoredMember {
  const flags = Object.entries(FLAGS)
    .flatMap(([flag, letter]) => (rest[flag as Flag] ? [letter] : []))
    .join("");
  const facts: StoredFacts = tidy(
    Object.fromEntries(Object.entries({ ...rest, [form]: block, validator }).filter(([key]) => !(key in FLAGS))),
  );
  return Object.keys(facts).length > 0 ? [name, shape, flags, facts] : [name, shape, flags];
}

/** With sorted keys, and without what says nothing: only a default can be false. */
function tidy<Facts extends object>(facts: Facts): Facts {
  const entries = Object.entries(facts).filter(
    ([key, value]) => value !== undefined && (value !== false || key === "default"),
  );
  return Object.fromEntries(byKey(entries)) as Facts;
}

export function spansOf(holds: readonly boolean[]): Spans {
  return holds.flatMap((held, at) => (held ? [...(holds[at - 1] ? [] : [at]), ...(holds[at + 1] ? [] : [at])] : []));
}
