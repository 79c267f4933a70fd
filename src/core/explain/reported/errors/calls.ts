import type { Operands } from "../../../base/index.ts";
import { releaseThatAdded } from "../../../functions/index.ts";
import { compareVersions } from "../../../releases/index.ts";
import { clip, sentences } from "../../draw/words.ts";
import { whyEmpty } from "./indexes.ts";
import { described, quotedFacts, whyPartial, type Context, type Meaning, type Meanings } from "./meaning.ts";
import { referencesIn } from "./shown-code.ts";
import { misfit } from "./types.ts";

// Functions that do not exist, or that fail.

function unknownFunction({ name, near, given }: Operands, { release }: Context): Meaning {
  const upgrade = "Upgrade Terraform, or use a release of the module that was written for this one.";
  if (!name || (given === "0.11" && !releaseThatAdded(name)))
    return {
      title: `This Terraform has no ${name ? `function ${name}` : "function of that name"}`,
      cause: `Most often the release in use is too old for this code${given ? ", since many functions came with 0.12" : ""}, or the name is wrong.`,
      advice: upgrade,
      layer: "Terraform",
    };
  const since = releaseThatAdded(name);
  if (since && release && compareVersions(release, since) >= 0)
    return {
      title: `What evaluates this has no ${name}()`,
      cause: `${name}() came with Terraform ${since}, and the report shows ${release}. Most often another program evaluates it, such as a provider's template or a linter, or an older Terraform runs there.`,
      advice: "Check which program prints the error, and its version.",
    };
  if (since)
    return {
      title: `${name}() needs a later Terraform`,
      cause: `The release of Terraform in use is too old for this code: it has no ${name}(), which came with ${since}.`,
      advice: upgrade,
      layer: "Terraform",
    };
  if (name.startsWith("provider::"))
    return {
      title: `${name} is not available in this module`,
      cause:
        "Most often this module's own required_providers does not name the provider, which it must even if its caller does, or the provider's release has no such function. terraform providers tells which.",
      advice: "Name the provider in required_providers, in a release that has the function.",
    };
  if (near)
    return {
      title: `There is no function ${name}`,
      cause: `Terraform has no function named ${name}. Was ${near} meant?`,
      advice: "Correct the name.",
    };
  return {
    title: `There is no function ${name}`,
    cause: `${name} is none of Terraform's own functions, and a configuration cannot define one. Most often it is a provider's, which must be called as provider::NAME::FUNCTION and needs Terraform 1.8, or it belongs to another tool, such as Terragrunt. Where the name was found tells which.`,
    advice: "Call it by its full name, or write the same with Terraform's own functions.",
  };
}

/** What is behind the reasons that functions give most often, and what mends it. */
const REASONS: readonly (readonly [reason: RegExp, cause: string, advice: string])[] = [
  [
    /cannot convert ".*" to (?:number|bool)|cannot parse ".*" as/,
    "The expression takes for granted that this text always spells such a value, and this one does not.",
    "Convert only the part that does, or put try() around the call.",
  ],
  [
    /only be used with flat lists/,
    "Its list holds lists or maps, as a splat of an attribute that is itself a list gives, and up to Terraform 0.11 the function takes only a list of strings.",
    "Use an index in brackets or flatten(), or move to Terraform 0.12.",
  ],
  [
    /invalid CIDR/,
    "The text is no network with a prefix length. It is empty, a bare address, or something else than was meant.",
    "Give it a value such as 10.0.0.0/16, or make the call only where there is one.",
  ],
  [
    /must be maps or objects, got "(?:tuple|list)/,
    "merge() is given a list, and takes each map as an argument of its own.",
    "Write ... after a list of maps. To join lists, use concat().",
  ],
  [
    /returned an inconsistent result/,
    "It gives another result than in the plan. Most often a file that it reads has changed in between, as when the same run writes it.",
    "Take the content or the hash from the resource that makes the file.",
  ],
  [
    /no expression succeeded/,
    "Every argument of try() fails for these inputs, the last one too, so there is no fallback.",
    "End it with one that cannot fail, such as null.",
  ],
  [
    /default value must have the same type/,
    "On a map, as opposed to an object, lookup() needs a default of the elements' type.",
    "Use try(), or null for the default.",
  ],
  [
    /either zero or one elements/,
    "one() is given several elements, so more than one instance exists or more than one element passes the filter.",
    "Narrow the collection, or pick from it by a key.",
  ],
  [
    /item not found|cannot search an empty list/,
    "index() fails where the list does not hold the value that it looks for.",
    "Test with contains() first, or put try() around the call.",
  ],
  [
    /number of keys \(\d+\) does not match/,
    "The two lists have unlike lengths, as when one comes from instances that are switched off or not yet in the state.",
    "Make the map with one for expression over one collection.",
  ],
  [
    /index must not be greater than the length/,
    "The list is shorter than the slice that is asked for.",
    "Limit the index with min() and length().",
  ],
  [
    /not valid UTF-8/,
    "The content is binary, or in another encoding, and a Terraform string holds only UTF-8 text.",
    "Keep it encoded, with filebase64(), or hash the file with a function such as filesha256().",
  ],
  [
    /all arguments must be lists or tuples/,
    "concat() joins lists, and one of its arguments is a single value, a set or a map.",
    "Put brackets around a single value, and tolist() around a set.",
  ],
  [
    /cannot convert \w+ to \w+ of any single type/,
    "The elements of a list, a set or a map must all have one type, and these have none in common.",
    "Drop the conversion, or give the elements the same shape.",
  ],
  [
    /unsupported value for "%/,
    "A verb of format() takes one plain value, and is given a collection, a null or a value of another type.",
    "Use join() or formatlist() for a list.",
  ],
  [
    /all arguments must (?:have|be of) the same type/,
    "The function needs one type for all its arguments, and they have none in common.",
    "Give the fallback the same type as the value, or use try() or a conditional.",
  ],
];

function refused(operands: Operands, context: Context): Meaning {
  const { by, reason, wanted } = operands;
  const [, cause, advice] = REASONS.find(([pattern]) => pattern.test(reason ?? "")) ?? [];
  if (wanted && !cause)
    return {
      kind: "type-mismatch",
      ...misfit({ ...operands, name: operands.name && `the function's parameter ${operands.name}` }),
    };
  const variables = referencesIn(operands.source ?? "").filter((name) => name.startsWith("var."));
  const fails = `${by ? `${by}()` : "The function"} fails${reason ? `: ${clip(reason, 300)}` : ""}.`;
  return {
    title: `${by ? `${by}()` : "A function"} refuses its arguments`,
    cause: sentences([
      fails,
      cause ??
        whyPartial(context) ??
        `Most often an input has another type, length or form than the call takes for granted${variables.length > 0 ? `, and here that is what is passed for ${variables.slice(0, 2).join(" or ")}` : ""}.`,
      quotedFacts(operands),
    ]),
    advice,
  };
}

function allEmpty(operands: Operands, context: Context): Meaning {
  const { by = "coalesce", source = "" } = operands;
  const absent = operands.values?.find(
    ({ name, is }) => is.startsWith("empty") && !/^(?:var|local)\./.test(name),
  )?.name;
  const why = absent
    ? `${absent} is empty. ${whyEmpty(absent, context)}`
    : `Most often an input is not set, or what would supply it is switched off. ${quotedFacts(operands)}`;
  return {
    title: `Every argument of ${by}() is null or empty`,
    cause: `${by}() needs one argument that is neither null nor empty, and none is${/, *(?:""|null|\[\]) *\)/.test(source) ? ": it passes over an empty last one too, so that is no fallback" : ", with no fallback"}. ${why}`,
    advice: "Set one of the inputs, or put try(…, null) around the call.",
  };
}

export const CALL_MEANINGS: Meanings = {
  "unknown-function": unknownFunction,
  "function-refused": refused,
  "argument-count": ({ by = "The function" }) => ({
    title: `${by} gets the wrong number of arguments`,
    cause: `${by} takes another number of arguments than it is given. A list counts as one, unless ... stands after it.`,
  }),
  "file-missing": ({ by = "file", name, reason }) => ({
    title: `${reason === "cut off" ? "Most likely " : ""}${by}() finds no file${name ? ` at ${clip(name, 80)}` : " at its path"}`,
    cause: `${by}() reads from the disk before anything is applied, and takes a relative path from the working directory, not from the module. Most often the path leads elsewhere than was meant, or the file does not exist yet, because a build step or a resource is to make it. Listing the path from where Terraform runs tells which.`,
    advice:
      "Begin the path with path.module. Make a generated file before the plan, or take its content from the resource that makes it.",
  }),
  "template-variable": ({ name = "a name", by }) => ({
    title: `The template uses ${name}, which ${by === "template_file" ? by : "templatefile()"} is not given`,
    cause: `A template sees only the variables in ${by === "template_file" ? "vars" : "its second argument"}, and ${name} is not among them. Most often it was left out, or it is meant for a shell or another program, and Terraform takes its \${…} for its own. The template's line tells which.`,
    advice: `Pass ${name}, or escape it as $\${${name}}.`,
  }),
  "function-removed": ({ by = "list" }) => ({
    title: `${by}() was removed in Terraform 0.15`,
    cause: `This code was written for Terraform 0.11, and from 0.15 on, ${by}() only gives an error.`,
    advice: `Write to${by}(${by === "map" ? "{ … }" : "[ … ]"}), or use a newer release of the module.`,
  }),
  "all-empty": allEmpty,
  "list-empty": (operands, context) => ({
    title: "element() gets an empty list",
    cause: sentences([
      "The list is empty, so it has no element to take.",
      quotedFacts(operands),
      whyEmpty(described(operands, /^empty/), context),
    ]),
    advice: "Supply the list, or read it only where it has elements.",
  }),
  "no-regex-match": (operands) => ({
    title: "regex() finds no match",
    cause: `The text does not have the form that the pattern expects, and regex() fails where nothing matches. ${quotedFacts(operands)}`,
    advice: "Correct the text or the pattern, or use regexall() or try().",
  }),
  "not-decodable": ({ by, reason = "" }) => ({
    title: `${by}() is given text that it cannot read`,
    cause: /^EOF$|missing start of document/.test(reason)
      ? `Most often the text is empty, because the variable, file or data source that supplies it has nothing, or it ${reason === "EOF" ? "breaks off before its end" : "holds only comments"}.`
      : `Most often the document is malformed, by a slip or by what a template puts in, or it is no such document at all, but a plain word, a fallback or another format.${reason.startsWith("invalid character") ? ` ${by}() says: ${clip(reason, 120)}.` : ""}`,
    advice: "Print the argument in terraform console. If it can be empty, put try() around the call.",
  }),
  "cidr-too-small": (operands) => ({
    title: "The network is too small for the subnet that is asked for",
    cause: `The prefix and the added bits leave no room for that subnet or host number. Most often the code takes a larger network for granted than it is given. ${quotedFacts(operands)}`,
    advice: "Use a larger network, or another number of added bits.",
  }),
};
