import { hasMark, isPrimitiveType, isSequence, partTypes } from "../../values/index.ts";
import { withArticle } from "../draw/words.ts";
import type { Fix } from "../finding.ts";
import { kindOf } from "../stepper/remarks.ts";
import { upperFirst } from "./names.ts";
import type { Told } from "./refusal.ts";
import {
  allParts,
  around,
  distinguishing,
  distinguishingPair,
  flattening,
  isListType,
  isMapType,
  rewrite,
  wrapIn,
} from "./rewrites.ts";
import type { Scene } from "./scene.ts";
import type { Operand } from "./search.ts";
import { typeText } from "./types.ts";

const REPETITION_NEEDS = new Map(
  Object.entries({
    count: "a whole number, zero or more",
    for_each: "a map or a set of strings",
    dynamic: "a list, a set or a map",
  }),
);

/** `count` or `for_each` is given a value of a type that it does not take. */
export function repetitionType(scene: Scene, operand: Operand): Told {
  const { by = "for_each" } = scene.operands;
  const { picture } = scene;
  const { value, name } = operand;
  const { type } = value;
  if (hasMark(value, "ephemeral")) return ephemeral(scene, operand, by);
  const needs = REPETITION_NEEDS.get(by)!;
  const taker = by === "dynamic" ? "the dynamic block" : by;
  const element = isListType(type) ? partTypes(type)[0] : undefined;
  const holdsNull =
    isSequence(value) && !picture.hides(value) && value.kind === "set"
      ? value.items.findIndex(({ kind }) => kind === "null")
      : -1;
  const of =
    element && element.kind !== "dynamic" && allParts(type, ({ kind }) => kind === element.kind)
      ? ` of ${isListType(element) ? "list" : element.kind}s`
      : "";
  const is =
    holdsNull !== -1
      ? "a set that holds a null"
      : "value" in value && !picture.hides(value)
        ? `the ${value.kind} ${picture.text(value)}`
        : isListType(type)
          ? `a ${type.kind}${of}`
          : withArticle(scene.names.typeOf(value));
  const why =
    by !== "for_each" || !isListType(type)
      ? undefined
      : partTypes(type).some(isListType)
        ? "Its elements are lists, which cannot be keys. Nested for expressions stay nested until flatten() joins them."
        : type.kind === "set"
          ? "The elements of a set become the instances' keys, so they must be strings."
          : `A ${type.kind === "tuple" ? "tuple, like any list," : "list"} has only positions, and for_each needs a key to name each instance by.`;
  const declared = operand.trail.hops
    .map((hop) => ({ name: hop.name, type: scene.trace.source.variable(hop.name)?.type }))
    .findLast((each) => each.type?.kind === type.kind);
  scene
    .drawTrail(operand)
    .drawOperand(
      operand,
      [`${upperFirst(name)} is ${kindOf(picture, value)}.`],
      holdsNull === -1 ? [] : [{ path: [holdsNull], state: "error" }],
    );
  scene.drawRefusal(`${upperFirst(taker)} needs`, { text: needs }, [`${upperFirst(taker)} needs ${needs}.`, why]);
  const declaration = scene.search.declarationOf(operand);
  const counted = declaration?.declared.count && declaration;
  const { advice, fixes } = remedy(scene, operand, by, holdsNull !== -1);
  return scene.done({
    title: `${taker} gets ${is}, and needs ${needs}`,
    summary: [
      `${name} is ${is}.`,
      why ?? `${upperFirst(taker)} needs ${needs}.`,
      counted ? `${counted.address} has count, so it is a list of its instances.` : scene.names.provenance(operand),
      declared && isListType(type) && `${declared.name} is declared as ${typeText(declared.type!)}.`,
    ],
    advice,
    fixes,
  });
}

function ephemeral(scene: Scene, operand: Operand, by: string): Told {
  const why = `An ephemeral value may differ between plan and apply, and the instances that ${by} makes may not.`;
  scene
    .drawTrail(operand)
    .drawOperand(operand, [`${operand.name} is ephemeral.`])
    .drawRefusal(by, { text: "ephemeral" }, [why]);
  return scene.done({
    title: `${by} gets an ephemeral value`,
    summary: [`${operand.name} is ephemeral.`, why, scene.names.provenance(operand)],
  });
}

function remedy(
  scene: Scene,
  operand: Operand,
  by: string,
  holdsNull: boolean,
): { advice?: string; fixes: (Fix | false | undefined)[] } {
  const { value, range, spot } = operand;
  const { type } = value;
  const { expression } = spot.reduction;
  if (type.kind === "bool") {
    const [yes, no] = by === "count" ? ["1", "0"] : by === "dynamic" ? ["[1]", "[]"] : ['toset(["this"])', "toset([])"];
    const loose = expression.kind === "conditional";
    return {
      advice: `Write CONDITION ? ${yes} : ${no}.`,
      fixes: [
        around(scene, `Make it ? ${yes} : ${no}`, range, loose ? "(" : "", `${loose ? ")" : ""} ? ${yes} : ${no}`),
      ],
    };
  }
  if (by === "count")
    return isListType(type) || isMapType(type)
      ? { advice: "Count its elements with length().", fixes: [wrapIn(scene, "Take its length()", range, "length")] }
      : { fixes: [] };
  if (type.kind === "number")
    return {
      advice: by === "dynamic" ? "Make a list of that length with range()." : "To make so many instances, use count.",
      fixes: [by === "dynamic" && wrapIn(scene, "Make a list with range()", range, "range")],
    };
  if (type.kind === "string")
    return {
      advice: "Make a set of one with toset([…]).",
      fixes: [around(scene, "Make a set of it", range, "toset([", "])")],
    };
  if (!isListType(type)) return { fixes: [] };

  // toset() was no help, so the remedy starts from what it is given.
  const inner =
    expression.kind === "call" && expression.name === "toset" && expression.args[0] ? expression.args[0].range : range;
  const source = scene.code(inner) ?? "";
  const keyed = (title: string, names: string, entry: string): Fix | undefined =>
    rewrite(scene, title, range, `{ for ${names} in ${source} : ${entry} }`);
  if (holdsNull)
    return {
      advice: "Leave the nulls out with compact().",
      fixes: [wrapIn(scene, "Leave out nulls with compact()", inner, "compact")],
    };
  const parts = partTypes(type);
  const made = [operand.trail, ...operand.trail.hops].flatMap(({ end }) => [...end.around, end.reduction]);
  if (parts.some(isListType) && made.some(({ expression: each }) => each.kind === "call" && each.name === "setproduct"))
    return {
      advice: "Make a map with a for expression, keyed by the elements of each combination.",
      fixes: [keyed("Key each by its joined elements", "item", 'join("/", item) => item')],
    };
  if (parts.some(isListType)) {
    const flat = flattening(scene, operand, inner);
    const asSet = inner === range ? wrapIn(scene, "", range, "toset")?.edits : [];
    const isText = parts.flatMap(partTypes).every(isPrimitiveType);
    return {
      advice: "Join the inner lists with flatten(), then give each element a key.",
      fixes: [isText && flat && asSet && { ...flat, edits: [...asSet.slice(0, 1), ...flat.edits, ...asSet.slice(1)] }],
    };
  }
  if (parts.every(({ kind }) => kind === "string" || kind === "dynamic")) {
    const isKnown = !isSequence(value) || value.items.every(({ kind }) => kind !== "unknown");
    return isKnown
      ? {
          advice: "Turn it into a set with toset().",
          fixes: [wrapIn(scene, "Turn it into a set with toset()", range, "toset")],
        }
      : {
          advice:
            "Its elements are unknown until apply, so they cannot be keys. Key them by index, or by names that are written.",
          fixes: [keyed("Key the instances by index", "index, value", "index => value")],
        };
  }
  if (parts.every(isPrimitiveType))
    return {
      advice: "Make strings of the elements, in a set or as the keys of a map.",
      fixes: [keyed("Make each element its own key", "value", "tostring(value) => value")],
    };
  // The attributes of an instance may change, and its index is what names it.
  const isKeyless = scene.picture.hides(value) || !!scene.search.declarationOf(operand);
  const key = isKeyless ? undefined : distinguishing(value);
  const pair = isKeyless || key ? undefined : distinguishingPair(value);
  if (pair) {
    const entry = `"\${item.${pair[0]}}/\${item.${pair[1]}}" => item`;
    return {
      advice: `Make a map with a for expression, keyed by ${pair.join(" and ")} together.`,
      fixes: [keyed(`Key the instances by ${pair.join(" and ")}`, "item", entry)],
    };
  }
  return {
    advice: `Make a map with a for expression, keyed by something that is different for each element${key ? `, such as ${key}` : ""}.`,
    fixes: [
      key
        ? keyed(`Key the instances by ${key}`, "item", `item.${key} => item`)
        : keyed("Key the instances by index", "index, item", "index => item"),
    ],
  };
}
