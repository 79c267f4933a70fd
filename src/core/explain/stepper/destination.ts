import { formatPath, type Path } from "../../base/index.ts";
import type { Reduction } from "../../evaluate/index.ts";
import { formatKey } from "../../state/index.ts";
import { isRecord, isSequence, keyedPartsOf, partAt, sameType, type Value } from "../../values/index.ts";
import { excerpt } from "../draw/window.ts";
import { counted, listing, shortType, withArticle } from "../draw/words.ts";
import { within } from "../read/source.ts";
import type { Item } from "../step.ts";
import { isChanged, leavesOf } from "../stories/conversion.ts";
import type { Narrator } from "./narrator.ts";
import type { Occurrence, Occurrences } from "./occurrences.ts";

/** What the place where an expression stands does with its value: converts it, or makes instances or blocks of it. */
export function tellDestination(
  narrator: Narrator,
  occurrences: Occurrences,
  occurrence: Occurrence,
  reduction: Reduction,
): void {
  const { trace } = occurrences;
  const { site, event } = occurrence;
  const { range } = event.expression;
  const { picture } = narrator;
  const given = picture.side();
  const tell = (
    label: string,
    caption: readonly (string | false | undefined)[],
    written: Item,
    title: string,
    items: readonly Item[],
  ): void =>
    narrator.tell({
      label,
      caption,
      panels: [
        { key: narrator.columnOf([reduction]), title: "The value", items: [written] },
        { title, items },
      ],
      focus: reduction,
    });

  const instances = trace
    .events("instances-expanded", site.phase)
    .find((each) => each.site.address === site.address && within(each.event.range, range))?.event;
  if (instances?.keys) {
    const { keys, by } = instances;
    const written = given.item(reduction.value, { depth: 1 });
    const items = excerpt("instances", keys, (key, index) => {
      const source = written.children?.length === keys.length ? written.children[index] : undefined;
      return {
        id: `instance${index}`,
        text: `${trace.place(site.address).local}${formatKey(key)}`,
        from: [source?.id ?? written.id],
        element: source?.element,
      };
    });
    const how =
      by === "count"
        ? "count numbers the instances from 0"
        : reduction.value.kind === "set"
          ? "for_each makes an instance for each element of the set, which is its key"
          : "for_each makes an instance for each key, with its value as each.value";
    return tell(
      "Instances",
      [`${how}. That makes ${counted(keys.length, "instance")} of ${site.address}.`],
      written,
      "Instances",
      items,
    );
  }

  const dynamic = trace
    .events("dynamic-expanded", site.phase)
    .find((each) => each.event.forEach === event.value)?.event;
  if (dynamic && !dynamic.unknown && !picture.hides(reduction.value)) {
    const written = given.item(reduction.value, { depth: 1 });
    const made = picture.side();
    const items = excerpt("blocks", dynamic.blocks, ({ block }, index) =>
      made.item(block, { depth: 0, from: [written.children?.[index]?.id ?? written.id] }),
    );
    return tell(
      "Blocks",
      [
        `The dynamic block makes a block for each element, with the element as ${dynamic.iterator}.value. That makes ${counted(dynamic.blocks.length, "block")}.`,
      ],
      written,
      formatPath(dynamic.path),
      items,
    );
  }

  if (
    reduction.value.kind === "null" &&
    site.attribute &&
    trace.place(site.address).resource &&
    !dynamic &&
    !instances
  ) {
    const name = formatPath(site.attribute);
    return tell(
      "Unset",
      [`Setting ${name} to null is the same as leaving it out.`],
      given.item(reduction.value),
      name,
      [{ id: "unset", text: "not set", state: "muted" }],
    );
  }

  const converted = convertedValue(occurrences, occurrence, reduction.value);
  const from = reduction.value;
  if (!converted || from.kind === "null" || from.type.kind === "dynamic" || sameType(from.type, converted.type)) return;
  const isHidden = picture.hides(from);
  const [dropped, filled] = isHidden ? [[], []] : [lackingIn(converted, from), lackingIn(from, converted)];
  const changed = isHidden ? [] : leavesOf(from, converted).filter(isChanged);
  const merged = !isHidden && isSequence(from) && isSequence(converted) && converted.items.length < from.items.length;
  const written = given.item(from, { marked: dropped.map((path) => ({ path, state: "removed", note: "dropped" })) });
  const result = picture
    .side(given)
    .item(converted, { marked: filled.map((path) => ({ path, state: "added", note: "default" })) });
  const taker = site.attribute?.findLast((step) => typeof step === "string") ?? site.address;
  const caption = [
    `${taker} takes ${withArticle(shortType(converted.type))}, so Terraform converts the value.`,
    converted.kind === "set" && `A set sorts its elements${merged ? ", and holds each only once" : ""}.`,
    changed.length > 0 &&
      `On the way, ${listing(changed, 3, (leaf) => `${picture.text(leaf.from)} becomes ${picture.text(leaf.to)}`)}.`,
    dropped.length > 0 && `It drops ${listing(dropped, 3, formatPath)}, which the type does not name.`,
    filled.length > 0 && `It fills in ${listing(filled, 3, formatPath)}.`,
  ];
  tell("Converted", caption, written, `As ${shortType(converted.type)}`, [result]);
}

/** The value as the variable or the argument holds it. */
function convertedValue(
  occurrences: Occurrences,
  { site, event, attribute }: Occurrence,
  value: Value,
): Value | undefined {
  const { trace } = occurrences;
  const variable = attribute === "" && !trace.terraform011 ? trace.source.variable(site.address) : undefined;
  if (variable) return occurrences.asDeclared(variable, value, site.address);
  return trace
    .events("argument-set", site.phase)
    .find((each) => each.event.written === event.value && each.site.address === site.address)?.event.converted;
}

/** The paths of the attributes that `other` has and `value` lacks. Elements of a set cannot be paired by position. */
function lackingIn(value: Value, other: Value, path: Path = []): Path[] {
  if (value.kind === "set" || other.kind === "set") return [];
  return [...keyedPartsOf(other)].flatMap(([step, part]) => {
    const own = partAt(value, step);
    return own ? lackingIn(own, part, [...path, step]) : isRecord(value) ? [[...path, step]] : [];
  });
}
