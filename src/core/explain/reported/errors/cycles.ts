import type { Operands } from "../../../base/index.ts";
import { listing } from "../../draw/words.ts";
import type { Said } from "../../inquiry.ts";
import { withoutKeys } from "../../read/address.ts";
import { cycleAdvice, EITHER_BRANCH } from "../../rules/cycle.ts";
import type { Context, Meaning } from "./meaning.ts";
import { blockAt, type ShownBlock } from "./shown-code.ts";

// A cycle's error lists the members, in no order, and none of the references.

type Reason = Pick<Meaning, "cause" | "advice">;

const PROVIDER = /\bprovider[.[]/;
const CONFIGURED_PROVIDER =
  /\b(?:configur|initiali[sz])\w* [^.\n]{0,40}\bproviders?\b[^.\n]{0,30}\b(?:outputs?|cluster)\b|\bproviders?\b[^.\n]{0,60}\bconfigured (?:from|with|using|based on)|\boutputs?\b[^\n]{0,40}\bto (?:configure|initiali[sz]e)[^.\n]{0,40}\bproviders?\b/i;
const NO_RESOURCE = /(?:^|\.)(?:var|local|output)\.[\w-]+$/;
const TARGET = "Apply the removal or the replacement by itself first, with -target.";

/** The references between members, where the report shows their blocks and each refers to another. */
function shownLoop(members: readonly string[], shown: readonly ShownBlock[]): string | undefined {
  const blocks = [...new Set(members.slice(0, 12).map(withoutKeys))].flatMap((member) => blockAt(shown, member) ?? []);
  const edges = blocks.flatMap((from) => {
    const code = from.lines.join("\n").split(/[^\w.-]+/);
    const to = blocks.find(
      ({ address }) => address !== from.address && code.some((word) => `${word}.`.startsWith(`${address}.`)),
    );
    return to ? `${from.address} refers to ${to.address}` : [];
  });
  const isConditional = blocks.some(({ lines }) => lines.some((line) => line.includes(" ? ")));
  return blocks.length > 1 && edges.length === blocks.length
    ? `In the report's code, ${listing(edges)}, so none of them can be made first.${isConditional ? EITHER_BRANCH : ""}`
    : undefined;
}

/** What the kinds of a cycle's members tell of the references between them. */
function loopIn(members: readonly string[]): string {
  const ends = (kind: string): Map<string, string> =>
    new Map(
      members.flatMap((member) => {
        const [, call, name] = new RegExp(String.raw`^(module\..+)\.${kind}\.([\w-]+)$`).exec(member) ?? [];
        return call ? [[call, name!] as const] : [];
      }),
    );
  const [inputs, outputs] = [ends("var"), ends("output")];
  const crossed = [...inputs.keys()].filter((call) => outputs.has(call));
  // A module inside one that the cycle crosses only passes the values on.
  const [first, second] = crossed.filter((call) => !crossed.some((outer) => call.startsWith(`${outer}.`)));
  if (first && second)
    return `${first} and ${second} each take an input from an output of the other${crossed.length > 2 || members.includes("others") ? ", directly or through another module" : ""}, which needs that input: ${inputs.get(first)} and ${inputs.get(second)}.`;
  const whole = members.find((member) => /^module\.[\w-]+$/.test(member));
  const ofWhole = whole
    ? ` A reference to ${whole} as a whole, or a depends_on on it, waits for everything in it.`
    : "";
  const calls = [...new Set(members.flatMap((member) => /^module\.[\w-]+/.exec(member)?.[0] ?? []))];
  // With a second module among the members, the way back to an input may lead through that.
  if (calls.length === 1 && (first || whole))
    return `${first ? `The input ${inputs.get(first)} of ${first} is made from one of its own outputs, ${outputs.get(first)}, which needs that input.` : ""}${ofWhole}`.trim();
  if (new Set(members.filter((member) => /security_group\.[\w-]+$/.test(member))).size > 1)
    return "Most often the security groups name each other in rules that each group itself waits for, as it does for those inside its own block, so neither can be made first.";
  if (calls.length > 1)
    return `Most often ${listing(calls, 3)} feed each other's inputs from their outputs, or a depends_on makes one wait for all of another.${ofWhole}`;
  return "They refer to each other, directly or through depends_on, so none of them can be evaluated first. The error does not say by which references.";
}

/** A destroy goes against the order of the references, so these cycles need no circle in the configuration. */
function loopOfDestroy(members: readonly string[], destroyed: string, said: Said | undefined): Reason {
  const words = `${said?.code ?? ""}\n${said?.thread ?? ""}`;
  const provider = members.find((member) => PROVIDER.test(member));
  // A long list is often cut off before its provider.
  if (provider || CONFIGURED_PROVIDER.test(said?.thread ?? ""))
    return {
      cause: `${provider ? `Most likely ${provider} is` : "By what the thread says, a provider is"} configured from something that this run changes or destroys, such as a cluster, and is needed to destroy its own resources. Those must go before what they depend on is touched, while the provider waits for just that.`,
      advice: `Keep what the provider is configured from in a configuration of its own. ${TARGET}`,
    };
  if (/when\s*=\s*"?destroy|destroy(?:[- ]time)? provisioner/i.test(words))
    return {
      cause:
        "Most likely a provisioner with when = destroy, or its connection, refers to another resource, a variable or an output. The destroy then needs that value, while what gives it waits for the destroy.",
      advice: "Keep the values in the resource's triggers, and read them through self.",
    };
  const resources = members.filter((member) => !NO_RESOURCE.test(member));
  const isCreatedFirst = destroyed.includes("deposed") || /create.before.destroy|\bCBD\b/i.test(words);
  if (isCreatedFirst)
    return {
      cause:
        "With create_before_destroy a resource is made before its old object goes, and without it after. Most often one of these has it and something that it depends on lacks it, so the two orders contradict each other, or what it depended on is removed or renamed in the same run.",
      advice: `Give create_before_destroy to all that such a resource depends on. ${TARGET}`,
    };
  const gone = destroyed.split(", ").filter(Boolean);
  // The last member may have been cut off before its "(destroy)".
  if (
    gone.length > 1 &&
    gone.length >= members.length - (gone.length > 4 ? 1 : 0) &&
    resources.length === members.length
  )
    return {
      cause:
        "All that are shown are being destroyed, and that order comes from the dependencies that the state records. Most often those go round in a circle, as when a reference was turned round between applies or the state was generated, or the list is cut off before a provider that is configured from one of them.",
      advice: `Run terraform apply -refresh-only with the resources still in the configuration, which records their dependencies again, or destroy one of them by itself with -target.`,
    };
  return {
    cause: `${gone.length > 0 ? "Some are being destroyed" : "The report is about a destroy"}, which reverses their order. Most often a resource with create_before_destroy depends on one without it, or ${
      resources.length < members.length || /\bnull_resource\./.test(words)
        ? "a destroy needs a value that is read from another of them, as a destroy provisioner does through a variable or an output"
        : "the state still records a dependency that the configuration has dropped or turned round"
    }.`,
    advice: TARGET,
  };
}

export function cycle({ addresses = [], count = addresses.length, reason }: Operands, context: Context): Meaning {
  const { said } = context;
  const ofDestroy = !!reason || /\bdestroy/i.test(said?.headline ?? "");
  const members = count > addresses.length ? [...addresses, "others"] : addresses;
  const blocks = new Set(members.map(withoutKeys));
  if (!ofDestroy && members.length > 1 && blocks.size === 1 && !/^module\.[\w-]+$/.test([...blocks][0]!))
    return {
      kind: "cycle",
      title: `The instances of ${[...blocks][0]} wait for each other`,
      cause:
        "All that the cycle holds are instances of one resource, so its block refers to the resource by its own name. Most often a connection or a provisioner means the instance itself, or an argument means another instance. Either way each waits for all of them.",
      advice: "For the instance itself, write self. For another, split the resource in two.",
    };
  const shown = reason ? undefined : shownLoop(addresses, context.blocks);
  const { cause, advice = cycleAdvice(members) }: Reason = shown
    ? { cause: shown }
    : ofDestroy
      ? loopOfDestroy(addresses, reason ?? "", said)
      : members.some((member) => PROVIDER.test(member))
        ? {
            cause:
              "Most often a provider is configured from something that needs that provider, such as the outputs of a module that also holds its resources, or a depends_on makes the module that holds it wait.",
          }
        : { cause: loopIn(members) };
  return {
    kind: "cycle",
    title: members.length === 1 ? `${members[0]} refers to itself` : `${listing(members, 3)} wait for each other`,
    cause:
      members.length === 1
        ? `${members[0]} refers to itself, so it can never be evaluated.`
        : `${listing(members)} wait for each other. ${cause}`,
    advice: members.length === 1 ? cycleAdvice(members) : advice,
    value: {
      text: "in the cycle",
      children: members.slice(0, 8).map((text, index) => ({ id: `member${index}`, text })),
    },
  };
}
