import type { Operands, SetupCode } from "../../../base/index.ts";
import { sentences } from "../../draw/words.ts";
import type { Meaning, Meanings } from "./meaning.ts";

// Errors about the files as a whole, the working directory, the state and imports.

function fixed(title: string, cause: string, advice: string): () => Meaning {
  return () => ({ title, cause, advice });
}

function notConstant({ within, file = "", argument = "This" }: Operands): Meaning {
  const place = /tfvars|value for var/.test(file)
    ? "A variable's value, in a .tfvars file or on the command line,"
    : within === "variable"
      ? "A variable's default"
      : within === "terraform"
        ? "A setting in the terraform block, such as a backend's,"
        : argument;
  return {
    title: "Only a literal value may stand here",
    cause: `${place} is read before any expression is evaluated, so it cannot refer to anything or call a function. A string without its quotes is read as a reference too.`,
    advice:
      within === "terraform"
        ? "Pass backend settings with -backend-config."
        : "Write the value out, in quotes if it is a string, or compute it in a local.",
  };
}

const MEANINGS: Record<
  Exclude<SetupCode, "too-new" | "unknown-type" | "diffs-differ" | "instance-absent">,
  (operands: Operands) => Meaning
> = {
  syntax: ({ reason, file = "A file", source = "" }) => ({
    title: `${file} does not parse`,
    cause: sentences([
      "The text is not valid in Terraform's language, so nothing is evaluated.",
      /[“”‘’]/.test(source)
        ? "It has typographic quotes, as text that is copied from a page may."
        : /%\{|\$\{[^}]*(?::[-=?\d]|[#%@])/.test(source) || /interpolation|template control/i.test(reason ?? "")
          ? "Terraform takes every ${ and %{ for its own, so one that is meant for a shell or another program must be written $${ or %%{."
          : source || reason
            ? reason
            : "The text quotes no line, as when a brace is never closed and the file ends inside a block.",
      "Most often there is a slip at the marked place or before it, or the code is written for another release of Terraform.",
    ]),
    advice: "Mend the first error, and run terraform fmt, which fails until the file parses.",
  }),
  "syntax-of-0.11": fixed(
    "The code is most likely written for Terraform 0.11",
    "It has quotes around a type or an argument's name. Terraform 0.11 took that, and this release does not.",
    "Take the quotes away, and write a map with an equals sign. For a module, use a newer release.",
  ),
  "syntax-of-0.12": fixed(
    "Terraform 0.11 cannot parse this file",
    "This error comes from Terraform 0.11 or earlier. Most often the code is written for 0.12 or later, where references need no quotes, or it has a slip at that place. terraform version and the line tell which.",
    "Upgrade Terraform, or use a release of the module that was written for 0.11.",
  ),
  "experiment-ended": fixed(
    "The module switches on an experiment that has ended",
    "It was written for an earlier Terraform, in which the feature was experimental. This release has the feature in its final form, and refuses the experiments setting.",
    "Take the experiment out of the terraform block, or use a newer release of the module.",
  ),
  "version-refused": ({ given = "in use", source = "" }) => ({
    title: `required_version rules out Terraform ${given}`,
    cause: `The configuration or one of its modules allows only ${/"([<>=~!\d., ]+)"/.exec(source)?.[1] ?? "other releases"}, and the release ${given} is outside that. Every module's constraint must hold.`,
    advice: "Use a release that it allows, or widen the constraint, which for a module means another release of it.",
  }),
  "not-constant": notConstant,
  "not-static": fixed(
    "Only a plain reference may stand here",
    "depends_on, ignore_changes, provider and their like are read before anything is evaluated, so they take whole references, and no computed expression.",
    "Write the references out one by one.",
  ),
  "bare-word": fixed(
    "A bare word is read as a reference",
    "A word without quotes or a dot is taken for a resource type. Most often it is a string that lacks its quotes, or a name that lacks its var. or local. or is out of its scope, as a shell's ${NAME} in a template is.",
    "Quote it, give it its prefix, or escape it as $${NAME}.",
  ),
  "declared-twice": fixed(
    "The same thing is declared twice",
    "Terraform reads all the .tf files of a folder as one module, and each name may be declared there once. A copied, generated or left-over file often holds the second.",
    "Remove or rename one of the two that the error points at.",
  ),
  "variable-unset": ({ name = "A variable" }) => ({
    title: `${name} is given no value`,
    cause: `${name} has no default, and this run got no value for it and could not ask for one. Only terraform.tfvars and *.auto.tfvars are read without a flag.`,
    advice: `Pass -var-file or -var, set TF_VAR_${name}, or give it a default.`,
  }),
  "variable-undeclared": ({ name = "A variable" }) => ({
    title: `${name} is given a value, and is not declared`,
    cause:
      "A -var or a .tfvars file can only set the root module's own variables, and it has none of that name. A child module's variables are set in its call.",
    advice: "Correct the name, or declare the variable in the root module and pass it on.",
  }),
  "variable-null": ({ name = "A variable" }) => ({
    title: `${name} is given null, which it does not take`,
    cause: "The variable has nullable = false and no default, and the call's value for it is null.",
    advice: "Pass a value, or give the variable a default, which then stands in for null.",
  }),
  "variable-skipped": fixed(
    "A variable is read that this run has not evaluated",
    "Most often a validation or an output refers to a variable that a targeted or partial run leaves out, or an earlier error stopped the run before it.",
    "Mend any earlier error. Move a check across variables into a precondition.",
  ),
  "address-unquoted": fixed(
    "The key in an address has no quotes",
    "A for_each key needs double quotes, and most often the shell has taken them away.",
    "Put the whole address in single quotes. On Windows, escape the inner ones.",
  ),
  "ephemeral-saved": fixed(
    "An ephemeral value goes where it would be saved",
    "Whatever is computed from an ephemeral value is ephemeral too, and may not reach the plan or the state.",
    "Use a write-only argument, and mark each variable and output on the way as ephemeral.",
  ),
  "provider-mismatch": fixed(
    "Two modules mean different providers by one name",
    "Each module has its own required_providers, and one that gives no source gets hashicorp/.",
    "Give the same source in both.",
  ),
  "name-reserved": fixed(
    "A variable has a name that Terraform keeps for itself",
    "Names such as version, count, source and providers are Terraform's own arguments in a module call, so no variable can have them. Code for an earlier release may use one.",
    "Rename the variable.",
  ),
  "repeated-twice": fixed(
    "A block has both count and for_each",
    "Each of the two says how many instances there are, so a block takes only one.",
    "Put the condition into for_each, as in CONDITION ? MAP : {}.",
  ),
  "self-misplaced": fixed(
    "self does not exist there",
    "self is the finished object, so it exists only in a resource's provisioners, connections and postconditions, and not in its arguments.",
    "Compute the value in a local, and use that in both places.",
  ),
  "unknown-flag": ({ name = "a flag" }) => ({
    title: `The command does not take ${name}`,
    cause: `Terraform stops at its command line, before it reads any file. Most often a script or a wrapper is written for another release, in which this command took ${name}, or the flag belongs to another command.`,
    advice: "See the command's -help, and drop the flag or update the wrapper.",
  }),
  "no-files": fixed(
    "The working directory has no configuration",
    "Terraform reads only the .tf files of the directory that it runs in, and there are none.",
    "Run it in the module's folder, or name that with -chdir.",
  ),
  "provider-of-0.12": fixed(
    "A provider is named as Terraform 0.12 did",
    "A provider is named without a source address. Most often the state has it so, because only Terraform 0.13 converts that and it has not been applied with 0.13.",
    "Run terraform state replace-provider from -/NAME to the provider's source, or apply once with 0.13.",
  ),
  "backend-failed": fixed(
    "The backend cannot read or write the state",
    "The error comes from the storage behind the backend, which does not use the provider's settings. Most often the backend's credentials are missing or not allowed there, or the bucket or container does not exist or cannot be reached. The rest of the error tells which.",
    "Check the backend block and its environment variables. Terraform does not create the storage.",
  ),
  "import-id": fixed(
    "An import block's id has no usable value while planning",
    "The id must be a string that is known while planning, and is neither null, empty nor sensitive.",
    "Write the id out, or take it from a variable or from a data source that is read while planning.",
  ),
  "destroy-provisioner": fixed(
    "A destroy provisioner refers to something besides its own resource",
    "From Terraform 0.13, a provisioner with when = destroy and its connection may use only self, count.index and each.key.",
    "Keep the values in the resource's triggers or input, and read them through self.",
  ),
  "provisioner-failed": fixed(
    "A provisioner's command or connection failed",
    "Terraform only runs the command and passes on its result. The cause is in the command, its shell or the machine that it runs on, and the output beside the error has it.",
    "Run the same command by hand in the same place. The resource is tainted, so the next apply runs it again.",
  ),
  "module-has-provider": fixed(
    "The module has a provider block of its own",
    "A module that configures a provider itself cannot be called with count, for_each or depends_on.",
    "Take the provider block out of the module, name the provider in its required_providers, and pass the configuration in.",
  ),
  "module-not-found": fixed(
    "The module's source cannot be read",
    "Terraform finds no module where source points. Most often the path, the address, the ref or the version is wrong, or this machine may not read it. Opening the same source by hand tells which.",
    "A local path is taken from the calling file's folder, and begins with ./ or ../.",
  ),
  "needs-init": ({ by, name }) =>
    by === "lock"
      ? {
          title: "The lock file does not fit the configuration",
          cause: `.terraform.lock.hcl lacks a provider that the configuration needs, or holds a release that its constraints no longer allow. Most often ${name === "OpenTofu" ? "Terraform wrote it, which names providers under registry.terraform.io where OpenTofu looks under registry.opentofu.org" : "it was written for another state of the code"}, or it is missing where this runs.`,
          advice:
            "Run terraform init -upgrade, and commit the lock file. A saved plan needs the lock file that it was made with.",
        }
      : {
          title: "The working directory is not initialised for this configuration",
          cause:
            "What .terraform holds does not fit the modules, providers or backend that the configuration now names. Most often init has not run since they changed, or it ran in another directory or job.",
          advice: "Run terraform init in the same directory, with -reconfigure or -migrate-state for a backend.",
        },
  "checksum-differs": fixed(
    "The provider's package does not pass its check",
    "Its checksum or signature is not the one on record. Most often the lock file was made on another platform or from a cache, or the release was published again or with another key. If it fails without a lock file too, it is the second.",
    "Run terraform providers lock with a -platform for each one in use.",
  ),
  "no-such-provider": ({ name = "that name" }) => ({
    title: `The registry has no provider ${name}`,
    cause: name.startsWith("hashicorp/")
      ? `Where a module does not give a provider's source in its own required_providers, Terraform assumes hashicorp/. Most often some module, or the state, names this provider without its source, or the source is written with hashicorp/ by mistake.`
      : "Nothing is published under that source address. Most often the address is wrong, or the provider is not in this registry.",
    advice:
      "terraform providers shows which module asks for it. Give the source in every module that uses the provider.",
  }),
  "no-fitting-release": ({ name = "the provider", reason }) => ({
    title: `No release of ${name} fits the version constraints`,
    cause: `One release must fit the constraints of every module at once${reason ? `, here ${reason.replace(/[,.]$/, "")}` : ""}. Most often they contradict each other, or the release that they ask for is not published. terraform providers shows each module's.`,
    advice: "Widen the constraint that is in the way, or use releases of the modules that agree.",
  }),
  "no-build": ({ name = "The provider", given = "this platform" }) => ({
    title: `${name} has no build for ${given}`,
    cause: `The release that is asked for was not published for ${given}, as is so with old and archived providers.`,
    advice: "Use a later release, or do without the provider: templatefile() replaces the template provider.",
  }),
  "registry-unreachable": fixed(
    "The registry or the download cannot be reached",
    "The request got no proper answer. Most often the network, a proxy or its certificate is in the way, or the host that the source names is down or wrong.",
    "Try the same address with curl, and set HTTPS_PROXY or use a mirror.",
  ),
  "provider-not-started": fixed(
    "The provider's program does not start",
    "Terraform could not run the provider to get its schema. Most often the installed file is missing or not fit for this machine, or the provider fails as it starts. Running the file by hand tells which.",
    "Delete .terraform, and run terraform init on the machine that plans.",
  ),
  "provider-gone": ({ by }) => ({
    title: "Resources need a provider configuration that is not there",
    cause:
      by === "orphan"
        ? "They are gone from the configuration, and Terraform needs their provider block to destroy them. Most often it was taken out with them, as when a module that has its own is removed, or the state has the provider under an old source address."
        : "Most often the state records a provider block or a source address that the configuration no longer has, or a module uses an alias that its caller does not pass. If it fails with an empty state too, it is the second.",
    advice:
      "Put the provider block back until they are destroyed, or pass it with providers. For an old address, run terraform state replace-provider.",
  }),
  "provider-not-passed": fixed(
    "A provider is used without a configuration",
    "Something uses a provider or an alias for which there is no provider block. A module inherits only default configurations, and an alias must be passed to it.",
    "Add the provider block, and pass it in the call's providers.",
  ),
  "provider-unknown": fixed(
    "The provider's configuration is not known yet",
    "The provider is configured from a resource or a data source that has no value until apply, and an import or a refresh needs it now.",
    "Apply what it depends on first, or give the provider literal values for this run.",
  ),
  "state-locked": fixed(
    "The state's lock cannot be taken",
    "Most often another run holds the lock, or ended without giving it back, or the backend refuses this user the lock. Lock Info in the error, with who and when, means the first.",
    "Wait for the other run. If it is dead, run terraform force-unlock with the lock's ID.",
  ),
  "state-too-new": fixed(
    "The state was written by a later release",
    "A later release of the provider or of Terraform has saved this state, and the one in use cannot read it. State is not downgraded.",
    "Use the later release, or restore the earlier state.",
  ),
  "state-unreadable": ({ by }) => ({
    title: `The provider cannot read the state${by === "upgrade" ? " that an earlier release saved" : ""}`,
    cause:
      by === "upgrade"
        ? "The resource's schema has changed between two releases of the provider, and the one in use does not convert the old form. Most often it has no state upgrader for the saved version, or that upgrader fails."
        : "What the state holds does not fit the schema of the provider in use. Most often an earlier release saved it, and this one does not convert the old form, or a later release did.",
    advice:
      "Go back to the release that saved it, or remove the resource from the state and import it. For the provider's maintainer: raise the schema's version, and add a state upgrader.",
    layer: "provider",
  }),
  "plan-stale": fixed(
    "The state changed after the plan was saved",
    "A saved plan holds for one version of the state, and another run, or an earlier try to apply this plan, has written a new one.",
    "Plan again, and apply that.",
  ),
  "import-not-found": fixed(
    "The provider finds no object for the id that is imported",
    "Its read came back with nothing. Most often the id is not the one that this resource takes, in this region and account, or the provider's read needs more than the id to find the object, and its import does not supply that. A log with TF_LOG=debug shows what was asked for.",
    "Hold the id against the import section of the resource's documentation.",
  ),
  "import-not-declared": fixed(
    "The import's target is not in the configuration",
    "An import needs a resource block at exactly that address, with the same module path and a key that its count or for_each has.",
    "Correct the address or write the block, or let plan -generate-config-out write it.",
  ),
  "import-repeated": fixed(
    "The address is in the state already",
    "An import cannot take the place of an object that the state has at that address.",
    "Run terraform state rm first, if the other object is the one to manage.",
  ),
  "import-unsupported": () => ({
    title: "The provider cannot import this type",
    cause: "Import is written for each resource type, and this release of the provider has none for this one.",
    advice: "For the provider's maintainer: add an importer.",
    layer: "provider",
  }),
  "move-refused": fixed(
    "A moved block does not fit the configuration",
    "Its from must be gone from the configuration, each address may be moved from and to only once, and the type can change only where the provider supports that.",
    "Correct the moved block, or remove the object from the state and import it at the new address.",
  ),
};

export const SETUP_MEANINGS: Meanings = MEANINGS;
