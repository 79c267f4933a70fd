import { goQuote, type Operands } from "../../../base/index.ts";
import { clip, listing } from "../../draw/words.ts";
import { withoutKeys } from "../../read/address.ts";
import { cycleAdvice } from "../../rules/cycle.ts";
import { described, quotedFacts, quotedValue, type Context, type Meaning, type Meanings } from "./meaning.ts";

// What keeps Terraform from listing its instances, or from putting them in order, and the configuration's own checks.

/** A module call in the report's code that has a `depends_on`. Its block ends at a brace in the first column. */
function waitingModule(text: string): string | undefined {
  let call: string | undefined;
  for (const line of text.split("\n")) {
    if (/^\s*(?:resource|data) "|^\}/.test(line)) call = undefined;
    call = /^\s*module "([\w-]+)"/.exec(line)?.[1] ?? call;
    if (call && /^\s*depends_on\b/.test(line)) return call;
  }
  return undefined;
}

const ORIGIN =
  'Most often the unknown is an id or another attribute of a resource that is still to be made, or comes from a data source that is put off until apply, by an unknown argument or a depends_on on it or its module. A "will be read during apply" in the plan means the second.';

/** The error quotes only the output's first line, so its name and the report's code are all there is to go by. */
function sensitiveOutput({ error, said }: Context): Meaning {
  const name = error.address ?? "An output";
  const secret = "a secret that the provider marks as sensitive, or that is made from a sensitive variable";
  const whole = "a whole resource or module, in which the provider marks some attribute as sensitive";
  const causes = /pass|secret|token|key$|credential|cert|config|connection/.test(name)
    ? [secret, whole]
    : [whole, secret];
  // Terraform 0.14 checks every module's outputs, and says so in other words.
  const root = error.detail.startsWith("Expressions used")
    ? ""
    : /terragrunt/i.test(said?.code ?? "")
      ? " Only the root module's outputs are checked, and Terragrunt runs the module as the root."
      : " Only the root module's outputs are checked, so a module that works when it is called fails when it is run as the root.";
  return {
    kind: "sensitive-spreads",
    title: `${name} holds a sensitive value, and lacks sensitive = true`,
    cause: `Most often it exports ${causes.join(", or it exports ")}. A provider's marks count from Terraform 0.15 on.${root}`,
    advice: "Add sensitive = true to the output, or export only the attributes that are needed.",
  };
}

function unknownRepetition(operands: Operands, { said }: Context): Meaning {
  const { by = "count", values = [] } = operands;
  if (operands.reason === "cut off")
    return {
      kind: "unknown-count",
      title: `Terraform cannot make instances from this ${by}`,
      cause: `The error's reason is cut off. Most often ${by} depends on a value that is unknown until apply, from a resource that is still to be made or a data source that is put off, or it is null or of the wrong type. The rest of the error tells which.`,
    };
  const call = waitingModule(said?.code ?? "");
  const unknown = values.filter(({ is }) => is.includes("known only")).map(({ name }) => name);
  const culprit =
    unknown.length > 0 ? `${by} depends on ${listing(unknown)}, which the error shows to be` : `the value of ${by} is`;
  const source = quotedValue(operands);
  const passed = /\bvar\.[\w-]+/.exec(unknown.length > 0 ? unknown.join() : source)?.[0];
  const how = call
    ? `module.${call} has a depends_on, which puts off every data source in it until apply. That is the cause if ${by} comes from one of them; if not, it comes from a resource that is still to be made.`
    : /[!=]= *(?:null|"")/.test(source)
      ? `It tests whether a value is set, which cannot be told of an unknown one. ${ORIGIN}`
      : /\bfor\b.*\bif\b/.test(source) && unknown.length === 0
        ? "Most often its if tests a value that only apply can give, so that it is open which elements are kept, or a key is made from one."
        : /\bdata\./.test(unknown.length > 0 ? unknown.join() : source)
          ? "Most likely it comes from a data source, which is not read until apply if it waits for a change or has an unknown argument."
          : `${by === "for_each" ? "The keys of a map and the elements of a set name the instances, so all must be known. " : ""}${ORIGIN}`;
  return {
    kind: "unknown-count",
    title: `${by} needs a value that only apply can give`,
    cause: `Terraform must list the instances while it plans, but ${culprit} unknown until apply. ${how}${passed && !call ? ` A module's caller can pass such a value in, as through ${passed}.` : ""}`,
    advice: `${call ? `Take the depends_on off module.${call}, and pass in a value of what it waits for. Or derive` : "Derive"} the number or the keys from values that are written in the configuration, or first apply what they depend on with -target.`,
    layer: "Terraform",
    value: { text: unknown[0] ?? by, note: "known after apply", state: "unknown" },
  };
}

/** What the kinds of a cycle's members tell of the references between them. */
function loopIn(members: readonly string[]): string {
  const callsWith = (kind: string): string[] =>
    members.flatMap((member) => new RegExp(String.raw`^(module\.[\w-]+)\.${kind}\.`).exec(member)?.[1] ?? []);
  const [first, second] = new Set(callsWith("var").filter((call) => callsWith("output").includes(call)));
  if (second) return `${first} and ${second} each take an input from an output of the other, which needs that input.`;
  const whole = members.find((member) => /^module\.[\w-]+$/.test(member));
  const ofWhole = whole
    ? ` A reference to ${whole} as a whole, or a depends_on on it, waits for everything in it.`
    : "";
  const calls = [...new Set(members.flatMap((member) => /^module\.[\w-]+/.exec(member)?.[0] ?? []))];
  // With a second module among the members, the way back to an input may lead through that.
  if (calls.length === 1 && (first || whole))
    return `${first ? `An input of ${first} is made from one of its own outputs, which needs that input.` : ""}${ofWhole}`.trim();
  if (new Set(members.filter((member) => /security_group\.[\w-]+$/.test(member))).size > 1)
    return "Most often the security groups name each other in rules that each group itself waits for, as it does for those inside its own block, so neither can be made first.";
  if (calls.length > 1)
    return `Most often ${listing(calls, 3)} feed each other's inputs from their outputs, or a depends_on makes one wait for all of another.${ofWhole}`;
  return "They refer to each other, directly or through depends_on, so none of them can be evaluated first. The error does not say by which references.";
}

/** The error lists the members, in no order, and none of the references. */
function cycle({ addresses = [], count = addresses.length, reason }: Operands, { said }: Context): Meaning {
  const ofDestroy = !!reason || /\bdestroy/i.test(said?.headline ?? "");
  const members = count > addresses.length ? [...addresses, "others"] : addresses;
  const blocks = new Set(members.map(withoutKeys));
  if (!ofDestroy && members.length > 1 && blocks.size === 1)
    return {
      kind: "cycle",
      title: `The instances of ${[...blocks][0]} wait for each other`,
      cause:
        "All that the cycle holds are instances of one resource, so its block refers to the resource by its own name, as in a connection or a provisioner. That makes each instance wait for all of them.",
      advice: "Write self in place of the resource's name.",
    };
  const hasProvider = members.some((member) => /\bprovider[.[]/.test(member));
  const cause =
    ofDestroy && !hasProvider && /create.before.destroy/i.test(said?.prose ?? "")
      ? "With create_before_destroy a resource is made before its old object goes, and without it after. Most often one of these has it and something that it depends on lacks it, so the two orders contradict each other."
      : ofDestroy
        ? `Some are being destroyed, which reverses their order, and most often ${hasProvider ? "a provider that is configured from one of them, or create_before_destroy," : "create_before_destroy or a dependency recorded in the state"} closes the loop.`
        : hasProvider
          ? "A provider is configured from something that needs that provider, as when it reads the outputs of a module that also holds resources of that provider."
          : loopIn(members);
  return {
    kind: "cycle",
    title: members.length === 1 ? `${members[0]} refers to itself` : `${listing(members, 3)} wait for each other`,
    cause:
      members.length === 1
        ? `${members[0]} refers to itself, so it can never be evaluated.`
        : `${listing(members)} wait for each other. ${cause}`,
    advice: ofDestroy ? "Apply the removal or the replacement by itself first, with -target." : cycleAdvice(members),
    value: {
      text: "in the cycle",
      children: members.slice(0, 8).map((text, index) => ({ id: `member${index}`, text })),
    },
  };
}

export const INSTANCE_MEANINGS: Meanings = {
  "unknown-repetition": unknownRepetition,
  cycle,
  "should-be-a-list": ({ name = "An argument" }) => ({
    kind: "list-lost-type",
    title: `${name} is not a list when the provider checks it`,
    cause:
      "Most often it holds a value that is not known yet, and up to Terraform 0.11 such a list turns into one unknown string, or it really is given a string. If it comes from a resource's attribute, it is the first.",
    advice: "Put brackets around the interpolation, or move to Terraform 0.12.",
    layer: "Terraform",
    value: { text: "unknown string", state: "unknown" },
  }),
  "diffs-differ": ({ argument = "an attribute", reason = "" }) => ({
    kind: "inconsistent-plan",
    title: `Planning again during apply gives another change${argument.includes(" ") ? "" : ` to ${argument}`}`,
    cause: `Up to 0.11, Terraform works out each change again just before it applies it, and this time ${/RequiresNew|Destroy/.test(reason) ? "only one of the two replaces the resource" : `${argument} came out otherwise`}. Most often it is made from something that was unknown or not final while planning, such as a list from another resource or a function like timestamp(), or the provider works out its difference in two ways. If a second apply gets through, it is the first.`,
    advice: "Apply again, or first apply what it depends on with -target.",
    layer: "Terraform",
  }),
  "sensitive-refused": (operands, context) =>
    operands.by === "output"
      ? sensitiveOutput(context)
      : {
          kind: "sensitive-spreads",
          title: `for_each gets ${described(operands, /sensitive/, "a value")}, which is sensitive`,
          cause: `Whatever is computed from a sensitive value is sensitive too, even its keys. Most often the collection is made from a sensitive variable, or from a secret that a provider marks. for_each refuses ${described(operands, /sensitive/, "such a value")}, since keys are printed in addresses.`,
          advice:
            "If the keys are no secret, go through nonsensitive(toset(keys(…))), and look each value up by each.key.",
        },
  "prevent-destroy": ({ name = "The resource" }) => ({
    kind: "destroy-prevented",
    title: `The plan would destroy ${name}, which has prevent_destroy`,
    cause: `${name} has prevent_destroy, which refuses any plan that destroys it. Most often the plan removes it, as terraform destroy does, or a change forces its replacement. The plan above the error tells which.`,
    advice:
      'Undo the change that is marked "forces replacement". To let the object go, take prevent_destroy out first.',
  }),
  "condition-failed": (operands) => ({
    kind: "condition-failed",
    title: "A condition in the configuration is not met",
    cause:
      `The error comes from ${operands.by ? `a check that the module's author made by letting ${operands.by}() fail on purpose` : "a validation or a condition that the module's author wrote"}, which is false for this input${operands.reason ? `: ${goQuote(clip(operands.reason, 200))}` : ""}. ${quotedFacts(operands)} Most often the input is wrong, or the condition refuses more than was meant, such as null or an empty value.`.replace(
        "  ",
        " ",
      ),
    advice: "Hold the input against the condition's expression, and correct whichever is wrong.",
  }),
};
