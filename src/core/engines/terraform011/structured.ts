import { untraced, type Path, type Work } from "../../base/index.ts";
import { impliedType, memberAt, type Block } from "../../schema/index.ts";
import {
  convert,
  isCollectionType,
  isPrimitiveType,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  setValue,
  withMarks,
  type CollectionType,
  type SequenceValue,
  type Type,
  type Value,
  type ValueEvent,
} from "../../values/index.ts";
import { partsUnder, positionOf, type Attributes } from "./attributes.ts";

export interface Structured {
  readonly value: Value;
  /** Where each flat key ended up. A count is at its collection. */
  readonly paths: ReadonlyMap<string, Path>;
}

/** Flat attributes as the typed object that later releases would hold, with its origins and unknowns, for explaining. */
export function structured(attributes: Attributes | undefined, block: Block, work: Work): Structured {
  if (!attributes) return { value: nullValue(impliedType(block)), paths: new Map() };
  const { value, paths } = new Builder(block, untraced(work)).part(attributes, "", impliedType(block), []);
  return { value, paths: new Map(paths) };
}

interface Part {
  readonly value: Value;
  /** Relative to this part. */
  readonly paths: readonly (readonly [string, Path])[];
}

function under(step: string | number, { paths }: Part): [string, Path][] {
  return paths.map(([key, path]) => [key, [step, ...path]]);
}

class Builder {
  private readonly block: Block;
  private readonly work: Work<unknown>;

  constructor(block: Block, work: Work<unknown>) {
    this.block = block;
    this.work = work;
  }

  /** `names` leads to the part's member in the schema. */
  part(attributes: Attributes | undefined, key: string, type: Type, names: Path): Part {
    if (!attributes) return { value: nullValue(type), paths: [] };
    const part = isCollectionType(type)
      ? this.collection(attributes, key, type, names)
      : this.other(attributes, key, type, names);
    const member = memberAt(this.block, names);
    return member && "sensitive" in member && member.sensitive
      ? { ...part, value: withMarks(part.value, ["sensitive"]) }
      : part;
  }

  private other(attributes: Attributes, key: string, type: Type, names: Path): Part {
    if (type.kind !== "object") {
      const held = attributes.get(key) ?? nullValue(type);
      const converted = isPrimitiveType(type) ? convert(held, type, this.work) : undefined;
      return { value: converted ? (converted.ok ? converted.value : nullValue(type)) : held, paths: [[key, []]] };
    }
    const groups = partsUnder(attributes, key);
    const parts = [...type.attributes].map(([name, inner]) => {
      return [name, this.part(groups.get(name), key ? `${key}.${name}` : name, inner, [...names, name])] as const;
    });
    return {
      value: objectValue(
        parts.map(([name, { value }]) => [name, value]),
        type,
      ),
      paths: parts.flatMap(([name, part]) => under(name, part)),
    };
  }

  private collection(attributes: Attributes, key: string, type: CollectionType, names: Path): Part {
    const countKey = `${key}.${type.kind === "map" ? "%" : "#"}`;
    const count = attributes.get(countKey);
    const own: [string, Path] = [countKey, []];
    if (count?.kind === "unknown") return { value: { ...count, type }, paths: [own] };
    if (type.kind === "map") {
      const keys = [...attributes.keys()].filter((whole) => whole !== countKey);
      const entries = keys.map(
        (whole) => [whole.slice(key.length + 1), this.other(attributes, whole, type.element, names)] as const,
      );
      const value = mapValue(
        entries.map(([name, part]) => [name, part.value]),
        type.element,
      );
      return { value, paths: [own, ...entries.flatMap(([name, part]) => under(name, part))] };
    }
    const groups = count?.kind === "string" && count.value === "0" ? [] : [...partsUnder(attributes, key)];
    const parts = groups
      .sort(([a], [b]) => positionOf(a) - positionOf(b))
      .map(([step, group]) => this.part(group, `${key}.${step}`, type.element, names));
    const items = parts.map(({ value }) => value);
    const { value, places } =
      type.kind === "set" ? this.set(items, type.element) : { value: listValue(items, type.element), places: [] };
    return { value, paths: [own, ...parts.flatMap((part, index) => under(places[index] ?? index, part))] };
  }

  private set(items: readonly Value[], element: Type): { value: SequenceValue; places: readonly number[] } {
    let places: readonly number[] = [];
    const trace = (event: ValueEvent): void => void (places = event.kind === "set-built" ? event.places : places);
    return { value: setValue(items, element, { ...this.work, trace }), places };
  }
}
