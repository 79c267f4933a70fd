import { untraced, type Path, type Work } from "../../base/index.ts";
import { impliedType, memberAt, type Block } from "../../schema/index.ts";
import { inOrder, keyTree, mapEntriesOf, type KeyTree } from "../../state/index.ts";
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
import { isEmptied, type Attributes } from "./attributes.ts";

export interface Structured {
  readonly value: Value;
  /** Where each flat key ended up. A count is at its collection. */
  readonly paths: ReadonlyMap<string, Path>;
}

/** Flat attributes as the typed object that later releases would hold, with its origins and unknowns, for explaining. */
export function structured(attributes: Attributes | undefined, block: Block, work: Work): Structured {
  if (!attributes) return { value: nullValue(impliedType(block)), paths: new Map() };
  const { value, paths } = new Builder(block, untraced(work)).part(keyTree(attributes), impliedType(block), []);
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
  part(tree: KeyTree<Value> | undefined, type: Type, names: Path): Part {
    if (!tree) return { value: nullValue(type), paths: [] };
    const part = isCollectionType(type) ? this.collection(tree, type, names) : this.other(tree, type, names);
    const member = memberAt(this.block, names);
    return member && "sensitive" in member && member.sensitive
      ? { ...part, value: withMarks(part.value, ["sensitive"]) }
      : part;
  }

  private other(tree: KeyTree<Value>, type: Type, names: Path): Part {
    if (type.kind !== "object") {
      const held = tree.own ?? nullValue(type);
      const converted = isPrimitiveType(type) ? convert(held, type, this.work) : undefined;
      return { value: converted ? (converted.ok ? converted.value : nullValue(type)) : held, paths: [[tree.key, []]] };
    }
    const parts = [...type.attributes].map(
      ([name, inner]) => [name, this.part(tree.parts.get(name), inner, [...names, name])] as const,
    );
    return {
      value: objectValue(
        parts.map(([name, { value }]) => [name, value]),
        type,
      ),
      paths: parts.flatMap(([name, part]) => under(name, part)),
    };
  }

  private collection(tree: KeyTree<Value>, type: CollectionType, names: Path): Part {
    const own: [string, Path] = [`${tree.key}.${type.kind === "map" ? "%" : "#"}`, []];
    if (tree.count?.kind === "unknown") return { value: { ...tree.count, type }, paths: [own] };
    if (type.kind === "map") {
      const entries = mapEntriesOf(tree).map(([key, entry]) => [key, this.other(entry, type.element, names)] as const);
      const value = mapValue(
        entries.map(([name, part]) => [name, part.value]),
        type.element,
      );
      return { value, paths: [own, ...entries.flatMap(([name, part]) => under(name, part))] };
    }
    const parts = isEmptied(tree) ? [] : inOrder(tree).map((item) => this.part(item, type.element, names));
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
