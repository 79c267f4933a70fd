import type { Path } from "../../base/index.ts";
import { parseReference } from "../../config/index.ts";
import { isCollectionType, isPrimitiveType, isSequence, partTypes, type Type } from "../../values/index.ts";
import type { Fix } from "../finding.ts";
import type { Spot } from "../stepper/trail.ts";
import { upperFirst } from "./names.ts";
import {
  allParts,
  around,
  attributesFor,
  flattening,
  isListType,
  isMapType,
  rewrite,
  suffixed,
  wrapIn,
} from "./rewrites.ts";
import type { Scene } from "./scene.ts";
import { afterRepetition, type Operand } from "./search.ts";
import { converts } from "./types.ts";

export interface Remedy {
  readonly title?: string;
  readonly cause?: string;
  readonly advice?: string;
  readonly fixes: readonly (Fix | false | undefined)[];
}

/** The resource that a value is an instance of, or holds the instances of. */
function resourceBehind(scene: Scene, culprit: Operand): string | undefined {
  const direct = scene.search.declarationOf(culprit)?.address;
  const { expression } = (afterRepetition(culprit.trail)[0]?.end ?? culprit.trail.end).reduction;
  const reference = expression.kind === "traversal" ? parseReference(expression) : undefined;
  return direct ?? (reference?.kind === "resource" && reference.rest.length === 0 ? reference.address : undefined);
}

/** What was probably meant, going by the shapes of the given and the wanted type. */
export function remedyFor(
  scene: Scene,
  { spot, taker }: { readonly spot: Spot; readonly taker: string },
  culprit: Operand,
  path: Path,
  wanted: Type,
): Remedy {
  const narrow = scene.search.narrowed({ ...spot, path: [...spot.path, ...path] });
  const { expression } = narrow.reduction;
  const { range } = expression;
  const { value } = culprit;
  const given = value.type;
  const isWhole = narrow.path.length === 0;
  const isElement = narrow.path.length === 1;
  const wantedElement = isCollectionType(wanted) ? wanted.element : undefined;
  const holdsObjects =
    !!wantedElement && isPrimitiveType(wantedElement) && allParts(given, ({ kind }) => kind === "object");
  const object = holdsObjects
    ? partTypes(given)[0]!
    : isPrimitiveType(wanted) || (wantedElement && isListType(wanted) && isPrimitiveType(wantedElement))
      ? given
      : undefined;
  const name = typeof path.at(-1) === "string" && !isElement ? String(path.at(-1)) : scene.taker;
  const resource = resourceBehind(scene, culprit);
  const isEach = holdsObjects || isElement;
  const attributes = object && (resource || isEach) ? attributesFor(name, object) : [];

  if (attributes.length > 0) {
    const fixFor = (attribute: string): Fix | false | undefined => {
      const title = isEach ? `Take the ${attribute} of each` : `Take its ${attribute}`;
      if (!isEach)
        return (
          isWhole &&
          (isListType(wanted)
            ? around(scene, title, range, "[", `.${attribute}]`)
            : suffixed(scene, title, expression, `.${attribute}`))
        );
      if (isListType(narrow.reduction.value.type))
        return suffixed(scene, title, expression, `${expression.kind === "splat" ? "" : "[*]"}.${attribute}`);
      return isWhole && isListType(wanted)
        ? around(scene, title, range, "values(", `)[*].${attribute}`)
        : around(scene, title, range, "{ for key, value in ", ` : key => value.${attribute} }`);
    };
    const what = isEach
      ? `whole ${resource ? `instances of ${resource}` : "objects"}`
      : resource
        ? `the whole of ${resource}`
        : "a whole object";
    const meant = attributes.slice(0, 2).join(" or ");
    return {
      title: `${upperFirst(taker)} gets ${what}, where ${isEach ? "each one's" : "its"} ${meant} was meant`,
      cause: `It gets ${what}, and ${attributes.length > 1 ? "an attribute such as " : ""}.${attributes[0]} is missing.`,
      advice: `Add .${attributes[0]}, or whichever attribute is meant.`,
      fixes: attributes.map(fixFor),
    };
  }
  const inList = typeof path.at(-1) === "number" && !isListType(wanted) && isListType(given);
  const ofEach =
    inList && isPrimitiveType(wanted) && allParts(given, ({ kind }) => kind === "object")
      ? attributesFor(name, partTypes(given)[0]!)[0]
      : undefined;
  if (ofEach) {
    const brackets = narrow.around.at(-1)?.expression;
    const mended = `${scene.code(range)}${expression.kind === "splat" ? "" : "[*]"}.${ofEach}`;
    return {
      cause: `It is a list of whole objects, where the ${ofEach} of each was meant, and it is nested in another list.`,
      fixes: [
        isWhole &&
          brackets?.kind === "tuple" &&
          brackets.items.length === 1 &&
          rewrite(scene, `Drop the brackets, and take the ${ofEach} of each`, brackets.range, mended),
      ],
    };
  }
  if (inList) {
    return {
      cause: "The list is nested inside another, and flatten() would join them.",
      advice: "Join the inner lists with flatten().",
      fixes: [
        flattening(
          scene,
          culprit,
          scene.search.narrowed({ ...spot, path: [...spot.path, ...path.slice(0, -1)] }).reduction.expression.range,
        ),
      ],
    };
  }
  if (!isWhole)
    return {
      advice: isListType(given) && wanted.kind === "string" ? "Make one string of it with join()." : undefined,
      fixes: [],
    };
  if (wanted.kind === "string" && isListType(given)) {
    const isText = allParts(given, isPrimitiveType);
    const isSingle = isSequence(value) && value.items.length === 1 && scene.operands.by !== "template";
    return {
      advice: isText
        ? "Make one string of it with join(), or pick one element."
        : "Make one string of it with jsonencode(), or pick one value from it.",
      fixes: [
        isSingle && wrapIn(scene, "Take its only element with one()", range, "one"),
        isText &&
          scene.operands.by === "template" &&
          around(scene, "Join the elements with commas", range, 'join(",", ', ")"),
        ((!isText && scene.operands.by === "template") || /json|polic|definition/.test(name)) &&
          wrapIn(scene, "Encode it with jsonencode()", range, "jsonencode"),
      ],
    };
  }
  if (wanted.kind === "string" && isMapType(given))
    return {
      advice: "Pick one value from it, or make a string of it with jsonencode().",
      fixes: [wrapIn(scene, "Encode it with jsonencode()", range, "jsonencode")],
    };
  if (isListType(wanted) && !isListType(given)) {
    const asOne = !!wantedElement && converts(given, wantedElement);
    const hasCommas = value.kind === "string" && value.value.includes(",");
    return {
      advice: asOne
        ? "Put brackets around it, which makes a list of one."
        : isMapType(given)
          ? "Take its keys() or its values()."
          : undefined,
      fixes: [
        hasCommas
          ? around(scene, "Split it with split()", range, 'split(",", ', ")")
          : asOne && around(scene, "Put it in brackets", range, "[", "]"),
        isMapType(given) && wrapIn(scene, "Take its values()", range, "values"),
      ],
    };
  }
  if (isMapType(wanted) && isListType(given)) {
    const holdsMaps = allParts(given, isMapType);
    const only =
      expression.kind === "tuple" && expression.items.length === 1 ? scene.code(expression.items[0]!.range) : undefined;
    return {
      advice: holdsMaps
        ? "Join the maps with merge(), or give each element a key with a for expression."
        : "Give each element a key, with braces in place of brackets.",
      fixes: [
        partTypes(given).length === 0 && rewrite(scene, "Write {} for an empty map", range, "{}"),
        holdsMaps &&
          (only
            ? rewrite(scene, "Drop the brackets", range, only)
            : wanted.kind === "map" && around(scene, "Join the maps with merge()", range, "merge(", "...)")),
      ],
    };
  }
  if (wanted.kind === "number" && isListType(given) && /^(max|min)\(/.test(taker))
    return {
      cause: `${taker} takes each number as an argument of its own.`,
      advice: "Write ... after the list.",
      fixes: [around(scene, "Spread the list with ...", range, "", "...")],
    };
  const operation = spot.around.at(-1)?.expression;
  if (given.kind === "string" && operation?.kind === "binary" && operation.operator === "+")
    return {
      cause: "+ adds numbers, and does not join strings.",
      advice: 'Join strings in a template, as in "${a}${b}".',
      fixes: [],
    };
  const source = scene.names.nameAt(expression);
  if (wanted.kind === "bool" && scene.operands.by) {
    const test = given.kind === "string" ? ' != ""' : given.kind === "number" ? " > 0" : undefined;
    return {
      cause: "Terraform does not take a value to be true for being there.",
      advice: `Compare it with something, as in ${test ? source + test : `length(${source}) > 0`}.`,
      // What a string should be compared with is anybody's guess.
      fixes: [
        given.kind === "number"
          ? around(scene, `Test ${source} > 0`, range, "", " > 0")
          : !test && around(scene, "Test its length", range, "length(", ") > 0"),
      ],
    };
  }
  return { fixes: [] };
}
