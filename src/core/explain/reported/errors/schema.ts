import type { Operands } from "../../../base/index.ts";
import { compareVersions } from "../../../releases/index.ts";
import { listing } from "../../draw/words.ts";
import { isInDownloadedModule, type Context, type Meaning, type Meanings } from "./meaning.ts";
import { argumentOf, blockAt } from "./shown-code.ts";

// Arguments and blocks that are not those which their block takes.

/** The release of Terraform that brought a part of its own language, by the top-level block that it stands in. */
const ADDED_IN = new Map(
  Object.entries({
    " moved": "1.1",
    " import": "1.5",
    " check": "1.5",
    " removed": "1.7",
    " ephemeral": "1.10",
    " action": "1.14",
    "variable validation": "0.13",
    "variable sensitive": "0.14",
    "variable nullable": "1.1",
    "variable ephemeral": "1.10",
    "output precondition": "1.2",
    "output ephemeral": "1.10",
    "resource precondition": "1.2",
    "resource postcondition": "1.2",
    "resource replace_triggered_by": "1.2",
    "data precondition": "1.2",
    "data postcondition": "1.2",
    "module count": "0.13",
    "module for_each": "0.13",
    "module depends_on": "0.13",
    "import for_each": "1.7",
    "terraform provider_meta": "0.13",
    "terraform cloud": "1.1",
    "terraform use_lockfile": "1.10",
    "optional()": "1.3",
    configuration_aliases: "0.15",
    "provider::": "1.8",
    "validation reference": "1.9",
    conditional: "0.12",
    error_message: "1.2",
  }),
);

const FEATURES = new Map(
  Object.entries({
    "optional()": "optional() in a type",
    "provider::": "a provider's function",
    "validation reference": "a validation that refers to anything but its own variable",
    conditional: "a conditional between lists or maps",
    error_message: "an error_message that is not a literal sentence with a capital and a full stop",
  }),
);

const DIRECTLY = "directly in a resource, a data source or a module call, and not in a nested block";
const OWN_PLACES = new Map(
  Object.entries({
    lifecycle: "as a block, without an equals sign, directly in a resource or a data source",
    provisioner: "as a block directly in a resource",
    precondition: "inside the lifecycle block of a resource or a data source, or in an output",
    postcondition: "inside the lifecycle block of a resource or a data source",
    replace_triggered_by: "inside the lifecycle block of a resource",
    ignore_changes: "inside the lifecycle block of a resource",
    prevent_destroy: "inside the lifecycle block of a resource",
    create_before_destroy: "inside the lifecycle block of a resource",
    depends_on: DIRECTLY,
    for_each: DIRECTLY,
  }),
);

/** Whether the report shows a release of Terraform that has this part of the language. */
function hasFeature(key: string, { release }: Context): boolean {
  const since = ADDED_IN.get(key);
  return !!since && !!release && compareVersions(release, since) >= 0;
}

function tooNew(key: string, context: Context): Meaning {
  const what =
    FEATURES.get(key) ?? key.replace(/^ (.*)/, "the $1 block").replace(/^(?!the )(\w+) (.*)/, "$2 in a $1 block");
  if (hasFeature(key, context))
    return {
      title: `What reads this file refuses ${what}`,
      cause: `That came with Terraform ${ADDED_IN.get(key)}, and the report shows ${context.release}. Most often an older Terraform or another program reads the file there, or the line has a slip.`,
      advice: "Check which program prints the error, and its version.",
    };
  // Inside a resource these have one place only, and a release that has them refuses any other in the same words.
  const place = /^(?:resource|data) /.test(key) && !context.release ? OWN_PLACES.get(key.split(" ")[1]!) : undefined;
  if (place)
    return {
      title: `This Terraform does not take ${what} there`,
      cause: `Most often the release is older than ${ADDED_IN.get(key)}, which brought that, or it is misplaced: it is taken only ${place}. terraform version tells which.`,
      advice: "Move it there, or upgrade Terraform.",
    };
  return {
    title: `This Terraform is too old for ${what}`,
    cause: `That is part of Terraform's own language, and came with ${ADDED_IN.get(key) ?? "a later release"}. The release that printed the error is older.`,
    advice:
      "Upgrade Terraform, or use a release of the module that was written for this one. required_version lets a module say what it needs.",
    layer: "Terraform",
  };
}

/** From this many refused arguments of one call, it is unlikely that each was renamed. */
const MANY_REFUSED = 4;

function undeclaredInput(name: string, meant: string, { error, others, said, blocks, blamed }: Context): Meaning {
  const title = `${error.address ?? "The module"} has no variable ${name}`;
  const fact = `A module takes only the variables that it declares, and the installed one has no ${name}.`;
  const call = blockAt(blocks, error.address);
  const source = argumentOf(call, "source");
  const isLocal = !!source?.startsWith('".');
  const twin =
    isLocal && blocks.find((each) => each.address !== call!.address && argumentOf(each, "source") === source);
  // One argument is refused once for each instance of the call, and for each time that the output is pasted.
  const refused = new Set(
    [error, ...others].flatMap(({ code, address, operands }) =>
      code === error.code && address === error.address ? [operands?.name] : [],
    ),
  ).size;
  const unset = others.flatMap(({ code, address, operands }) =>
    code === "missing-argument" && address === error.address ? (operands?.name ?? []) : [],
  );
  if (unset.length > 0)
    return {
      title,
      cause: `${fact} It requires ${listing(unset, 3)}, which the call does not set, so the call uses other names than the module does. Most often it was written for another release of the module, or it has the caller's own names on the left.`,
      advice:
        "Name each argument as the module's variable is named, or pin the module to the release that the call fits.",
    };
  if (
    refused >= MANY_REFUSED ||
    /\b(?:every|all(?: of)?(?: the)?) (?:arguments?|variables|inputs)\b[^.\n]{0,30}\b(?:not expected|unsupported)/i.test(
      said?.prose ?? "",
    )
  )
    return {
      title: `${error.address ?? "The module"} lacks the variables that its call sets`,
      cause: `${fact} ${refused >= MANY_REFUSED ? `${refused} of its arguments are refused` : "Its other arguments are refused too"}, so what Terraform has loaded is not the module that the call was written for. ${
        blamed === "Terraform"
          ? "The thread ties that to a release of Terraform, so most likely that release fetches or unpacks the module wrongly."
          : "Most often the folder has none of the module's files, through a wrong source or subfolder or a failed download, or the module is another major release."
      }`,
      advice:
        "Look at the module's folder under .terraform/modules. Delete it, check source and version, and run terraform init.",
    };
  if (isLocal)
    return {
      title,
      cause: `${fact} ${
        twin
          ? `Its source is the same folder as that of ${twin.address}. Most often that is a slip, and the variable is declared in the folder that was meant, or it is not declared at all.`
          : "Most often the variable is declared only in the calling module, or under another name."
      }${meant}`,
      advice: `Check the call's source, and declare variable "${name}" in that folder.`,
    };
  return {
    title,
    cause: `${fact} ${
      blamed === "newer module"
        ? "The error came with an upgrade of the module, so most likely that release has renamed or removed it."
        : `Most often the call was written for another release of the module, as when its version is not pinned and a new one has renamed or removed the variable, or the name is wrong, as in an example that does not match the module.${meant} The module's variables.tf tells which.`
    }`,
    advice:
      "Pin the module to a release that has it, or use the name that this one has, and run terraform init -upgrade.",
  };
}

function unsupported(operands: Operands, context: Context): Meaning {
  const { error, others, blamed } = context;
  const { name = "such argument", near, within = "", file, source = "" } = operands;
  const isBlock = error.code === "unsupported-block";
  if (isBlock && within && /^\s*(?:(?:module|resource|data|variable|output|provider) +"|locals\b)/.test(source))
    return {
      title: `A ${name} block stands inside another block`,
      cause: `A ${name} block belongs at the top of a file, and this one is nested in ${error.address ?? `a ${within} block`}. Most often the closing brace above it is missing or misplaced.`,
      advice: "Close the outer block before this one begins.",
    };
  const feature = `${within} ${name}`;
  // In a release that has the feature, it stands in the wrong place.
  if (ADDED_IN.has(feature) && (within || file) && !hasFeature(feature, context)) return tooNew(feature, context);
  const wanted = others.find(({ code, address }) => code === "missing-argument" && address === error.address)?.operands
    ?.name;
  const meant = near
    ? ` Was ${near} meant?`
    : wanted
      ? ` Another error says that ${wanted} is required there and not set, which points to another release.`
      : "";
  const place = OWN_PLACES.get(name);
  if (place)
    return {
      title: `${name} does not belong there`,
      cause: `${name} is part of Terraform's own language, and no provider's or module's. It is taken only ${place}.`,
      advice: name === "for_each" ? "To repeat a nested block, use a dynamic block." : undefined,
    };
  if (isBlock && (within === "module" || within === "locals"))
    return {
      title: `${within === "module" ? "A module call" : "locals"} takes no ${name} block`,
      cause:
        "It takes only arguments, so a map or an object needs an equals sign, and no block can be made there, dynamic or not. Terraform 0.11 took both forms.",
      advice: "Write it as an argument, with a for expression in place of a dynamic block.",
    };
  if (name === "dynamic" && !/^(?:variable|output|terraform)$/.test(within))
    return {
      title: "A dynamic block cannot stand there",
      cause:
        "dynamic is part of Terraform's own language, and makes only the nested blocks of a resource, a data source, a provider or a provisioner. Most often this one stands in a module call, which takes only arguments, or in a block of Terraform's own, such as lifecycle.",
      advice: "In a module call, pass the value as an argument, with a conditional or a for expression.",
    };
  if (within === "module") return undeclaredInput(operands.name ?? "of that name", meant, context);
  if (/^(?:variable|output|terraform|locals|moved|import|removed|check)$/.test(within) || (file && !within))
    return {
      title: `${name} does not belong ${within ? `in a ${within} block` : "at the top of a file"}`,
      cause: `This release of Terraform has nothing named ${name} there. Most often it is misplaced or misspelt, or it belongs to another release of Terraform.${meant} The documentation of the release in use tells which.`,
      advice: within ? undefined : "Values for variables go in a .tfvars file, and other arguments inside their block.",
    };
  if (blamed === "newer provider" || blamed === "older release")
    return {
      title: `The provider in use has no ${name} there`,
      cause:
        blamed === "newer provider"
          ? `The error came with an upgrade of the provider, so most likely the new release has removed or renamed ${operands.name ?? "the argument"}, and ${isInDownloadedModule(operands) ? "the module's release" : "the code"} is written for the one before. A constraint without an upper bound lets such a release in.${meant}`
          : `The thread says that an upgrade mends it, so the code and the provider's release that was installed do not fit: most likely the provider is older than ${operands.name ?? "the argument"}, or the module is older than its removal.`,
      advice: "Pin the provider to a release that the code was written for, or bring the code up to date.",
    };
  return {
    title: `The provider ${within ? "" : "or module "}in use has no ${name} there`,
    cause: `The ${within ? "provider" : "provider or module"}, as it is installed, takes no ${name} at that place. Most often ${operands.name ?? "the argument"} belongs to another release (a loose constraint lets in a new one that has removed or renamed it, and a lock file keeps an old one that does not have it yet), or it is misspelt or in the wrong block.${meant} ${
      isInDownloadedModule(operands)
        ? "In a published module it is nearly always the first."
        : "The provider's changelog tells which."
    }`,
    advice:
      "Check its name and place. If those are right, pin the provider to a release that has it, or bring the code up to date.",
  };
}

export const SCHEMA_MEANINGS: Meanings = {
  "too-new": ({ name = "" }, context) => tooNew(name, context),
  "unsupported-argument": unsupported,
  "unsupported-block": unsupported,
  "missing-argument": (operands, { error }) => {
    const { name = "An argument", within } = operands;
    const isOfProvider = within === "provider" || (!within && !error.address && !operands.file);
    if (within === "module" && /^(?:version|providers|count)$/.test(name))
      return {
        title: `The module's variable ${name} has a name that Terraform keeps for itself`,
        cause: `In a module call, ${name} is one of Terraform's own arguments, so it is not passed on to a variable of that name.`,
        advice: "Rename the variable.",
      };
    return {
      title: `${name} is required, and not set`,
      cause:
        within === "module"
          ? `The module's variable ${name} has no default, and the call does not set it. If this worked before, most likely a new release of the module added the variable.`
          : isOfProvider
            ? `${name} is required, and is not set. ${within ? "The provider block leaves it out" : "The text shows no place. Most often that means a provider, for which Terraform makes up an empty configuration where a module is given none, or the place was not copied"}.`
            : `This release of the provider requires ${name}. Most often the block leaves it out, as code for an earlier release may, or it is set to a value that is null. The block's text tells which.`,
      advice: isOfProvider
        ? `Set ${name} in the provider block, and pass that provider to the module.`
        : `Set ${name}.`,
    };
  },
  "unknown-type": ({ name = "that type", by, near }) => ({
    title: `The provider in use has no ${name}`,
    cause: `${by ?? "The provider"}, in the release that is installed, has no type ${name}. Most often the type belongs to another release, or the name is wrong or is another provider's.${near ? ` Was ${near} meant?` : ""} The provider's changelog tells which.`,
    advice: "Check the provider's source and version in required_providers, and run terraform init -upgrade.",
  }),
  "block-as-argument": ({ name = "It" }) => ({
    title: `${name} is a block, and is written as an argument`,
    cause: `${name} is a block. Most often the code is from Terraform 0.11, which took both forms, or a release of the provider has changed it from an argument.`,
    advice: `Write ${name} { … }, or make the blocks with a dynamic block.`,
  }),
  "argument-as-block": ({ name = "It" }) => ({
    title: `${name} is an argument, and is written as a block`,
    cause: `${name} is an argument. Most often the code is from Terraform 0.11, which took both forms, or a new major release of the provider has changed it from a block.`,
    advice: `Write ${name} = { … }.`,
  }),
  "too-many-blocks": ({ name = "such", limit }) => ({
    title: `There are too many ${name} blocks`,
    cause: `The provider's schema allows ${limit === undefined ? "fewer" : `at most ${limit} of the`} ${name} blocks, and the configuration makes more. ${
      limit === 1
        ? "A dynamic block makes one for each element, and over an object, one for each attribute."
        : "That limit is the provider's own, and need not be the API's."
    }`,
    advice:
      limit === 1
        ? "To make one block from an object, put the object in brackets."
        : "Make fewer, or have the provider's maintainer raise its MaxItems.",
  }),
  "too-few-blocks": ({ name = "such", limit, within, source }, { error }) =>
    within === "provider" || (!error.address && !source)
      ? {
          title: `The provider's configuration ${within ? "" : "most likely "}lacks a ${name} block`,
          cause: `The provider requires a ${name} block, even an empty one. ${within ? "Most" : "The text names no resource, so it is most likely about a provider block: most"} often it leaves ${name} out, or there is none for this provider, and Terraform makes up an empty one.`,
          advice: `Write a provider block with ${name} {} in the root module.`,
        }
      : {
          title: `There are too few ${name} blocks`,
          cause: `The schema needs ${limit === undefined ? "more" : `at least ${limit} of the`} ${name} blocks. Most often none is written, as in code for an earlier release of the provider, or a dynamic block goes through an empty collection. The block's text tells which.`,
        },
};
