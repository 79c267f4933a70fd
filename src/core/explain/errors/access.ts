import { goQuote, type Range } from "../../base/index.ts";
import { isSequence, partTypes } from "../../values/index.ts";
import { counted, listing, shortType, withArticle } from "../draw/words.ts";
import { keyText } from "../stepper/reductions.ts";
import { kindOf } from "../stepper/remarks.ts";
import { reach, type Hop, type Spot } from "../stepper/trail.ts";
import { upperFirst } from "./names.ts";
import { meantAs, namesIn } from "./near.ts";
import { countsAtMostOne, pickingFixes } from "./picking.ts";
import type { Told } from "./refusal.ts";
import {
  allParts,
  flattening,
  hasAttribute,
  isListType,
  literalBehind,
  misspeltKeyFix,
  renamed,
  rewrite,
  wrapIn,
} from "./rewrites.ts";
import type { Scene } from "./scene.ts";
import type { Operand } from "./search.ts";

/** An attribute, a key or an index that is asked of a value which does not have it. */
export interface Access {
  readonly spot: Spot;
  readonly receiver: Operand;
  /** Where the key is computed, and not written in place. */
  readonly key?: Operand;
  /** Of `.name` or `[key]`. */
  readonly range: Range;
}

export function accessAt(scene: Scene, spot: Spot, range: Range): Access | undefined {
  const receiver = scene.search.receiver(spot, range);
  const { expression } = spot.reduction;
  return (
    receiver && {
      spot,
      receiver,
      range,
      key: expression.kind === "index" ? scene.search.part(spot, expression.key) : undefined,
    }
  );
}

/** The source from the refused step to the end of the reference: `.id`, `.tags["a"]`. */
function restOf(scene: Scene, { spot, range }: Access, after: boolean = false): string {
  return scene.trace.source.text({
    ...range,
    start: after ? range.end : range.start,
    end: spot.reduction.expression.range.end,
  });
}

export function indexOutOfRange(scene: Scene, access: Access): Told {
  const { receiver, key, range, spot } = access;
  const { picture } = scene;
  const index = key ? picture.text(key.value) : picture.quote(range).replaceAll(/[[\].]/g, "");
  const size = isSequence(receiver.value) && !picture.hides(receiver.value) ? receiver.value.items.length : undefined;
  const counts = receiver.trail.hops.at(-1)?.repeats ? receiver.trail.hops.slice(0, -1) : undefined;
  const noun = counts ? "instance" : "element";
  const has =
    size === undefined
      ? "is too short"
      : size === 0
        ? counts
          ? "has a count of 0"
          : "is empty"
        : `has ${counted(size, noun)}, so its last index is ${size - 1}`;
  const why = counts
    ? scene.names.provenance({ ...receiver, trail: { ...receiver.trail, hops: counts } }, "The count")
    : scene.names.provenance(receiver);
  if (key) scene.drawTrail(key);
  scene.drawTrail(receiver).drawOperand(receiver, [`${upperFirst(receiver.name)} ${has}.`]);
  scene.drawRefusal("Asked for", { text: `[${index}]`, note: `no such ${noun}` }, [
    key ? `${upperFirst(key.name)} is ${index}, and there is no such ${noun}.` : `There is no ${noun} ${index}.`,
  ]);
  const whole = spot.reduction.expression.range;
  const source = scene.code(receiver.range);
  const rest = restOf(scene, access, true);
  const isFirst = size === 0 && index === "0" && !receiver.name.startsWith("an element");
  return scene.done({
    title: `${receiver.name} has no ${noun} ${index}`,
    summary: [
      `${receiver.name} ${has}${key ? `, but ${key.name} is ${index}` : ""}.`,
      why,
      key && scene.names.provenance(key, "The index"),
    ],
    advice:
      size === 0
        ? `Read it only where it exists: under the same condition, or through one() or try().`
        : "Derive the index from the length of this list, or give the list an element for each index.",
    fixes: [
      isFirst &&
        rewrite(scene, "Take null where there is none, with one()", whole, `one(${source}${rest && `[*]${rest}`})`),
    ],
  });
}

export function missingKey(scene: Scene, access: Access): Told {
  const { receiver, key, range } = access;
  const { picture } = scene;
  const isHidden = picture.hides(receiver.value) || (!!key && picture.hides(key.value));
  const asked = isHidden ? undefined : (keyText(key?.value) ?? scene.operands.key?.toString());
  const text = asked === undefined ? "that key" : goQuote(asked);
  const keys = picture.hides(receiver.value) ? undefined : namesIn(receiver.value);
  const near = asked !== undefined && keys ? meantAs(asked, keys) : undefined;
  const repeated = scene.search.declarationOf(receiver);
  const noun = repeated?.declared.forEach && !repeated.isInstance ? "instance" : "key";
  const has = !keys
    ? "is sensitive"
    : keys.length === 0
      ? "is empty"
      : `has ${keys.length === 1 ? `only the ${noun}` : `the ${noun}s`} ${listing(keys, 5, goQuote)}`;
  if (key?.trail.hops.length) scene.drawTrail(key).drawOperand(key).clear();
  else scene.drawTrail(receiver);
  scene.drawOperand(
    receiver,
    [`${upperFirst(receiver.name)} ${has}.`],
    near ? [{ path: [near], note: "the nearest" }] : [],
  );
  scene.drawRefusal(
    "Asked for",
    { text: asked === undefined ? "(sensitive value)" : `[${text}]`, note: `no such ${noun}` },
    [`None of them is ${text}.`],
  );
  const literal = key && literalBehind(key);
  return scene.done({
    title: `${receiver.name} has no ${noun} ${asked === undefined ? "of that name" : text}`,
    summary: [
      `${receiver.name} ${has}, and is asked for ${text}${key && key.trail.hops.length === 0 ? `, which is ${key.name}` : ""}.`,
      noun === "instance" &&
        /^\d+$/.test(asked ?? "") &&
        "It has for_each, not count, so its instances have keys and no numbers.",
      key ? scene.names.provenance(key, "The key") : undefined,
      !key?.trail.hops.length && scene.names.provenance(receiver),
      near && `Was ${goQuote(near)} meant?`,
    ],
    advice: "Correct the key or add it. If it may be absent, give a default with lookup() or try().",
    fixes: [
      !!near &&
        (literal
          ? rewrite(scene, `Write ${goQuote(near)}`, literal, goQuote(near))
          : !key && renamed(scene, range, asked!, near)),
    ],
  });
}

/** The variable whose type drops an attribute that it is given. */
function dropper(scene: Scene, { trail }: Operand, name: string): Hop | undefined {
  return trail.hops.findLast(
    (hop) => scene.trace.source.variable(hop.name) && namesIn(reach(hop.whole.value, hop.path)!).includes(name),
  );
}

export function missingAttribute(scene: Scene, access: Access): Told {
  const { receiver, range, spot } = access;
  const { name = "" } = scene.operands;
  const { picture } = scene;
  const { type } = receiver.value;
  const repeated = scene.search.declarationOf(receiver);
  const splat = spot.around.findLast(({ expression }) => expression.kind === "splat");
  const isWrapped = receiver.name.startsWith("an element") && splat?.parts[0]?.value === spot.reduction.parts[0]?.value;
  const inEach = allParts(type, (part) => hasAttribute(part, name));
  const isKeyed = !!repeated?.declared.forEach && !repeated.isInstance;
  scene.drawTrail(receiver);

  if (inEach || isKeyed) {
    const source = isWrapped ? splat!.parts[0]!.expression : undefined;
    const subject = source ? scene.names.nameAt(source) : receiver.name;
    const is = isKeyed
      ? `${repeated.address} has for_each, so it is a map of its instances`
      : `${subject} is a map of objects`;
    const how = source
      ? "A splat does not go through a map: it wraps the whole map in a list of one, and looks there"
      : "No element is picked, so Terraform looks in the map itself";
    scene.drawOperand({ ...receiver, name: subject }, [`${upperFirst(is)}.`]);
    scene.drawRefusal("Asked for", { text: `.${name}`, note: "not a key of the map" }, [`${how} for a key ${name}.`]);
    return scene.done({
      title: `${subject} is a map, and only its elements have ${name}`,
      summary: [`${is}.`, `${how} for ${name}.`, !isKeyed && scene.names.provenance({ ...receiver, name: subject })],
      advice: `Pick one element by its key, or take ${name} from all of them with values(…)[*].${name}.`,
      fixes: source
        ? [wrapIn(scene, "Go through its values()", source.range, "values")]
        : pickingFixes(scene, receiver.range, "for_each"),
    });
  }

  const names = picture.hides(receiver.value) ? [] : namesIn(receiver.value);
  const near = meantAs(name, names);
  const dropped = picture.hides(receiver.value) ? undefined : dropper(scene, receiver, name);
  const noun = repeated && "source" in repeated.declared ? "output" : "attribute";
  const has = names.length > 0 && names.length <= 8 && `It has only ${listing(names, 8)}.`;
  const first = receiver.trail.hops[0];
  const culprit = first && first.path.length > 0 && !dropped ? scene.names.nameOf(first) : receiver.name;
  scene.drawOperand(
    receiver,
    [
      `${upperFirst(receiver.name)} is ${kindOf(picture, receiver.value)}.`,
      dropped && `The type of ${dropped.name} has dropped ${name}.`,
    ],
    near ? [{ path: [near], note: "the nearest" }] : [],
  );
  scene.drawRefusal("Asked for", { text: `.${name}`, note: `no such ${noun}` }, [`It has no ${noun} named ${name}.`]);
  return scene.done({
    title: `${culprit} has no ${noun} ${name}`,
    summary: dropped
      ? [
          `${name} is given to ${dropped.name}, but the variable's type does not name it, so it is dropped before ${receiver.name}.${name} is read.`,
        ]
      : [
          `${receiver.name} has no ${noun} named ${name}.`,
          has,
          scene.names.provenance(receiver),
          near && `Was ${near} meant?`,
        ],
    advice: dropped
      ? `Add ${name} to the type of ${dropped.name}.`
      : noun === "output"
        ? `Declare an output named ${name} in the module.`
        : `Correct the name or add it. If it may be absent, read it with try(), or declare it with optional().`,
    fixes:
      dropped || !near
        ? []
        : [renamed(scene, range, name, near), misspeltKeyFix(scene, receiver, near, name)].toSorted(() =>
            culprit === receiver.name ? 0 : -1,
          ),
  });
}

export function noAttributes(scene: Scene, access: Access): Told {
  const { receiver, range, spot } = access;
  const { name = "" } = scene.operands;
  const { picture } = scene;
  const { value } = receiver;
  const type = withArticle(value.kind === "tuple" ? "list" : shortType(value.type));
  const inEach =
    allParts(value.type, (part) => hasAttribute(part, name) || part.kind === "map" || part.kind === "dynamic") ||
    (isListType(value.type) && partTypes(value.type).length === 0);
  const { end, hops } = receiver.trail;
  // Taken from a list by a loop or a dynamic block, it is one level of a nested list.
  const iterated = receiver.name.endsWith(".value") ? hops.at(-1) : undefined;
  const [holder, position] = iterated
    ? [iterated.whole, iterated.path]
    : [end.reduction, end.reduction === receiver.spot.reduction ? [] : end.path];
  const outer = isListType(value.type) && position.length === 1 && isListType(holder.value.type) ? holder : undefined;
  const repeated = scene.search.declarationOf(receiver);
  const nested = outer && scene.names.nameAt(outer.expression);
  const cause = nested
    ? `${nested} is a list of lists, so each element${receiver.name.startsWith("an element") ? "" : `, ${receiver.name},`} is itself a list and has no attribute ${name}. Nested for expressions stay nested until flatten() joins them.`
    : repeated?.declared.count
      ? `${repeated.address} has count, so it is a list of instances, even if there is only one. Only an instance has ${name}.`
      : `${receiver.name} is ${picture.hides(value) || !("value" in value) ? type : `the ${value.kind} ${picture.text(value)}`}, which has no attributes${inEach ? `. Only its elements have ${name}` : `, so there is no ${name} to read`}.`;
  const isSetKey = receiver.name === "each.value" && hops.at(-1)?.whole.value.kind === "set";
  scene.drawTrail(receiver, "this one").drawOperand(receiver);
  scene.drawRefusal("Asked for", { text: `.${name}`, note: `${type} has no attributes` }, [
    `${upperFirst(type)} has no attributes.`,
  ]);
  const size = repeated?.declared.count
    ? countsAtMostOne(scene, repeated.declared.count.range)
    : isSequence(value) && value.items.length === 1
      ? "at most one"
      : undefined;
  const read = hops
    .map((hop) => hop.end.reduction.expression)
    .some((each) => scene.code(each.range)?.endsWith(`.${name}`));
  return scene.done({
    title: nested
      ? `${nested} is a list of lists, and needs flatten()`
      : `${receiver.name} is ${type}, and has no attribute ${name}`,
    summary: [
      cause,
      isSetKey && "Over a set, each.value is just the element, the same as each.key.",
      !repeated && scene.names.provenance(receiver),
    ],
    advice: nested
      ? "Put flatten() around the outer for expression."
      : inEach
        ? "Pick one element by its index, or take the attribute from all of them with [*]."
        : `Drop .${name}, or pass the whole object in place of this value.`,
    fixes: outer
      ? [flattening(scene, receiver, outer.expression.range)]
      : inEach
        ? pickingFixes(
            scene,
            receiver.range,
            repeated ? "count" : value.type.kind === "set" ? "set" : "list",
            size,
            spot.reduction.expression.range.end,
          )
        : [read && rewrite(scene, `Drop .${name}`, range, "")],
  });
}

export function notIndexable(scene: Scene, { receiver, key, range }: Access): Told {
  const asked = key ? scene.picture.text(key.value) : scene.picture.quote(range).replace(/^\[(.*)\]$/s, "$1");
  const { type } = receiver.value;
  const is = kindOf(scene.picture, receiver.value);
  const takes =
    type.kind === "set"
      ? "whose elements have no positions or keys"
      : isListType(type)
        ? "whose elements are picked by number"
        : type.kind === "map" || type.kind === "object"
          ? "whose elements are picked by a string"
          : "which has no elements";
  scene
    .drawTrail(receiver)
    .drawOperand(receiver)
    .drawRefusal("Asked for", { text: `[${asked}]` }, [`It is ${is}, ${takes}.`]);
  const repeated = scene.search.declarationOf(receiver);
  return scene.done({
    title: `${receiver.name} cannot be indexed by ${asked}`,
    summary: [
      `${receiver.name} is ${is}, ${takes}, and it is asked for ${asked}.`,
      repeated?.declared.count
        ? `${repeated.address} has count, not for_each, so its instances have numbers.`
        : scene.names.provenance(receiver),
      key && scene.names.provenance(key, "The key"),
    ],
    advice: isListType(type)
      ? "To pick by name, first make a map of it with a for expression."
      : "Drop the index, or give a collection here.",
    fixes: ["value" in receiver.value && asked === "0" && rewrite(scene, "Drop [0]", range, "")],
  });
}
