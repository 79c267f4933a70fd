import type { Operands } from "../../../base/index.ts";
import { sentences } from "../../draw/words.ts";
import { nullUse } from "../../errors/null-use.ts";
import { INSTANCES, RESOURCE_ATTRIBUTE, keyName, missingKey, outOfRange, whyEmpty } from "./indexes.ts";
import {
  described,
  quotedFacts,
  quotedValue,
  startsUpper,
  type Context,
  type Meaning,
  type Meanings,
} from "./meaning.ts";
import { argumentOf, blockAt } from "./shown-code.ts";
import { isToldOfEagerOperator } from "./thread.ts";

// An element, an attribute or a name that is not there.

/** Why a value of this name can be null. */
function whyNull(name: string): string {
  if (name.startsWith("data."))
    return "Most often the data source found nothing, or its provider does not fill that in.";
  if (RESOURCE_ATTRIBUTE.test(name))
    return "Most often it is an argument that is not set, or the provider does not read it back.";
  if (name.startsWith("module."))
    return "Most often the module gives null because what it would output is switched off.";
  return name.startsWith("local.")
    ? "Most often it is made from an input that is left unset or passed in as null, with no default to stand in, or from a look-up or a conditional that falls back on null."
    : "Most often it is an optional input or attribute that is left at its default of null, or the caller passes null, which overrides a default.";
}

/** What the attribute is read from. Of several references that end in it, one counts only if the error singles it out. */
function ownerOf(name: string, { source = "", values = [], by }: Operands): string {
  const reference = String.raw`[a-z][\w-]*(?:\.[\w*-]+|\[[^\]]*\])*?(?=\.${name.replaceAll(/[^\w-]/g, "")}(?![\w-]))`;
  const all = [...new Set(source.slice(0, 2000).match(new RegExp(reference, "g")))].filter(
    (each) => !/^(?:var|local|module|data|each)$/.test(each),
  );
  const listed = all.filter((each) => values.some((value) => value.name === each));
  const resources = by === "schema" ? all.filter((each) => /^(?:data\.)?[a-z\d]+_\w+\./.test(each)) : [];
  return [all, listed, resources].find(({ length }) => length === 1)?.[0] ?? "";
}

function missingAttribute(operands: Operands, { blocks, blamed }: Context): Meaning {
  const { name = "that attribute", near, by, source = "", values = [] } = operands;
  const meant = near ? ` Was ${near} meant?` : "";
  const owner = ownerOf(name, operands);
  const is = values.find((value) => value.name === owner)?.is ?? "";
  const splat = /^(.*)(?:\[\*\]|\.\*)$/.exec(owner)?.[1];
  const declared = blockAt(blocks, owner);
  const hasForEach = argumentOf(declared, "for_each") !== undefined;
  // concat() with a fallback is the idiom for a count of 0 or 1.
  const hasCount = !hasForEach && (!!declared?.isWhole || /\b(?:concat|join)\(.*\.\*\./.test(source));
  if (hasForEach && !owner.endsWith("]") && !splat)
    return {
      title: `${owner} has for_each, so an instance must be picked`,
      cause: `${owner} is a map of instances, and only an instance has ${name}.`,
      advice: `Pick one by its key, or read from all of them with values(${owner})[*].${name}.`,
    };
  if (splat && !near && by !== "schema" && !(hasCount && INSTANCES.test(splat)))
    return {
      title: `The splat finds no ${name} in ${splat}`,
      cause: hasForEach
        ? `${splat} has for_each, and so is a map, which a splat wraps whole in a list of one and does not go through.`
        : `Most often ${splat} has for_each, and so is a map, which a splat wraps whole in a list of one and does not go through, or its elements have no attribute ${name}. Its declaration tells which.`,
      advice: `For a map, write values(${splat})[*].${name}.`,
    };
  if (/(?:terraform_remote_state|tfe_outputs)\.[\w-]+(?:\[[^\]]*\]|\.\*|\.\d+)?(?:\.outputs|\.\w*values)?$/.test(owner))
    return {
      title: /(?:\.outputs|values)$/.test(owner)
        ? `The remote state has no output ${name}`
        : `The remote state has no attribute ${name}`,
      cause: /(?:\.outputs|values)$/.test(owner)
        ? `The state that was read has no root output ${name}. Most often the other configuration has not been applied with that output, or the backend settings or the workspace lead to another state. terraform output, run there, tells which.`
        : "From Terraform 0.12, the outputs of a remote state stand under its attribute outputs.",
      advice: `Declare ${name} as a root output and apply it, and read it as outputs.${name}.`,
    };
  if (/^module\.[\w-]+(?:\[[^\]]*\]|\.\*)?$/.test(owner))
    return {
      title: `${owner} ${declared?.isWhole || owner.endsWith("]") ? "" : "most likely "}has no output ${name}`,
      cause:
        declared?.isWhole || owner.endsWith("]")
          ? `The module, as it is installed, declares no output named ${name}, and a module shows nothing but its outputs. Most often the output was never declared, or it has another name or exists only in another release of the module.${meant}`
          : `Most often the module, in the release that is in use, declares no output named ${name}, or the call has for_each, and then only its instances have outputs.${meant} The module's outputs and its call tell which.`,
      advice: "Declare the output in the module, or see what this release of it calls that.",
    };
  if (by === "schema" || /^(?!data\.terraform_)(?:data\.)?[a-z\d]+_\w+\.(?!value\b)[\w-]+(?:\[|\.\*)/.test(owner))
    return {
      title: `${splat ?? (owner || "The resource")} has no attribute ${name}`,
      cause: `The provider's release that is in use has no attribute ${name} there. ${blamed === "newer provider" ? "The error came with an upgrade of the provider, so most likely that release has removed or renamed it." : `Most often the code was written for another release, which had it before it was removed or has it since it was added, or the name is wrong.${meant} The provider's changelog tells which.`}`,
      advice: "Use the name that this release has, or pin the provider to a release that has this one.",
    };
  const decoder = new RegExp(String.raw`\b(\w+decode)\(.*\)[\w.]*\.${name.replaceAll(/[^\w-]/g, "")}\b`).exec(
    source.slice(0, 2000),
  )?.[1];
  if (decoder)
    return {
      title: `The text that ${decoder}() reads has no key ${name}`,
      cause: sentences([
        `The document, as it stands while planning, has no ${name}.`,
        quotedFacts(operands),
        "Where a resource supplies it, its provider may plan an old or empty value in place of an unknown one.",
      ]),
      advice: "Read it through try(), or apply what supplies it first.",
    };
  const subject = owner || described(operands, /object/, "the object");
  const why = /no attributes/.test(is)
    ? subject.startsWith("data.")
      ? "It is empty: the data source found nothing there."
      : "It is empty, as a default of {} is."
    : /^(?:var|each)\./.test(subject) || /^[a-z]\w*\.value/.test(subject)
      ? "Most often the value that was passed in leaves it out, while the expression takes it for granted, or the variable's type does not declare it, and so drops it. The variable's declaration tells which."
      : "Most often the object is built without it for these inputs, while the expression takes it for granted, or the name is wrong or stands at another level.";
  return {
    title: `${startsUpper(subject)} has no attribute ${name}`,
    cause: sentences([`${startsUpper(subject)} has no attribute named ${name}.${meant} ${why}`, quotedFacts(operands)]),
    advice:
      "Correct the name, or supply the attribute. If it may be absent, declare it with optional() or read it through try().",
  };
}

function noAttributes(operands: Operands, context: Context): Meaning {
  const { name = "An attribute", source = "", values = [] } = operands;
  // An error lists every value of the expression, also an index or a list that the culprit is only taken from.
  const owner = values.find(
    (value) =>
      !/^(?:an? )?(?:object|map)/.test(value.is) && (source ? source.includes(`${value.name}.`) : values.length === 1),
  );
  const given = operands.given ?? owner?.is;
  const isPlain = !!given && !/list|tuple|set/.test(given);
  const inLoop = !owner && /\bfor\s/.test(source);
  if (/^"[[{]/.test(owner?.is ?? ""))
    return {
      title: `${owner!.name} is JSON text, not an object`,
      cause: `${owner!.name} is a string that holds JSON, and has no attributes until it is decoded. The code may be written for a release of the provider in which it is an object.`,
      advice: `Read from jsondecode(${owner!.name}), or use the release that the code is written for.`,
    };
  if (owner && !isPlain && context.said?.code.includes(` [${owner.name}]`))
    return {
      title: `${owner.name} is a list, and the code takes it for one object`,
      cause: `${owner.name} is a list already. Attributes are read from it as if it were one element, and the code also puts it in brackets, which makes a list of lists.`,
      advice: "Go through the list itself, without the brackets.",
    };
  // Without values, the source shows it only where it is one reference that goes into an attribute of a resource.
  const nested = /^((?:data\.)?[a-z\d]+_\w+\.[\w-]+(?:\[[^\]]*\])?\.\w+)\.(\w+)$/.exec(quotedValue(operands));
  if (nested && !owner && !isPlain)
    return {
      title: `${nested[1]} has no attributes`,
      cause: `${nested[2]} is read from ${nested[1]}, which is no object. Most often it is a list or a set, as a nested block is even with one element, or it is a plain value.`,
      advice: "Pick one element, by its index or with one(), or read from all with [*].",
    };
  const cause = isPlain
    ? `${name} is read from a plain value, which has no attributes.${source.includes("each.value") ? " Over a set of strings, each.value is just the string." : ""}`
    : owner && INSTANCES.test(owner.name) && !given?.includes("set")
      ? `${owner.name} has count, so it is a list of instances, and ${name} is read from it without an index.`
      : inLoop
        ? `${name} is read from an element that is ${given ? "itself a list" : "a list or a plain value"}. Most often nested for expressions give a list of lists, which flatten() has not joined${given ? "" : ", or the elements are strings"}.`
        : `${name} is read from ${given ? (given.includes("set") ? "a set" : "a list") : "a list or a plain value"}, and only an object or a map has attributes. Something with count, and a nested block, is a list even if it has one element.`;
  return {
    title: `${owner?.name ?? "The value"} has no attributes`,
    cause: `${cause} ${quotedFacts(operands)}`,
    advice: isPlain
      ? "Drop the attribute, or pass the whole object."
      : inLoop
        ? "If the collection is a list of lists, put flatten() around it."
        : "Pick one element, by its index or with one(), or read from all with [*].",
  };
}

function nullValue(operands: Operands, context: Context): Meaning {
  const { by = "", source = "" } = operands;
  if (operands.reason === "element")
    return {
      title: "The set in for_each holds a null",
      cause:
        "The elements of the set name the instances, and null is no name. Most often it comes from an optional input that is left out, or from an output that is switched off.",
      advice: "Leave it out with compact().",
    };
  const name = described(operands, /^null/);
  const use = nullUse(
    /attribute|index/.test(by) ? undefined : operands.by,
    operands.name ?? (by === "attribute" ? "to read" : undefined),
  );
  const empty = described(operands, /^empty/, "");
  if (empty && name === "the value" && /\b(?:one|try)\(/.test(source))
    return {
      title: `${empty} is empty, so what is taken from it is null`,
      cause: `${empty} is empty, so the expression gives null, and ${use}. ${whyEmpty(empty, context)}`,
      advice: "Evaluate the expression only where it exists, or give a default with coalesce().",
    };
  const tested = [
    ...source.slice(0, 2000).matchAll(/([\w.\]["-]+)\s*(?:!=\s*null\s*\)?\s*&&|==\s*null\s*\)?\s*\|\|)/g),
  ].map(([, each]) => each!);
  const isShown = tested.includes(name);
  // A test of another value guards nothing here, whatever the release.
  if (
    isShown ||
    (name === "the value" && tested.length > 0) ||
    (tested.length === 0 && isToldOfEagerOperator(context.said))
  )
    return {
      title: `${startsUpper(name)} is null, and ${isShown ? "" : "most likely "}the test beside it does not guard it`,
      cause: `${startsUpper(name)} is null.${tested.length > 0 ? "" : " By what the thread says, it is read behind a test that is joined to it with && or ||."} Before Terraform 1.12 and OpenTofu 1.10, && and || evaluate both sides, so the test for null does not keep the other side from failing.`,
      advice: "Use a conditional in place of the operator, or try().",
    };
  // A null passes try() or can() only as its whole argument. lookup() gives one that the error does not name.
  const isNamed = name !== "the value";
  const guard = (
    isNamed ? new RegExp(String.raw`\b(try|can)\(\s*${name.replaceAll(/\W/g, "\\$&")}\s*[,)]`) : /\b(try|can|lookup)\(/
  ).exec(source)?.[1];
  if (guard && guard !== by)
    return {
      title: `${startsUpper(name)} is null, which ${guard}() ${isNamed ? "" : "most likely "}lets through`,
      cause: `${startsUpper(name)} is null, and ${use}. ${guard}() guards only against what is absent or fails. An attribute that is there and is null, as an optional one that is left out is, passes it.`,
      advice: "Test for null as well, or use coalesce().",
    };
  return {
    title: `${startsUpper(name)} is null`,
    cause: `${startsUpper(name)} is null, and ${use}. ${whyNull(name)}`,
    advice: "Give it a default, or test for null before it is used.",
  };
}

function duplicateKey(operands: Operands): Meaning {
  const key = operands.key === undefined ? "the same key" : `the key ${keyName(operands)}`;
  const blank = described(operands, /^""$/, "");
  const why = blank
    ? `${blank} is empty, so that part of the key does not tell them apart.`
    : `Most often the key is made from fields that several elements share, or the input has one element twice. ${quotedFacts(operands)}`;
  return {
    title: `Two elements give ${key}`,
    cause: `A for expression takes each key only once, and two of its elements give ${key}. ${why}`,
    advice:
      "Use a key that is different for each element, or write ... after the value to collect a list for each key.",
  };
}

export const ACCESS_MEANINGS: Meanings = {
  "index-out-of-range": outOfRange,
  "missing-key": missingKey,
  "missing-attribute": missingAttribute,
  "no-attributes": noAttributes,
  "null-value": nullValue,
  "not-indexable": (operands) => ({
    title: `${operands.addresses?.[0] ?? "The value"} cannot be indexed in this way`,
    cause: `${
      typeof operands.key === "string" || /tuple|list/.test(operands.given ?? "")
        ? "It is a list, as something with count is, and a list takes a number for its index, not a key."
        : "A list takes a number and a map a string, and a plain value takes neither."
    } ${quotedFacts(operands)}`,
  }),
  "set-indexed": ({ argument = "An expression", values, reason }) => {
    const set = values?.find(({ is }) => /\bset\b/.test(is))?.name;
    if (reason === "type not shown")
      return {
        kind: "set-not-indexable",
        title: `${argument} indexes a value that has no positions`,
        cause:
          "Most often it is a set, as many nested blocks are, whose elements have no positions, or it is a plain value such as a string. type() in terraform console tells which.",
        advice: "For a set, use a for expression, tolist() or one(). For a plain value, drop the index.",
      };
    return {
      kind: "set-not-indexable",
      title: `${argument} asks a set for an element by position`,
      cause: `${set ? `${set} is a set. ` : ""}The elements of a set have no positions, so there is no first one to take. If this worked before, most often a new release of the provider has made a list into a set, or the code is from Terraform 0.11.`,
      advice: "Use for_each or a for expression over the set, or one() if it has a single element.",
      value: { text: set ?? "set", note: "no positions" },
    };
  },
  "instance-absent": ({ name = "The resource", key }) => ({
    title: `${name} has no ${key ? `value for ${key}` : "instance to read from"}`,
    cause: key
      ? `Up to Terraform 0.11 an attribute is looked up in the state, and ${name} has no ${key} there. Most often the provider never set it, or the resource failed or is only partly made. terraform state show tells which.`
      : `Up to Terraform 0.11 both results of a conditional are evaluated, and an error in a resource shows only in what refers to it. Most often ${name} has count = 0 or is already destroyed, or it failed itself. A plan with -target=${name} tells which.`,
    advice: `Where it may be absent, read it with element(concat(${name}.*.ATTRIBUTE, list("")), 0).`,
  }),
  "duplicate-key": duplicateKey,
  undeclared: ({ name = "The name", near }) => {
    const iterator = /^(?!(?:var|local|module|data)\.)([\w-]+)\.(?:key|value)$/.exec(name)?.[1];
    if (iterator)
      return {
        title: `No dynamic block around ${name} is named ${iterator}`,
        cause: `${name} exists only inside a dynamic block whose label or iterator is ${iterator}. Anywhere else, Terraform takes it for a resource.`,
        advice: "Use the dynamic block's label, or its iterator if it sets one.",
      };
    const why = near
      ? `Was ${near} meant?`
      : "Most often its block is missing here, because it was never written, was removed or stands in another module, or the name is wrong. A search for the name tells which.";
    return {
      title: `${name} is not declared`,
      cause: `${name} is referred to, and the module that refers to it does not declare it. ${why}`,
      advice: "Correct the name, or declare it. A module sees only its own names.",
    };
  },
  "no-repetition": ({ name = "each" }) => ({
    title: `${name} does not exist there`,
    cause: `${name} exists only in a block with ${name.startsWith("count") ? "count" : "for_each"}. Most often the resource has none of its own, as when it stands in a nested or dynamic block, whose element is named after that block, or the value is not at hand there, as in a destroy provisioner or an import.`,
  }),
  "missing-instance-key": ({ name = "The resource", by = "count or for_each" }) => ({
    title: `${name} has ${by}, so an instance must be picked`,
    cause: `${name} has ${by}, so it is a ${by === "count" ? "list" : by === "for_each" ? "map" : "collection"} of instances, and only an instance has attributes. The reference has no ${by === "count" ? "index, as in code for Terraform 0.11, or from before count was added" : "key"}.`,
    advice:
      by === "count"
        ? "Pick one by its index, or read from all of them with [*]."
        : "Pick one in brackets, or read from all of them with values(…)[*].",
  }),
  "unexpected-instance-key": ({ name = "The resource" }) => ({
    title: `${name} has no instances to pick from`,
    cause: `${name} has neither count nor for_each, so it is one object, and takes no index.`,
    advice: "Drop the index.",
  }),
};
