import { goQuote, type Operands } from "../../../base/index.ts";
import { clip, listing, sentences } from "../../draw/words.ts";
import { cycle } from "./cycles.ts";
import {
  described,
  isInDownloadedModule,
  quotedFacts,
  quotedValue,
  whyPartial,
  type Context,
  type Meaning,
  type Meanings,
} from "./meaning.ts";
import { argumentOf, referencesIn } from "./shown-code.ts";

// What keeps Terraform from listing its instances, or from putting them in order, and the configuration's own checks.

/**
 * An argument of a module call in the report's code that comes from a resource or another module, and where from. It has
 * the name of a suspect, or in the call that the error's file belongs to, shares a word with one or is the only such.
 */
function passedIn(suspects: readonly string[], { error, blocks }: Context): string | undefined {
  const owner = /\.terraform[\\/]modules[\\/]([\w-]+)/.exec(error.operands?.file ?? "")?.[1];
  const inputs = blocks
    .filter(({ address }) => address.startsWith("module."))
    .flatMap(({ address, lines }) =>
      lines.flatMap((line) => {
        const [, name, value = ""] = /^\s*(?!depends_on\b)([\w-]+) *=(.*)/.exec(line) ?? [];
        const origin = referencesIn(value.replace(/\s#.*/, "")).find((each) => !/^(?:var|local)\./.test(each));
        return name && origin ? { address, name, origin } : [];
      }),
    );
  const words = new Set(suspects.flatMap((name) => name.split(/[._]/).slice(1)));
  const own = inputs.filter(({ address }) => address === `module.${owner}`);
  const found =
    inputs.find(({ name }) => suspects.includes(`var.${name}`)) ??
    own.find(({ name }) => name.split("_").some((word) => word.length > 2 && words.has(word))) ??
    (own.length === 1 && suspects.every((name) => name.startsWith("local.")) ? own[0] : undefined);
  return found && `${found.address} is given ${found.name} from ${found.origin}`;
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

function unknownRepetition(operands: Operands, context: Context): Meaning {
  const { by = "count", values = [] } = operands;
  if (operands.reason === "cut off" && context.partialRun !== "import")
    return {
      kind: "unknown-count",
      title: `Terraform cannot make instances from this ${by}`,
      cause: `The error's reason is cut off. Most often ${by} depends on a value that is unknown until apply, from a resource that is still to be made or a data source that is put off, or it is null or of the wrong type. The rest of the error tells which.`,
    };
  const call = context.blocks.find(
    (block) => block.address.startsWith("module.") && argumentOf(block, "depends_on"),
  )?.address;
  const unknown = values.filter(({ is }) => is.includes("known only")).map(({ name }) => name);
  const culprit =
    unknown.length > 0 ? `${by} depends on ${listing(unknown)}, which the error shows to be` : `the value of ${by} is`;
  const source = quotedValue(operands);
  const tested = [...source.matchAll(/([\w.-]+) *[!=]= *(?:null|"")/g)]
    .map(([, name]) => name!)
    .filter((name) => name.includes(".") && (unknown.length === 0 || unknown.includes(name)));
  const whole = /\btry\(([a-z\d]+_\w+\.[\w-]+(?:\[\d+\])?), *null\) *[!=]= *null/.exec(source)?.[1];
  if (whole) tested.unshift(whole);
  const suspects = unknown.length > 0 ? unknown : tested.length > 0 ? tested : referencesIn(source);
  const variables = suspects.flatMap((name) => /^var\.[\w-]+/.exec(name) ?? []);
  const passed = passedIn(suspects, context);
  const inputs =
    variables.length > 0
      ? ` A module's caller can pass such a value in, as through ${variables.slice(0, 2).join(" or ")}.`
      : isInDownloadedModule(operands)
        ? ` This is inside a published module, so most likely its caller passes such a value in, and the module lets that input decide ${by === "count" ? "the number" : "the keys, or which elements are kept"}.`
        : "";
  const origin = passed
    ? `${passed}, which is most likely what only apply can give, and the module lets that input decide ${by}.`
    : `${ORIGIN}${inputs}`;
  const how = (): string => {
    if (operands.within === "import" && unknown.length > 0 && unknown.length === variables.length)
      return "An import block stands in the root module, whose variables are known in a plan, so most likely this release checks it during validation, when every variable is unknown.";
    if (context.partialRun === "import") return whyPartial(context)!;
    if (call)
      return `${call} has a depends_on, which puts off every data source in it until apply. That is the cause if ${by} comes from one of them; if not, it comes from a resource that is still to be made.`;
    if (tested.length > 0)
      return `${unknown.length > 0 || referencesIn(source).length === 1 ? "It tests" : "Most likely that is because it tests"} whether ${[...new Set(tested)].slice(0, 2).join(" or ")} is set, which cannot be told of an unknown value. ${origin}`;
    if (/\bfor\b.*\bif\b/.test(source) && unknown.length === 0 && !passed)
      return `Most often its if tests a value that only apply can give, so that it is open which elements are kept, or a key is made from one.${inputs}`;
    if (suspects.some((name) => name.startsWith("data.")))
      return "Most likely it comes from a data source, which is not read until apply if it waits for a change or has an unknown argument.";
    return `${by === "for_each" ? "The keys of a map and the elements of a set name the instances, so all must be known. " : ""}${origin}`;
  };
  return {
    kind: "unknown-count",
    title: `${by} needs a value that only apply can give`,
    cause: `Terraform must list the instances while it plans, but ${culprit} unknown until apply. ${how()}`,
    advice:
      context.partialRun === "import" && operands.within !== "import"
        ? "Use an import block, which is planned with the rest, or first apply what it depends on with -target."
        : `${call ? `Take the depends_on off ${call}, and pass in a value of what it waits for. Or derive` : "Derive"} the number or the keys from values that are written in the configuration, or first apply what they depend on with -target.`,
    layer: "Terraform",
    value: { text: unknown[0] ?? by, note: "known after apply", state: "unknown" },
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
    cause: sentences([
      `The error comes from ${operands.by ? `a check that the module's author made by letting ${operands.by}() fail on purpose` : "a validation or a condition that the module's author wrote"}, which is false for this input${operands.reason ? `: ${goQuote(clip(operands.reason, 200))}` : ""}.`,
      quotedFacts(operands),
      "Most often the input is wrong, or the condition refuses more than was meant, such as null or an empty value.",
    ]),
    advice: "Hold the input against the condition's expression, and correct whichever is wrong.",
  }),
};
