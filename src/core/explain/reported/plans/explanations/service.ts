import { asInState, OLD_RELEASE, type Explanation } from "./explanation.ts";

/** The service, a default or somebody else gives the object a value. */
export const OF_SERVICE = {
  emptyBlock: {
    kind: "server-default",
    layer: "provider",
    cause: (n) =>
      `the provider's refresh saves an empty ${n} block where the configuration has none, and to Terraform an empty block is not an absent one`,
    sign: "it is back in the state after an apply",
    advice: asInState("saving no block where the API returns an empty one"),
  },
  scaled: {
    kind: "drift",
    layer: "cloud API",
    cause: (n) =>
      `an autoscaler changes ${n} outside Terraform, and the plan sets it back to the configured or default value`,
    sign: "a plan straight after an apply is empty",
    advice: (n) => `Put ${n} in ignore_changes.`,
  },
  notConfigured: {
    kind: "server-default",
    layer: "provider",
    cause: () =>
      "the configuration has no such block, and the provider reads back one that the service or another resource has added",
    sign: "the whole plan adds no block like it",
    advice: (n) => `Write the block in the configuration, or put ${n} in ignore_changes.`,
  },
  onlyRefreshed: {
    kind: "drift",
    layer: "Terraform",
    cause: (n) =>
      `${n} changed outside Terraform, and a refresh-only plan lists all such changes, since ignore_changes holds back only a planned update`,
    sign: "a plan without -refresh-only is empty",
    advice: () => "To look for drift that matters, run a plan without -refresh-only.",
  },
  newDefault: {
    kind: "server-default",
    layer: "provider",
    cause: (n) => `a new release of the provider brings a default for ${n} that the existing state does not have`,
    sign: `${OLD_RELEASE}, and the configuration does not set it`,
    advice: (n) =>
      `Set ${n} to what the state has, put it in ignore_changes, or stay on the earlier release. The provider can mend it with a state upgrade.`,
  },
  otherDefault: {
    kind: "server-default",
    layer: "provider",
    cause: (n) => `${n} is not configured, and the provider's default for it is not the value that the API returns`,
    sign: "writing the state's value ends it",
    advice: asInState("dropping the default, and marking the attribute as optional and computed"),
  },
  serviceFills: {
    kind: "server-default",
    layer: "provider",
    cause: () =>
      "the service adds or fills in what the configuration leaves out, and the provider reads that back without treating it as computed, so it plans to remove it",
    sign: "a newly made object has it straight away",
    advice: asInState("marking the attribute as optional and computed, or by leaving the service's own entries out"),
  },
  newlyRead: {
    kind: "server-default",
    layer: "provider",
    cause: (n) =>
      `a new release of the provider has begun to read the service's own value for ${n}, or no longer treats it as computed`,
    sign: OLD_RELEASE,
    advice: asInState("marking the attribute as optional and computed"),
  },
  outside: {
    kind: "drift",
    layer: "cloud API",
    cause: (n) => `${n} was changed outside Terraform, and the plan undoes that`,
    sign: "one apply ends it",
    advice: (n) =>
      `To keep the change, write it in the configuration, or put ${n} in ignore_changes. To undo it, apply.`,
  },
  otherOwner: {
    kind: "drift",
    layer: "cloud API",
    cause: () =>
      "something else sets it too, such as a separate resource that manages the same setting, or a tool or controller outside Terraform, and the plan undoes that",
    sign: "the object lacks it while that other thing is left out",
    advice: (n) => `Manage ${n} in one place only, or put it in ignore_changes.`,
  },
  serviceChanges: {
    kind: "drift",
    layer: "cloud API",
    cause: (n) =>
      `the service, or something else outside Terraform, gives ${n} a value of its own afterwards, and the plan sets it back`,
    sign: "a plan straight after an apply is empty",
    advice: (n) => `Leave ${n} out if it can be left out, or put it in ignore_changes.`,
  },
  serviceRaised: {
    kind: "drift",
    layer: "cloud API",
    cause: () =>
      "the service has raised the value by itself, as by an automatic upgrade or scaling, and the plan tries to undo that",
    sign: "the service's own log shows that",
    advice: (n) => `Write the new value in the configuration, or put ${n} in ignore_changes.`,
  },
  notFound: {
    kind: "drift",
    layer: "provider",
    cause: () => "the provider's refresh does not find the object, and drops it from the state",
    sign: "the object is there in the service",
    advice: () =>
      "A log with TF_LOG=debug shows what the refresh asks for. The provider can mend it by reading with the id that the API returns.",
  },
  deleted: {
    kind: "drift",
    layer: "cloud API",
    cause: () =>
      "the object really is gone between runs, as a local file is on a fresh machine, and what depends on it changes with it",
    sign: "it is not there before the plan",
    advice: () => "Find what removes it.",
  },
  liveChanged: {
    kind: "drift",
    layer: "cloud API",
    cause: (n) =>
      `${n} is the provider's own hash or copy of the live object, and a controller or something else outside Terraform changes that object after the apply`,
    sign: "a plan straight after an apply is empty",
    advice: () =>
      "Compare the live object with the configured one. Leave the field that differs out, or have the provider ignore it.",
  },
  otherState: {
    kind: "drift",
    layer: "configuration",
    cause: () =>
      "the run does not read the state of the earlier apply, as with another backend or workspace, or a state that was not kept",
    sign: "terraform state list lacks it before the plan",
    advice: () => "Check the backend and the workspace. If the state is lost, import the objects.",
  },
} as const satisfies Record<string, Explanation>;
