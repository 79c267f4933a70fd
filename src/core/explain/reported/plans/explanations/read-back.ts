import { asInState, HAS_VALUE, ignoreOr, OLD_RELEASE, type Explanation } from "./explanation.ts";

/** What the provider reads back is not what was configured. */
export const OF_READING_BACK = {
  redacted: {
    kind: "value-rewritten",
    layer: "provider",
    cause: () =>
      "a value that is hidden or was redacted here is read back in another spelling, such as another letter case",
    sign: "the two differ in terraform show -json",
    advice: asInState("treating the two as equal"),
  },
  reordered: {
    kind: "list-order-diff",
    layer: "provider",
    cause: () =>
      "the API or the provider returns the elements in another order than was configured, and they are compared index by index",
    sign: "both sides have the same elements in the whole plan",
    advice: (n) => `Write ${n} in the order that the state has. The provider can mend it by comparing without order.`,
  },
  unordered: {
    kind: "list-order-diff",
    layer: "provider",
    cause: (n) => `the provider declares ${n} as a set, which has no order, so the order that is written is lost`,
    sign: "terraform providers schema -json calls it a set",
    advice: () => "The provider can mend it by making it a list, or with an argument for the position.",
  },
  readded: {
    kind: "set-element-replaced",
    layer: "provider",
    cause: (n) =>
      `the block is removed and added again, since ${n} is a set, whose elements are known only by their whole value, and the saved one differs in a field that the service fills in, leaves empty or spells in its own way`,
    sign: "the whole plan has such a block on both sides",
    advice: () => "Compare the two blocks field by field, and write the one that differs as the state has it.",
  },
  untouched: {
    kind: "set-element-replaced",
    layer: "provider",
    cause: () =>
      "an edit to one element of the set prints the untouched ones as removed and added again too, since they are saved with empty values where the configuration has null",
    sign: "the plan is empty without the edit",
    advice: () => "Compare the blocks on both sides. Those that are alike do not change.",
  },
  emptyElement: {
    kind: "lost-on-apply",
    layer: "configuration",
    cause: () =>
      "the list holds an empty string, as split() gives for an empty text, and the API never stores that, so it differs from the empty list on every plan",
    sign: "it ends with compact()",
    advice: (n) => `Put compact() around the value of ${n}.`,
  },
  notAsConfigured: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) =>
      `the provider does not read ${n} back as it was configured, but in the API's own form, such as an id for a name, or not at all`,
    sign: "terraform state show has another value than the configuration after an apply",
    advice: asInState("saving the configured form in its Read"),
  },
  otherDigest: {
    kind: "value-rewritten",
    layer: "configuration",
    cause: (n) =>
      `the refresh overwrites ${n} with the service's own hash, and the configured one is of other bytes, or by another algorithm or encoding, so the two never match`,
    sign: "the new value is the same in two plans in a row",
    advice: (n) => `Compute ${n} as the provider's manual says, from the very file that is uploaded.`,
  },
  notRefreshed: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) =>
      `the provider's refresh does not read ${n} from the live object, so the plan compares the configuration with what was last applied`,
    sign: "the old value here is the last applied one, and not the one in the service",
    advice: (n) => `The provider can mend it by setting ${n} from the API's answer in its Read.`,
  },
  unstable: {
    kind: "value-rewritten",
    layer: "provider",
    cause: () =>
      "the provider or the API does not give the same value each time, as when it depends on the order in which things come",
    sign: "two plans in a row differ",
    advice: ignoreOr("making what it saves the same on each run"),
  },
  importGuesses: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) => `the import cannot or does not read ${n}, and saves a default in its place`,
    sign: "every import gives that old value, whatever the object has",
    advice: ignoreOr("reading it in its importer, or by not replacing for a value that an import left open"),
  },
  misread: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) => `the provider's refresh saves another value for ${n} than the object has`,
    sign: "the service's own console has the configured value",
    advice: ignoreOr("reading the right field in its Read"),
  },
  notRead: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) =>
      `${n} is not read back into the state, because the API does not return it or the provider does not save it`,
    sign: HAS_VALUE,
    advice: ignoreOr("setting it in its Read, or by keeping the prior value where the API does not return it"),
  },
  notKept: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: () =>
      "the configured value never takes effect, because the provider does not send it or the API ignores or overrides it",
    sign: "the service's own console lacks the value after an apply",
    advice: () =>
      "A log with TF_LOG=debug shows whether the request has it. The provider can mend it by sending it in Create and Update.",
  },
  zeroNotSent: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: () =>
      "the provider takes false or 0 for not set and leaves it out of the request, so the API keeps its own value",
    sign: "a log with TF_LOG=debug shows a request without it",
    advice: asInState("telling a zero from a value that is not set"),
  },
  notCleared: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) => `${n} was taken out of the configuration, and the provider's update does not clear it`,
    sign: "a newly made object does not get the value",
    advice: asInState("sending an empty value when the argument is removed"),
  },
  notImported: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) =>
      `the import does not read ${n} into the state, as with one that is used only at creation or only by the provider, so its configured or default value looks new`,
    sign: HAS_VALUE,
    advice: ignoreOr("setting it in its Read or its importer"),
  },
  defaultNotRead: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) => `the provider has a default for ${n}, and does not read that value back from the API into the state`,
    sign: "it shows again after an apply",
    advice: ignoreOr("saving the default where the API returns nothing, or by dropping the default"),
  },
  readAnew: {
    kind: "value-rewritten",
    layer: "provider",
    cause: (n) => `a new release of the provider reads or stores ${n} otherwise than the one that wrote the state`,
    sign: OLD_RELEASE,
    advice: (n) =>
      `Stay on the earlier release, or put ${n} in ignore_changes. The provider can mend it with a state upgrade.`,
  },
  ownForm: {
    kind: "value-rewritten",
    layer: "provider",
    cause: () =>
      "the API normalises the value and returns it in its own form, such as a full id for a name, or another spelling or letter case, and the provider compares the two exactly",
    sign: "the two values mean the same to the service",
    advice: asInState("treating the two as equal, with a DiffSuppressFunc or a type with semantic equality"),
  },
  nullOrEmpty: {
    kind: "value-rewritten",
    layer: "provider",
    cause: () =>
      "one side is null where the other is empty, false or 0, which is the same to the API and not to Terraform",
    sign: "terraform show -json has null on one side",
    advice: asInState("keeping null as null and empty as empty"),
  },
  masked: {
    kind: "value-rewritten",
    layer: "provider",
    cause: () => "the API returns nothing, a mask or a hash in place of the value, and the provider saves that",
    sign: "the state does not hold the configured value",
    advice: ignoreOr("keeping the prior value in its Read"),
  },
  hashed: {
    kind: "value-rewritten",
    layer: "provider",
    cause: (n) => `the provider plans a hash of ${n}, and its refresh saves the text itself, so the two never match`,
    sign: "the new value is the hash of the old one",
    advice: ignoreOr("saving the same hash in its Read"),
  },
  defaultTags: {
    kind: "value-rewritten",
    layer: "provider",
    cause: () =>
      "the provider merges its default_tags with the resource's own, and cannot tell them apart again when it reads them back",
    sign: "it ends without default_tags",
    advice: () =>
      "Give each tag in only one of the two places, keep unknown values out of both, or upgrade the provider.",
  },
  liveRewritten: {
    kind: "value-rewritten",
    layer: "provider",
    cause: (n) =>
      `the API fills in, drops or rewrites a field of what was applied, so ${n} never matches what the provider works out from the configuration`,
    sign: "it shows again straight after an apply",
    advice: () =>
      "Compare the live object with the configured one, and write the field that differs as the API has it.",
  },
  otherArgument: {
    kind: "lost-on-apply",
    layer: "configuration",
    cause: (n) =>
      `${n} is given ids where it is meant for names, and the provider reads them back into the argument that is meant for ids`,
    sign: "terraform state show has the ids under another name",
    advice: () => "Give the ids to the argument under which terraform state show has them.",
  },
} as const satisfies Record<string, Explanation>;
