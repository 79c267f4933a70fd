import { formatPath, type Operands } from "../../../base/index.ts";
import { listing, withArticle } from "../../draw/words.ts";
import { conditional } from "./conditional.ts";
import {
  described,
  indexedSplat,
  isWholeValue,
  quotedFacts,
  quotedValue,
  startsUpper,
  WHOLE_RESOURCE,
  type Meaning,
  type Meanings,
} from "./meaning.ts";

// Values that have no common type, or do not convert to the one that is asked for.

export function misfit(operands: Operands): Meaning {
  const { name, argument, by, path = [], given, wanted, missing, values = [] } = operands;
  const taker = by
    ? /^(template|for|condition|key|operator)$/.test(by)
      ? `the ${by}`
      : `${by}()`
    : (name ?? argument ?? "the argument");
  const part = path.length > 0 ? formatPath(path).replace(/^\[(\d+)\]/, "element $1") : "the value";
  if (by === "environment")
    return {
      title: `The TF_VAR_ value of ${name} does not convert`,
      cause: `An environment variable is always text, and this text is not ${wanted ? withArticle(wanted) : "of the variable's type"}. Most often a wrapper such as Terragrunt passes null as the word "null", or a CI system passes what is not set as an empty string.`,
      advice: "Leave the environment variable out, or pass the value in a .tfvars.json file.",
    };
  const misuse =
    by === "operator" || by === "condition" || taker === "count" || /\bcount *=/.test(operands.source ?? "")
      ? misused(operands)
      : undefined;
  if (misuse) return misuse;
  if (operands.within === "provisioner" && name === "host" && !given)
    return {
      title: "The connection gets no usable host",
      cause:
        "host needs a string. Most often the connection block does not set it, as in code for Terraform 0.11, which filled it in, or it is given a list, as a splat is. The block's text tells which.",
      advice: "Set host to one address, such as an attribute of self.",
    };
  if (missing?.length) {
    return {
      title: `${startsUpper(part)} of ${taker} lacks ${listing(missing)}`,
      cause: `The type of ${taker} requires ${listing(missing)}, and ${part} does not have ${missing.length === 1 ? "it" : "them"}. An object type requires every attribute that is not declared optional, so a value that was written for another release, or gives only what it needs, is refused.`,
      advice: taker.startsWith("var.")
        ? "Set it there, to null if it has no value, or declare it with optional()."
        : `Set ${missing.length === 1 ? "it" : "them"} there, to null where there is no value: written with an equals sign, an object needs every attribute, and a new release of the provider can add some. Where the provider takes blocks here, they need only the required ones.`,
    };
  }
  const wrapping = wrappingIn(operands);
  if (wrapping) {
    return {
      kind: "list-wrapped",
      title: `${argument ?? "An argument"} ${wrapping === "shown" ? "" : "most likely "}gets a list inside a list`,
      cause: `${wrapping === "shown" ? "The brackets hold something that is a list already." : `An element is no ${wanted}. Most often the brackets hold something that is a list already, or a whole object.`} Terraform 0.11 flattened a list in a list, but from 0.12 it stays nested.`,
      advice: "Drop the brackets, or join the lists with concat or flatten.",
      value: { text: "list", children: [{ id: "inner", text: "list" }] },
    };
  }
  const collection = /^(list|map|set|collection) of any/.exec(wanted ?? "")?.[1];
  if (collection && !given) {
    return {
      title: `The elements of ${taker} have no common type`,
      cause: `In ${collection === "collection" ? "a list or map of any" : `${collection}(any)`}, any stands for one type that Terraform must find, so all elements of ${taker} must have the same type. Objects with unlike attributes, or a list among strings, have none.`,
      advice:
        "Declare the element type in full, with optional() for what some elements lack, or declare the variable as plain any.",
    };
  }
  const written = quotedValue(operands);
  const resource = WHOLE_RESOURCE.exec(written.slice(0, 2000))?.[0];
  // The error's line about a value tells of the refused one only where nothing is taken from it on the way.
  const whole = values.find(
    (each) =>
      isWholeValue(each.name, operands) ||
      (values.length === 1 &&
        (!written || (by && (written.includes(`${by}(${each.name})`) || written.includes(`, ${each.name})`))))),
  );
  const held = whole ?? values.find((each) => written === `[${each.name}]`);
  const isObject = /object/.test(given ?? "") || /^(?:an? )?object|of object/.test(held?.is ?? "");
  if (
    /string|number/.test(wanted ?? "") &&
    ((resource && !wanted!.includes("number")) || isObject) &&
    !/tuple|list/.test(given ?? "") &&
    !(path.length === 0 && /^(?:tuple|list)/.test(values[0]?.is ?? "") && wanted === "string")
  ) {
    const each = path.length > 0 || /list|set/.test(wanted ?? "");
    if (!resource && !/_(?:id|arn)s?$|^(?:id|arn)s?$|subnets|groups/.test(taker))
      return {
        title: `${startsUpper(taker)} gets an object where it needs a string`,
        cause: `${startsUpper(taker)} needs ${each ? "a string for each element" : "a string"}, and is given an object. Most often an attribute such as .id is missing after it, or a whole map is meant, which only jsonencode() or a wider type lets through. What the object holds tells which.`,
        advice: "Pick the attribute that is meant, or encode the whole value.",
      };
    const attribute = /arns?$/.test(taker) ? "arn" : "id";
    return {
      title: `${startsUpper(taker)} gets ${each ? "whole objects" : "a whole object"}, not ${each ? "strings" : "a string"}`,
      cause: `${startsUpper(taker)} needs ${each ? "a string for each element" : "a string"}, and ${resource ?? described(operands, /object/)} gives ${each ? "whole objects" : "a whole object"}. Most likely an attribute such as .${attribute} is missing.`,
      advice: `Add .${attribute}, or whichever attribute is meant.`,
      value: { text: each ? "list of objects" : "object" },
    };
  }
  if (/^(?:max|min)$/.test(by ?? "") && /tuple|list|set/.test(given ?? values[0]?.is ?? ""))
    return {
      title: `${taker} is given a list`,
      cause: `${taker} takes each number as an argument of its own, and is given one list.`,
      advice: "Write ... after the list.",
    };
  const needs = wanted ? withArticle(wanted) : "another type";
  if (
    path.length === 0 &&
    !by &&
    written.startsWith("[") &&
    !/\]\[\w+\]$/.test(written) &&
    /^(string|number|bool|map|object)/.test(wanted ?? "")
  ) {
    return {
      title: `${startsUpper(taker)} takes one value, and gets a list`,
      cause: `${startsUpper(taker)} needs ${needs}, and the brackets make a list, even of one element.`,
      advice: "Drop the brackets. For several values, make a resource or a block for each.",
    };
  }
  if (written.startsWith("{") && operands.file?.endsWith(".json") && /^(?:list|set|$)/.test(wanted ?? "")) {
    return {
      title: `${startsUpper(taker)} is one object in the JSON, where a list of them is needed`,
      cause: `The provider defines ${taker} as an argument that holds a list of objects. Terraform 0.11 took a single JSON object for a block there, and from 0.12 that is refused.`,
      advice: "Write an array of objects, each with every attribute, null where it has no value.",
    };
  }
  if (path.length === 0 && !by && /^["{]/.test(written) && /^(list|set)/.test(wanted ?? "")) {
    return {
      title: `${startsUpper(taker)} takes a list, and gets one value`,
      cause: `${startsUpper(taker)} needs ${needs}, and is given one ${written.startsWith("{") ? "object" : written.startsWith('"${') ? "string or map" : "string"}.`,
      advice: "Put brackets around it, which makes a list of one.",
    };
  }
  if (
    path.length === 0 &&
    !by &&
    wanted === "string" &&
    /^(?:"\$\{)?element\(/.test(written) &&
    !/object/.test(given ?? values[0]?.is ?? "")
  )
    return {
      title: `${startsUpper(taker)} gets an element that is no string`,
      cause: `${startsUpper(taker)} needs a string, and element() gives a list or an object. Most often the list is nested, because somewhere on its way a list is put in brackets, or it holds whole objects. ${quotedFacts(operands)}`,
      advice: "Drop the brackets or use flatten(), or read an attribute of the element.",
    };
  const isNested =
    typeof path.at(-1) === "number" &&
    wanted === "string" &&
    (/tuple|list|set/.test(given ?? "") || (!given && by === "join"));
  if (isNested) {
    return {
      title: `${startsUpper(taker)} ${given ? "" : "most likely "}gets a list inside a list`,
      cause:
        `${startsUpper(taker)} needs a string for each element, and ${part} is ${given ? "" : "most likely "}a list itself. ${quotedFacts(operands)}`.trim(),
      advice: "Join the inner lists with flatten().",
    };
  }
  const isOpen = path.length > 0 && wanted === "string" && !given;
  const found = given
    ? `${part} is ${withArticle(given)}`
    : whole && path.length === 0 && /^(?:an? |empty )?(?:tuple|list|set|map|object|string|")/.test(whole.is)
      ? `${whole.name} is ${whole.is.startsWith('"') ? "a string" : whole.is}`
      : wanted === "string"
        ? `${part} is a list or an object`
        : /^(?:number|bool)$/.test(wanted ?? "")
          ? `${path.length > 0 || !name?.startsWith("var.") ? part : "what is given for it"} is either text that does not spell one, such as an empty string, or of another type`
          : /^(?:list|set)/.test(wanted ?? "")
            ? `${part} is a single value or a map`
            : /^(?:map|object)/.test(wanted ?? "")
              ? `${part} is most often a list or a single value`
              : `${part} is of another type`;
  const isForOne =
    /^(?:string|number|bool)$/.test(wanted ?? "") && /tuple|list|set/.test(found) && !found.endsWith("or an object");
  return {
    title: `${startsUpper(taker)} needs ${needs}${path.length > 0 ? ` for ${part}` : ""}`,
    cause: `${startsUpper(taker)} needs ${needs}, and ${found}.${isOpen ? " Most often a list is nested in a list, or a whole object stands where its id was meant: type() in terraform console tells which." : ""} ${(wanted === "string" && path.length === 0 && indexedSplat(written)) || (whole && path.length === 0 && !given ? "" : quotedFacts(operands))}`,
    advice:
      by === "template"
        ? "Make a string of it with join() or jsonencode(), or pick one value from it."
        : isOpen
          ? "For a nested list use flatten(), and for an object add the attribute."
          : isForOne
            ? "Pick one value from it. A splat, and a resource with count, give a list even of one element."
            : wanted === "string" && !given && !whole
              ? "Pick one element of a list, such as a splat gives, or one attribute of an object."
              : "Most often the value is written in the shape that another release of the module or provider took, or a variable on its way is declared with the wrong type. Pass the type that is asked for.",
  };
}

/** Habits from other languages, which the quoted source shows. */
function misused(operands: Operands): Meaning | undefined {
  const { by, wanted, values = [] } = operands;
  const source = quotedValue(operands).slice(0, 2000);
  const hasText =
    /" *\+|\+ *"/.test(source) ||
    values.some(({ name, is }) => /^"\D/.test(is) && (source.includes(`${name} +`) || source.includes(`+ ${name}`)));
  if (
    by === "operator" &&
    wanted === "number" &&
    source.includes("+") &&
    (hasText || /(?<![\w\])])\[[^[\]]*\] *\+|\+ *\[/.test(source))
  )
    return {
      title: `+ does not join ${hasText ? "strings" : "lists"}`,
      cause: `In Terraform + only adds numbers, and here it is given ${hasText ? "a string" : "a list"}.`,
      advice: hasText ? 'Write one string with "${…}" in it, or use join().' : "Use concat().",
    };
  if (by && wanted === "bool") {
    const isBare = /(?:\|\||&&) *"[^"]*" *(?![ =!])/.test(source) && source.includes("==");
    return {
      title: `${by === "operator" ? "A logical operator" : "A condition"} gets a value that is no bool`,
      cause: `${
        isBare
          ? "One side of || or && is a bare string, where a comparison of its own is needed."
          : "A number, a collection or a string that does not spell a bool does not count as true or false in Terraform, whether it is empty or not."
      } ${quotedFacts(operands)}`,
      advice: isBare
        ? "Repeat the comparison on each side, or use contains()."
        : 'Write the test out, as in x != null, x != "" or length(x) > 0.',
    };
  }
  // In a conditional, only the results count. A test inside a call or a for expression is no result either.
  const isBool = source.includes("?")
    ? /[?:] *"?(?:true|false)\b/.test(source)
    : /\b(?:true|false)\b|[=!]=|&&|\|\||^!/.test(source.replaceAll(/\w\([^()]*\)/g, ""));
  return !by &&
    wanted === "number" &&
    (isBool ||
      (values.every(({ is }) => /^(?:true|false|a bool)/.test(is)) && values.length > 0 && !source.includes("?")))
    ? {
        title: "count gets a bool, not a number",
        cause: "count needs a number, and from Terraform 0.12 true and false do not stand for 1 and 0.",
        advice: "Write CONDITION ? 1 : 0.",
      }
    : undefined;
}

/** An element is refused, and the quoted source or the error's own lines show, or suggest, that it is a list in brackets. */
function wrappingIn(operands: Operands): "shown" | "likely" | undefined {
  const { path = [], by, wanted, given = "", values = [] } = operands;
  if (by || typeof path.at(-1) !== "number" || (wanted !== "string" && wanted !== "number")) return undefined;
  const hasList = values.some(({ is }) => /^(?:an? |empty )?(?:tuple|list|set)/.test(is));
  if (/object|map/.test(given) || (!hasList && values.some(({ is }) => /^(?:an? )?(?:object|map)/.test(is))))
    return undefined;
  const source = quotedValue(operands);
  const looksLikeList = /(?:\[\*\]|\.\*)\.\w|\b(?:split|concat|compact|flatten|list)\(|_ids\b|"\$\{/.test(source);
  if (!source.startsWith("[")) return undefined;
  if (/list|tuple|set/.test(given)) return "shown";
  // The brackets of a for expression wrap nothing, and what is picked from a list is no longer that list.
  if (/^\[\s*for\s/.test(source) || !(hasList || looksLikeList)) return undefined;
  const isPicked = /\b(?:element|lookup|one)\(|[\w)]\[(?!\*)/.test(source);
  return !isPicked && (hasList || /(?:\[\*\]|\.\*)\.\w|\b(?:split|concat|compact|flatten|list)\(/.test(source))
    ? "shown"
    : "likely";
}

function repetition(operands: Operands): Meaning {
  const { by = "for_each" } = operands;
  if (operands.reason?.includes("or equal to zero"))
    return {
      title: "count comes out below zero",
      cause: "Most often something is subtracted from the length of a collection that is empty with these inputs.",
      advice: "Put max(0, …) around it.",
    };
  const whole = operands.values?.find((each) => !operands.source || isWholeValue(each.name, operands));
  const given = operands.given ?? whole?.is;
  const name = whole?.name ?? "the value";
  const needs =
    by === "count" ? "a whole number" : by === "dynamic" ? "a list, a set or a map" : "a map or a set of strings";
  const advice =
    by !== "for_each"
      ? undefined
      : /^(list|tuple) of string/.test(given ?? "")
        ? "Turn it into a set with toset()."
        : /of (?:tuple|list)/.test(given ?? "")
          ? "Its elements are lists. Join them with flatten(), or make a map with a for expression that gives each a key."
          : /object|^set of/.test(given ?? "")
            ? "Make a map with a for expression, keyed by something that is different for each element."
            : "If the elements are strings, use toset(). Otherwise make a map with a for expression that gives each a key.";
  return {
    title: `${by === "dynamic" ? "The dynamic block" : by} needs ${needs}`,
    cause: `${startsUpper(name)} is ${given ? withArticle(given) : "of another type"}, and ${by === "dynamic" ? "for_each" : by} needs ${needs}${by === "for_each" ? ", whose keys name the instances. It converts nothing: brackets, a splat and an empty [] give a list or a tuple" : ""}. ${whole ? "" : quotedFacts(operands)}`,
    advice,
  };
}

export const TYPE_MEANINGS: Meanings = {
  "argument-type": misfit,
  "variable-type": misfit,
  "operand-type": misfit,
  "repetition-type": repetition,
  "conditional-types": conditional,
};
