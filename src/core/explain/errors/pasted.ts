import { formatPath, goQuote, type Diagnostic, type ErrorCode, type Operands } from "../../base/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { clip, listing, withArticle } from "../draw/words.ts";
import type { Layer } from "../finding.ts";
import type { Item } from "../step.ts";
import { nullUse } from "./null-use.ts";
import type { Told } from "./refusal.ts";

/** What an error means by itself, where its configuration is not at hand. */
export interface Meaning {
  readonly title: string;
  readonly cause: string;
  readonly advice?: string;
  readonly layer?: Layer;
  /** What the value was when it was refused. */
  readonly value?: Omit<Item, "id">;
}

/** The right side of the first quoted argument. */
export function quotedValue({ source = "" }: Operands): string {
  return source.replace(/^\s*[\w-]+\s*=\s*/, "").trim();
}

/** Terraform's own lines about the values in the expression, as one sentence. */
export function quotedFacts({ values = [] }: Operands): string {
  return values.length > 0 ? `The error says that ${listing(values, 3, ({ name, is }) => `${name} is ${is}`)}.` : "";
}

export function tellPasted(error: Diagnostic, { title, cause, advice, layer = "configuration", value }: Meaning): Told {
  const { address, operands = {} } = error;
  const { argument, source, values = [] } = operands;
  const board = new Storyboard();
  const pointed = [argument, address].filter(Boolean).join(" of ");
  // The quoted line may hold a secret that nothing marks, so its strings are left out.
  const line = source
    ?.split("\n")[0]!
    .trim()
    .replaceAll(/"(?:[^"\\$]|\\.|\$(?!\{))*"/g, '"…"');
  board.column("written", "Written", [{ id: "value", text: clip(line || pointed || "the configuration", 120) }]);
  board.step("written", "Written", pointed ? `The error points at ${pointed}.` : "The error names no argument.");
  const items =
    values.length > 0 && !value
      ? values
          .slice(0, 6)
          .map(({ name, is }, index) => ({ id: `value${index}`, text: name, note: is, from: ["value"] }))
      : [{ id: "value", ...(value ?? { text: title }) }];
  board.column("value", "Evaluated", items).step("value", "Evaluated", cause);
  board.column("refused", "Refused", [
    { id: "refused", text: clip(error.title, 120), state: "error", from: items.map(({ id }) => id) },
  ]);
  board.step("refused", "Refused", `Terraform stops with "${clip(error.title, 120)}".${advice ? ` ${advice}` : ""}`);
  return {
    title,
    summary: [cause, advice].filter(Boolean).join(" "),
    advice,
    layer,
    shows: "error",
    fixes: [],
    ...board.done(),
  };
}

/** The value that the error describes with these words, or else a word for it. */
function described({ values = [] }: Operands, pattern: RegExp, otherwise: string = "the value"): string {
  return values.find(({ is }) => pattern.test(is))?.name ?? otherwise;
}

function startsUpper(text: string): string {
  return text.replace(/^the /, "The ");
}

/** A whole resource, or all its instances, with no attribute after it. */
const WHOLE_RESOURCE = /(?<![\w.])(?:data\.)?[a-z\d]+_\w+\.[\w-]+(?:\[[^\]]*\]|\.\*)?(?![\w.[-])/;

function misfit(operands: Operands): Meaning {
  const { name, argument, by, path = [], given, wanted, missing } = operands;
  const taker = by
    ? /^(template|for|condition|key|operator)$/.test(by)
      ? `the ${by}`
      : `${by}()`
    : (name ?? argument ?? "the argument");
  const part = path.length > 0 ? formatPath(path).replace(/^\[(\d+)\]/, "element $1") : "the value";
  if (missing?.length) {
    return {
      title: `${startsUpper(part)} of ${taker} lacks ${listing(missing)}`,
      cause: `The type of ${taker} requires ${listing(missing)}, and ${part} does not have ${missing.length === 1 ? "it" : "them"}.`,
      advice: "Set it there, to null if it has no value, or declare it with optional().",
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
  const resource = WHOLE_RESOURCE.exec(quotedValue(operands))?.[0];
  const isObject = /object/.test(given ?? "") || operands.values?.some(({ is }) => /^object|of object/.test(is));
  if (/string|number/.test(wanted ?? "") && (resource || isObject) && !/tuple|list/.test(given ?? "")) {
    const each = path.length > 0 || /list|set/.test(wanted ?? "");
    const attribute = /arns?$/.test(taker) ? "arn" : "id";
    return {
      title: `${startsUpper(taker)} gets ${each ? "whole objects" : "a whole object"}, not ${each ? "strings" : "a string"}`,
      cause: `${startsUpper(taker)} needs ${each ? "a string for each element" : "a string"}, and ${resource ?? described(operands, /object/)} gives ${each ? "whole objects" : "a whole object"}. An attribute such as .${attribute} is missing.`,
      advice: `Add .${attribute}, or whichever attribute is meant.`,
      value: { text: each ? "list of objects" : "object" },
    };
  }
  const needs = wanted ? withArticle(wanted) : "another type";
  const written = quotedValue(operands);
  if (path.length === 0 && !by && written.startsWith("[") && /^(string|number|bool|map|object)/.test(wanted ?? "")) {
    return {
      title: `${startsUpper(taker)} takes one value, and gets a list`,
      cause: `${startsUpper(taker)} needs ${needs}, and the brackets make a list, even of one element.`,
      advice: "Drop the brackets. For several values, make a resource or a block for each.",
    };
  }
  if (path.length === 0 && !by && /^["{]/.test(written) && /^(list|set)/.test(wanted ?? "")) {
    return {
      title: `${startsUpper(taker)} takes a list, and gets one value`,
      cause: `${startsUpper(taker)} needs ${needs}, and is given one ${written.startsWith("{") ? "object" : "string"}.`,
      advice: "Put brackets around it, which makes a list of one.",
    };
  }
  const isNested =
    typeof path.at(-1) === "number" &&
    wanted === "string" &&
    (/tuple|list|set/.test(given ?? "") || (!given && by === "join"));
  if (isNested) {
    return {
      title: `${startsUpper(taker)} gets a list inside a list`,
      cause:
        `${startsUpper(taker)} needs a string for each element, and ${part} is ${given ? "" : "most likely "}a list itself. ${quotedFacts(operands)}`.trim(),
      advice: "Join the inner lists with flatten().",
    };
  }
  const isOpen = path.length > 0 && wanted === "string" && !given;
  const found = given ? `is ${withArticle(given)}` : isOpen ? "is a list or an object" : "does not convert to that";
  return {
    title: `${startsUpper(taker)} needs ${needs}${path.length > 0 ? ` for ${part}` : ""}`,
    cause:
      `${startsUpper(taker)} needs ${needs}, and ${part} ${found}.${isOpen ? " Either a list is nested in a list, or a whole object stands where its id was meant: type() in terraform console tells which." : ""} ${quotedFacts(operands)}`.trim(),
    advice:
      by === "template"
        ? "Make a string of it with join() or jsonencode(), or pick one value from it."
        : isOpen
          ? "For a nested list use flatten(), and for an object add the attribute."
          : undefined,
  };
}

function repetition(operands: Operands): Meaning {
  const { by = "for_each" } = operands;
  const given = operands.given ?? operands.values?.[0]?.is;
  const name = operands.values?.length === 1 ? operands.values[0]!.name : "the value";
  const needs =
    by === "count" ? "a whole number" : by === "dynamic" ? "a list, a set or a map" : "a map or a set of strings";
  const advice =
    by !== "for_each"
      ? undefined
      : /^(list|tuple) of string/.test(given ?? "")
        ? "Turn it into a set with toset()."
        : /object/.test(given ?? "")
          ? "Make a map with a for expression, keyed by something that is different for each element."
          : "If the elements are strings, use toset(). Otherwise make a map with a for expression that gives each a key.";
  return {
    title: `${by === "dynamic" ? "The dynamic block" : by} needs ${needs}`,
    cause: `${startsUpper(name)} is ${given ? withArticle(given) : "of another type"}, and ${by === "dynamic" ? "for_each" : by} needs ${needs}.`,
    advice,
  };
}

function keyName({ key }: Operands): string {
  return key === undefined ? "that key" : typeof key === "string" ? goQuote(key) : String(key);
}

const MEANINGS: Partial<Record<ErrorCode, (operands: Operands) => Meaning>> = {
  "argument-type": misfit,
  "variable-type": misfit,
  "operand-type": misfit,
  "repetition-type": repetition,
  "conditional-types": (operands) => ({
    title: "The two results of a conditional have no common type",
    cause:
      `Both results of a conditional must have one type, whichever is chosen${operands.given && operands.wanted ? `, and these are ${withArticle(operands.given)} and ${withArticle(operands.wanted)}` : ""}. ${quotedFacts(operands)}`.trim(),
    advice: /[?:]\s*\{\s*\}/.test(operands.source ?? "")
      ? "To meet {}, the other object would have to become a map, whose values all have one type. Filter it with { for k, v in OBJECT : k => v if CONDITION }, or write null for nothing."
      : "Give both results the same shape, or use null for the one that stands for nothing.",
  }),
  "index-out-of-range": (operands) => {
    const name = described(operands, /tuple|list/, "the list");
    const isEmpty = operands.count === 0 || operands.values?.some(({ is }) => is.startsWith("empty"));
    const counted = WHOLE_RESOURCE.test(name) || /^module\.[\w-]+$/.test(name);
    return {
      title: `${startsUpper(name)} ${isEmpty ? "is empty" : "is too short for the index"}`,
      cause:
        `${startsUpper(name)} ${isEmpty ? `is empty, so it has no element to take${counted ? ". Its count is 0, unless this is a destroy or an import and the state has no instance of it" : ""}` : "has no element at that index"}. ${isEmpty ? "" : quotedFacts(operands)}`.trim(),
      advice: isEmpty
        ? "Read it only where it exists: under the same condition, or through one() or try()."
        : "Derive the index from the length of this list.",
    };
  },
  "missing-key": (operands) => ({
    title: `${startsUpper(described(operands, /map|object/, "the map"))} lacks a key`,
    cause:
      `${startsUpper(described(operands, /map|object/, "the map"))} has no element with ${operands.key === undefined ? "that key" : `the key ${keyName(operands)}`}. ${quotedFacts(operands)}`.trim(),
    advice: "Correct the key or add it. If it may be absent, give a default with lookup() or try().",
  }),
  "not-indexable": (operands) => ({
    title: "The value cannot be indexed in this way",
    cause: `A list takes a number and a map a string, and a plain value takes neither. ${quotedFacts(operands)}`.trim(),
  }),
  "missing-attribute": (operands) => {
    const { name = "that attribute", near, source = "" } = operands;
    const module = new RegExp(`\\bmodule\\.[\\w-]+(?=(?:\\[[^*\\]]*\\])?\\.${name.replaceAll(/[^\w-]/g, "")}\\b)`).exec(
      source,
    )?.[0];
    if (module) {
      return {
        title: `${module} has no output ${name}`,
        cause: `${module} declares no output named ${name}.${near ? ` Was ${near} meant?` : ""} Only outputs can be read from a module, and if it has for_each, only from one of its instances.`,
        advice: "Declare the output in the module, or see what this release of it calls that.",
      };
    }
    const splat = /([\w.-]+)(?:\[\*\]|\.\*)/.exec(source)?.[1];
    if (splat && !near)
      return {
        title: `The splat finds no ${name} in ${splat}`,
        cause: `The elements of ${splat} have no attribute ${name}. If it has for_each, it is a map, which a splat wraps whole in a list of one and does not go through.`,
        advice: `For a map, write values(${splat})[*].${name}.`,
      };
    return {
      title: `${startsUpper(described(operands, /object/, "the object"))} has no attribute ${name}`,
      cause:
        `${startsUpper(described(operands, /object/, "the object"))} has no attribute named ${name}.${near ? ` Was ${near} meant?` : ""} ${quotedFacts(operands)}`.trim(),
      advice: "Correct the name, or see whether this release of the provider or module still has it.",
    };
  },
  "no-attributes": (operands) => {
    const { name = "An attribute", source = "" } = operands;
    const given = operands.given ?? operands.values?.[0]?.is;
    const isPlain = !!given && !/list|tuple|set/.test(given);
    const inLoop = /\bfor\s/.test(source);
    const cause = isPlain
      ? `${name} is read from a plain value, which has no attributes. Over a set of strings, each.value is just the string.`
      : inLoop
        ? `${name} is read from an element that is ${given ? "itself a list" : "a list or a plain value"}. Nested for expressions give a list of lists until flatten() joins them.`
        : `${name} is read from ${given ? "a list" : "a list or a plain value"}, and only an object or a map has attributes. Something with count is a list even if it has one instance.`;
    return {
      title: `${startsUpper(described(operands, /./))} has no attributes`,
      cause: `${cause} ${quotedFacts(operands)}`.trim(),
      advice: isPlain
        ? "Drop the attribute, or pass the whole object."
        : inLoop
          ? "If the collection is a list of lists, put flatten() around it."
          : "For a list, pick one element by its index, or read from all with [*].",
    };
  },
  "null-value": (operands) => {
    const name = startsUpper(described(operands, /^null/));
    if (/!=\s*null\s*&&|==\s*null\s*\|\|/.test(operands.source ?? "")) {
      return {
        title: `${name} is null, and the test beside it does not guard it`,
        cause: `${name} is null. Before Terraform 1.12 and OpenTofu 1.10, && and || evaluate both sides, so the test for null does not keep the other side from failing.`,
        advice: "Use a conditional in place of the operator, or try().",
      };
    }
    return {
      title: `${name} is null`,
      cause: `${name} is null, and ${nullUse(/attribute|index/.test(operands.by ?? "") ? undefined : operands.by, operands.name)}. A variable that defaults to null, and an optional attribute that is left out, are both null.`,
      advice: "Give it a default, or test for null before it is used.",
    };
  },
  "duplicate-key": (operands) => ({
    title: `Two elements give ${operands.key === undefined ? "the same key" : `the key ${keyName(operands)}`}`,
    cause: `A for expression takes each key only once, and two of its elements give ${keyName(operands)}.`,
    advice:
      "Use a key that is different for each element, or write ... after the value to collect a list for each key.",
  }),
  "function-refused": (operands) =>
    operands.wanted
      ? misfit(operands)
      : {
          title: `${operands.by ? `${operands.by}()` : "A function"} refuses its arguments`,
          cause:
            `${operands.by ? `${operands.by}()` : "The function"} fails${operands.reason ? `: ${operands.reason.replace(/\.$/, "")}` : ""}. ${quotedFacts(operands)}`.trim(),
          advice:
            operands.by === "merge" && operands.values?.some(({ is }) => /^(tuple|list)/.test(is))
              ? "merge() takes each map as an argument of its own: write ... after a list of them."
              : undefined,
        },
  "unknown-function": ({ name = "the function", near }) => ({
    title: `There is no function ${name}`,
    cause: `This release of Terraform has no function named ${name}.${near ? ` Was ${near} meant?` : ""}`,
    advice: "Correct the name, or use a release that has the function.",
  }),
  "sensitive-refused": (operands) =>
    operands.by === "output"
      ? {
          title: "An output holds a sensitive value",
          cause:
            "Whatever is computed from a sensitive value is sensitive too, and an output that holds any part of one must say so.",
          advice: "Add sensitive = true to the output.",
        }
      : {
          title: `for_each gets ${described(operands, /sensitive/, "a value")}, which is sensitive`,
          cause: `Whatever is computed from a sensitive value is sensitive too, even its keys. for_each refuses ${described(operands, /sensitive/, "such a value")}, since keys are printed in addresses.`,
          advice:
            "If the keys are no secret, go through nonsensitive(toset(keys(…))), and look each value up by each.key.",
        },
  undeclared: ({ name = "The name", near }) => ({
    title: `${name} is not declared`,
    cause: `${name} is referred to, and the module that refers to it does not declare it.${near ? ` Was ${near} meant?` : ""}`,
    advice: "Correct the name, or declare it. A module sees only its own names.",
  }),
  "no-repetition": ({ name = "each" }) => ({
    title: `${name} does not exist there`,
    cause: `${name} exists only in a block with ${name.startsWith("count") ? "count" : "for_each"}. A dynamic block names its element after the block.`,
  }),
  "missing-instance-key": ({ name = "The resource", by = "count" }) => ({
    title: `${name} has ${by}, so an instance must be picked`,
    cause: `${name} has ${by}, so it is a ${by === "count" ? "list" : "map"} of instances, and only an instance has attributes.`,
    advice:
      by === "count"
        ? "Pick one by its index, or read from all of them with [*]."
        : "Pick one by its key, or read from all of them with values(…)[*].",
  }),
  "block-as-argument": ({ name = "It" }) => ({
    title: `${name} is a block, and is written as an argument`,
    cause: `${name} is a block. From Terraform 0.12, a block cannot be set with an equals sign.`,
    advice: `Write ${name} { … }, or make the blocks with a dynamic block.`,
  }),
  "argument-as-block": ({ name = "It" }) => ({
    title: `${name} is an argument, and is written as a block`,
    cause: `${name} is an argument. From Terraform 0.12, an argument needs its equals sign.`,
    advice: `Write ${name} = { … }.`,
  }),
  "unsupported-argument": unsupported,
  "unsupported-block": unsupported,
  "missing-argument": ({ name = "An argument" }) => ({
    title: `${name} is required, and not set`,
    cause: `This release of the provider or module requires ${name}, and the block does not set it.`,
    advice: `Set ${name}.`,
  }),
  "too-many-blocks": ({ name = "such", limit }) => ({
    title: `There are too many ${name} blocks`,
    cause: `The schema allows ${limit === undefined ? "fewer" : `at most ${limit} of the`} ${name} blocks. A dynamic block makes one for each element, and over an object, one for each attribute.`,
    advice: "To make one block from an object, put the object in brackets.",
  }),
  "too-few-blocks": ({ name = "such", limit }) => ({
    title: `There are too few ${name} blocks`,
    cause: `The schema needs ${limit === undefined ? "more" : `at least ${limit} of the`} ${name} blocks. A dynamic block over an empty collection makes none.`,
  }),
  "prevent-destroy": ({ name = "The resource" }) => ({
    title: `The plan would destroy ${name}, which has prevent_destroy`,
    cause: `${name} has prevent_destroy, and the plan would destroy or replace it.`,
    advice: 'Look for "forces replacement" in the plan above the error, and undo that change.',
  }),
  "condition-failed": (operands) => ({
    title: "A condition in the configuration is not met",
    cause:
      `The configuration's own check is false${operands.reason ? `: ${goQuote(clip(operands.reason, 200))}` : ""}. ${quotedFacts(operands)}`.trim(),
  }),
};

function unsupported({ name = "It", near }: Operands): Meaning {
  return {
    title: `${name} is not in the schema`,
    cause: `The release of the provider or module in use has nothing named ${name} there.${near ? ` Was ${near} meant?` : " Either the name is misspelt or misplaced, or it belongs to another release."}`,
    advice: "Compare the release in use with the one that the code was written for.",
  };
}

/** Whether the text of an error says enough for a finding. One that would only repeat the error is none. */
export function hasMeaning({ code }: Diagnostic): boolean {
  return !!code && code in MEANINGS;
}

export function tellByCode(error: Diagnostic): Told {
  return tellPasted(error, MEANINGS[error.code!]!(error.operands ?? {}));
}
