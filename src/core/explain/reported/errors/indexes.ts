import { goQuote, type Operands } from "../../../base/index.ts";
import { listing, sentences } from "../../draw/words.ts";
import { described, quotedFacts, quotedValue, startsUpper, whyPartial, type Context, type Meaning } from "./meaning.ts";
import { argumentOf, blockAt, referencesIn } from "./shown-code.ts";
import { isToldOfSet } from "./thread.ts";

// A position or a key that a collection lacks.

/** The instances of a resource or a module, with nothing after them. */
export const INSTANCES = /^(?:(?:data\.)?[a-z\d-]+_\w+|module)\.(?!value$)[\w-]+(?:(?:\.\*|\[\*\])[\w.]*)?$/;

/** An attribute of a resource. The element of a loop or a dynamic block, as in `node_pool.value.size`, looks much like one. */
export const RESOURCE_ATTRIBUTE = /^[a-z\d]+_\w+\.(?!value\b)[\w-]+(?:\[[^\]]*\])?\.\w/;

export function keyName({ key }: Operands): string {
  return key === undefined ? "that key" : typeof key === "string" ? goQuote(key) : String(key);
}

/** Why a collection of this name can lack an element. */
export function whyEmpty(name: string, context: Context): string {
  const { error, said, blocks } = context;
  const guard = /^([^?]*)\?/.exec(quotedValue(error.operands ?? {}))?.[1];
  const tested = referencesIn(guard ?? "");
  if (
    INSTANCES.test(name) &&
    tested.length > 0 &&
    !tested.some((each) => name.startsWith(each)) &&
    !whyPartial(context)
  )
    return `The line is guarded by ${listing(tested, 3)}, and that lets it through while there is no instance. Most often the count of ${name} has another condition, or the state lacks the instance during a refresh.`;
  // A report may show a like block in place of the one that fails.
  const failing =
    blockAt(blocks, error.address) ??
    blocks.find(({ address }) => address.split(".")[0] === error.address?.split(".")[0]);
  if (name.startsWith("local.") && referencesIn(argumentOf(failing, "count") ?? "").includes(name))
    return "Most likely count is 0 here, and that does not guard it: Terraform validates each block once whatever its count, and a local that is a constant is known by then.";
  if (INSTANCES.test(name)) {
    const switches = referencesIn(argumentOf(blockAt(blocks, name), "count") ?? "");
    const off =
      switches.length > 0
        ? `its count, which ${listing(switches, 3)} decide${switches.length > 1 ? "" : "s"}, is 0`
        : "its count is 0";
    const command = /\b(destroy|import|refresh)/i.exec(said?.prose ?? "")?.[1]!.toLowerCase();
    return command
      ? `Most often the ${command} evaluates this while the state has no such instance, or ${off} with these inputs. If a plain plan passes, it is the first.`
      : `Most often ${off} with these inputs, while this expression takes for granted that it exists, or the state has no instance of it during a destroy, an import or a refresh. If a plain plan fails too, it is the first.`;
  }
  if (/terraform_remote_state|tfe_outputs/.test(name))
    return "Most often the other configuration saved an empty output, because what it lists is switched off there or not yet applied, or the settings lead to another state.";
  if (name.startsWith("data."))
    return "Most often the data source's filters match nothing in this account or region, or it returned nothing for that attribute.";
  if (RESOURCE_ATTRIBUTE.test(name))
    return "The provider has no value there, as when the block is not set or is filled in only later.";
  if (name.startsWith("module."))
    return "The module gives an empty value, most often because its resource is switched off or already destroyed.";
  return name.startsWith("var.")
    ? "The variable was given no elements, or is left at an empty default, and the expression takes one for granted."
    : (whyPartial(context) ??
        "Most often it is made from a resource or a look-up that has no instances or results in this run, or from an input that is left empty, and the expression takes an element for granted.");
}

/** What stands in the brackets after a collection, if the quoted source shows that. */
function indexOf(name: string, { source }: Operands): string {
  return /^[^\]]{0,200}/.exec(source?.split(`${name}[`)[1] ?? "")![0];
}

/** An index that is rounded up, or moved on, passes the last element even where count fits the list. */
function miscounted(name: string, operands: Operands): Meaning | undefined {
  const index = indexOf(name, operands);
  if (/^ *ceil\(.*\//.test(index))
    return {
      title: `Most likely ceil() rounds the index past the end of ${name}`,
      cause: `The index is a quotient that is rounded up, which can make it one too high for the last instances. Terraform 0.11 divided whole numbers without a remainder, which left ceil() nothing to do, and from 0.12 the fraction stays. ${quotedFacts(operands)}`,
      advice: "Write floor() in place of ceil().",
    };
  const isOwnLength = index.trim() === `length(${name})`;
  if (isOwnLength || /^ *(?:count\.index|\w+) *\+ *\d+ *$/.test(index))
    return {
      title: `The index passes the end of ${name}`,
      cause: `Positions count from 0, so the last is one less than the length, and this index ${isOwnLength ? "is the length" : "adds to the position. Most often that step is a slip, or it is meant and the list is shorter than the code was written for"}. ${quotedFacts(operands)}`,
      advice: "Lower the index, or use element(), which wraps round.",
    };
  return undefined;
}

function whyShort(name: string, operands: Operands, { error, blocks }: Context): string {
  const { source = "", count } = operands;
  if ((indexOf(name, operands) || source).includes("count.index")) {
    const origins = referencesIn(argumentOf(blockAt(blocks, error.address), "count") ?? "");
    return origins.length > 0 && !origins.includes(name)
      ? `count, which is taken from ${listing(origins, 3)}, is larger than its length`
      : INSTANCES.test(name)
        ? "count is larger than its length, most often because the two counts do not agree, or the state lacks some of the instances during a refresh, an import or a destroy"
        : "count is larger than its length, most often because count is taken from another list or a number of its own, and the inputs do not agree";
  }
  if (count === 1 && /^module\.[\w-]+\.|\.outputs\./.test(name))
    return "most often the output puts a list in brackets, which makes it the one element of another, or it has fewer elements than the code takes for granted";
  if (name.startsWith("split(")) return "the text is empty, or lacks separators that the code takes for granted";
  return name.startsWith("data.")
    ? "what the data source reads has fewer than the code takes for granted, as with another account, region or setup"
    : "it is shorter than the expression takes for granted, as with a smaller input than the code was written for";
}

export function outOfRange(operands: Operands, context: Context): Meaning {
  const { addresses = [], key, count } = operands;
  const [name = "the list", rival] = addresses;
  const isEmpty = count === 0 || key === 0;
  if (operands.reason === "cut off") {
    const counted = argumentOf(blockAt(context.blocks, context.error.address), "count");
    if (counted === `length(${name})` || isToldOfSet(context.said))
      return {
        kind: "set-not-indexable",
        title: `${addresses[0] ?? "The collection"} is most likely a set`,
        cause: `The error's reason is cut off, but ${counted === `length(${name})` ? "count is this collection's own length, so it is not too short" : "the thread says that it is a set"}. The elements of a set have no positions, though it is printed like a list.`,
        advice: "Use for_each over the set, or put tolist() around it.",
      };
    if (addresses.length === 1)
      return (
        miscounted(name, operands) ?? {
          title: `${name} has no element at that index`,
          cause: `The error's reason is cut off. Most often ${name} is ${key === 0 ? "empty" : "shorter than the index needs"}, or it is a set, whose elements have no positions. The rest of the error tells which.`,
          advice: "Read it only where it exists, and a set through for_each or tolist().",
        }
      );
  }
  if (addresses.length === 0 && count === undefined)
    return {
      title: "An index asks for an element that is not there",
      cause:
        "The text does not show which collection it is. Most often count is larger than a list that count.index goes through, or a resource has no instances and is read all the same. The lines under the error's source tell which.",
      advice: "Derive count from the list's length, or read the element only where it exists.",
    };
  if (operands.reason === "negative")
    return {
      title: `The index of ${name} is below zero`,
      cause: `Positions count from 0, and none counts from the end. Most often 1 is subtracted from the length of an empty list, or from the first position. ${quotedFacts(operands)}`,
      advice: "Read it only where the index is 0 or more.",
    };
  if (
    operands.reason === "type not shown" &&
    !rival &&
    key === undefined &&
    !/count\.index|[-+] *\d/.test(indexOf(name, operands))
  )
    return {
      title: `${startsUpper(name)} has no element at that index or key`,
      cause: `The text does not show the type of ${name}. Most often it is a map that lacks the key, or a list that is too short. ${quotedFacts(operands)}`,
      advice: "Print it in terraform console, and read the element only where it exists.",
    };
  const slip = isEmpty ? undefined : addresses.map((each) => miscounted(each, operands)).find(Boolean);
  if (slip) return slip;
  if (rival) {
    return {
      title: `${name} or ${rival} has no element at its index`,
      cause: `The expression takes several indexes, and the text does not show which one fails: either ${name} or ${rival} is ${isEmpty ? "empty" : "too short"}. length() in terraform console tells which. ${quotedFacts(operands)}`,
      advice: "Read it only where it exists: under the same condition, or through one() or try().",
    };
  }
  // Instances from for_each are a map, which has no element 0 either.
  const mayBeMap = operands.reason === "type not shown" && INSTANCES.test(name);
  return isEmpty
    ? {
        title: `${startsUpper(name)} is ${mayBeMap ? "most likely " : ""}empty`,
        cause: `${startsUpper(name)} ${mayBeMap ? "has no element 0, so it is empty, unless it has for_each" : "is empty, so it has no element to take"}. ${whyEmpty(name, context)}`,
        advice: "Read it only where it exists: under the same condition, or through one() or try().",
      }
    : {
        title: `${startsUpper(name)} is too short for the index`,
        cause: `${startsUpper(name)} has no element at ${key === undefined ? "that index" : `index ${key}`}, so ${whyShort(name, operands, context)}. ${quotedFacts(operands)}`,
        advice: "Derive the index from the length of this list.",
      };
}

export function missingKey(operands: Operands, context: Context): Meaning {
  const { addresses = [], key, count } = operands;
  if (addresses.length > 1)
    return {
      title: `${addresses[0]} or ${addresses[1]} lacks a key`,
      cause: `The expression looks up several keys, and the text does not show which one is missing. keys() in terraform console tells which. ${quotedFacts(operands)}`,
      advice: "Correct the key or add it. If it may be absent, give a default with lookup() or try().",
    };
  const name = addresses[0] ?? described(operands, /map|object/, "the map");
  const isInstances = INSTANCES.test(name);
  const why = !isInstances
    ? count === 0
      ? `It is empty. ${whyEmpty(name, context)}`
      : "Most often the key comes from an input for which the map has no entry, or the map is keyed by something else or filtered, so that it lacks keys which the expression takes for granted."
    : typeof key === "number"
      ? "It has for_each, so its instances are picked by their keys, and not by position."
      : count && !whyPartial(context) && !/refresh/i.test(context.said?.prose ?? "")
        ? "It has instances under other keys. Most often its for_each is keyed by another field than the one that is looked up here, or the input names an entry that is not defined or is filtered out."
        : "Most often its for_each does not have that key, or the state has no such instance during a destroy, an import or a refresh. If a plain plan fails too, it is the first.";
  return {
    title: `${startsUpper(name)} lacks ${key === undefined ? "a key" : `the key ${keyName(operands)}`}`,
    cause: sentences([
      `${startsUpper(name)} has no element with ${key === undefined ? "that key" : `the key ${keyName(operands)}`}. ${why}`,
      quotedFacts(operands),
    ]),
    advice: "Correct the key or add it. If it may be absent, give a default with lookup() or try().",
  };
}
