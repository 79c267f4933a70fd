import { checkLimit } from "../base/index.ts";
import {
  isCollectionType,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  setValue,
  type Type,
  type Value,
} from "../values/index.ts";

/** Flat keys such as `tags.%` and `ingress.123.port`, split at their dots. */
export interface KeyTree<Leaf> {
  /** The whole flat key of this node. The root's is empty. */
  readonly key: string;
  /** What that very key holds. */
  own?: Leaf;
  /** What `KEY.#` or `KEY.%` holds. */
  count?: Leaf;
  /** The count is under `#`, as a list's or a set's is. */
  isSequence?: boolean;
  readonly parts: Map<string, KeyTree<Leaf>>;
}

export function keyTree<Leaf>(flat: Iterable<readonly [key: string, leaf: Leaf]>): KeyTree<Leaf> {
  const root: KeyTree<Leaf> = { key: "", parts: new Map() };
  for (const [key, leaf] of flat) {
    const steps = key.split(".");
    checkLimit("nesting", steps.length);
    const counter = /(?:^|\.)[#%]$/.test(key) && steps.pop();
    let node = root;
    for (const step of steps) {
      if (!node.parts.has(step))
        node.parts.set(step, { key: node.key ? `${node.key}.${step}` : step, parts: new Map() });
      node = node.parts.get(step)!;
    }
    Object.assign(node, counter ? { count: leaf, isSequence: counter === "#" } : { own: leaf });
  }
  return root;
}

/** A list's elements by position, or a set's by hash code. A code that starts with `~` is that of an unknown member. */
export function inOrder<Leaf>({ parts }: KeyTree<Leaf>): KeyTree<Leaf>[] {
  const position = (step: string): number => Number(step.replace("~", ""));
  return [...parts].sort(([a], [b]) => position(a) - position(b)).map(([, part]) => part);
}

/** A map's entries. Their keys may have dots in them, so they lie at any depth. */
export function mapEntriesOf<Leaf>(map: KeyTree<Leaf>, below: KeyTree<Leaf> = map): [string, KeyTree<Leaf>][] {
  return [...below.parts.values()].flatMap((part) => {
    const deeper = mapEntriesOf(map, part);
    return part.own === undefined ? deeper : [[part.key.slice(map.key.length + 1), part], ...deeper];
  });
}

/** The value of this type that the keys stand for. `scalar` reads one key's text. */
export function expandFlat<Text>(
  type: Type,
  tree: KeyTree<Text> | undefined,
  scalar: (text: Text, type: Type) => Value,
): Value {
  if (!tree || (tree.key === "" && tree.parts.size === 0)) return nullValue(type);
  if (type.kind === "object")
    return objectValue(
      Array.from(type.attributes, ([name, own]) => [name, expandFlat(own, tree.parts.get(name), scalar)]),
      type,
    );
  if (!isCollectionType(type)) return tree.own === undefined ? nullValue(type) : scalar(tree.own, type);
  const element = (part: KeyTree<Text>): Value => expandFlat(type.element, part, scalar);
  if (type.kind === "map")
    return mapValue(
      mapEntriesOf(tree).map(([key, part]) => [key, element(part)]),
      type.element,
    );
  return (type.kind === "set" ? setValue : listValue)(inOrder(tree).map(element), type.element);
}
