import type { FindingKind, Layer } from "../../finding.ts";

/** One way in which a difference can come about. `n` is the attribute's name. */
export interface Explanation {
  readonly kind: FindingKind;
  readonly layer: Layer;
  /** A clause. */
  readonly cause: (n: string) => string;
  /** A clause that is true only if this is the cause, and that the reporter can check. */
  readonly sign: string;
  /** The sign tells it from any rival, so it is given even where this is the second of two. */
  readonly isSignBest?: boolean;
  /** The lines or the code prove it wherever it is named alone. Any other is then only the likely cause. */
  readonly isProven?: boolean;
  readonly advice: (n: string) => string;
}

const ignoreOr = (mend: string) => (n: string) => `Put ${n} in ignore_changes. The provider can mend it by ${mend}.`;
const asInState = (mend: string) => (n: string) =>
  `Write ${n} as the state has it, or put it in ignore_changes. The provider can mend it by ${mend}.`;

const HAS_VALUE = "the object has the value in the service's own console";
const OLD_RELEASE = "the earlier release plans nothing from the same state";

export const EXPLANATIONS = {
  edited: {
    kind: "edited",
    layer: "configuration",
    cause: (n) => `${n} was edited in the configuration`,
    sign: "the configuration's history has the edit",
    advice: (n) => `To keep what exists, give ${n} its old value again.`,
  },
  forcesNew: {
    kind: "edited",
    layer: "configuration",
    cause: (n) =>
      `${n} was edited, and the provider marks it as one that takes a new object, whether or not the API could change it in place`,
    sign: "the configuration's history has the edit",
    advice: (n) =>
      `To keep what exists, give ${n} its old value again. Where the API can change it in place, the provider can drop its ForceNew or RequiresReplace.`,
  },
  mismatched: {
    kind: "edited",
    layer: "configuration",
    cause: () => "the configuration does not describe the object as it is",
    sign: "the service's own console has the old value",
    advice: (n) => `Write ${n} as the object has it.`,
  },
  notForced: {
    kind: "edited",
    layer: "provider",
    cause: (n) =>
      `${n} was edited, and the provider does not mark it as one that takes a new object, so it plans an update in place`,
    sign: "the configuration's history has the edit",
    advice: () => "Use -replace or replace_triggered_by. The provider can mend it with ForceNew or RequiresReplace.",
  },
  shifted: {
    kind: "index-shift",
    layer: "configuration",
    cause: () =>
      "an element was put into or taken out of the list behind count, which knows instances only by their index, so each later one gets its neighbour's values",
    sign: "the new value is the old one of the next or the previous instance",
    advice: () => "Use for_each with a key for each element, and a moved block from each old index to its key.",
  },
  wholeSplat: {
    kind: "turns-unknown",
    layer: "Terraform",
    cause: () =>
      "it is picked from a splat with element(), and one new instance makes that whole list unknown, for the existing instances too",
    sign: "it ends with [count.index] in place of element()",
    advice: () => "Index the list with [count.index].",
  },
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
  otherAddress: {
    kind: "renamed",
    layer: "configuration",
    cause: () => "the object was imported under another address than its block has, or into another state or workspace",
    sign: "terraform state list lacks this address straight after the import",
    advice: () => "Move it to this address with terraform state mv, or import it again.",
  },
  readdressed: {
    kind: "renamed",
    layer: "configuration",
    cause: () =>
      "a module's new release gives the resource another name or key, with no moved block from the old address",
    sign: "the whole plan destroys one like it",
    advice: () => "Write a moved block from the old address to this one.",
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
  emptyBlock: {
    kind: "server-default",
    layer: "provider",
    cause: (n) =>
      `the provider's refresh saves an empty ${n} block where the configuration has none, and to Terraform an empty block is not an absent one`,
    sign: "it is back in the state after an apply",
    advice: asInState("saving no block where the API returns an empty one"),
  },
  emptyElement: {
    kind: "lost-on-apply",
    layer: "configuration",
    cause: () =>
      "the list holds an empty string, as split() gives for an empty text, and the API never stores that, so it differs from the empty list on every plan",
    sign: "it ends with compact()",
    advice: (n) => `Put compact() around the value of ${n}.`,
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
  notAsConfigured: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) =>
      `the provider does not read ${n} back as it was configured, but in the API's own form, such as an id for a name, or not at all`,
    sign: "terraform state show has another value than the configuration after an apply",
    advice: asInState("saving the configured form in its Read"),
  },
  rebuilt: {
    kind: "always-changes",
    layer: "configuration",
    cause: (n) =>
      `${n} is a hash of a file, an archive or a text whose bytes do not come out the same on each run or machine`,
    sign: "two builds of the same source give two hashes",
    advice: (n) => `Build it reproducibly, or make ${n} from the sources and not from what is built.`,
  },
  otherDigest: {
    kind: "value-rewritten",
    layer: "configuration",
    cause: (n) =>
      `the refresh overwrites ${n} with the service's own hash, and the configured one is of other bytes, or by another algorithm or encoding, so the two never match`,
    sign: "the new value is the same in two plans in a row",
    advice: (n) => `Compute ${n} as the provider's manual says, from the very file that is uploaded.`,
  },
  emptyDigest: {
    kind: "always-changes",
    layer: "configuration",
    cause: (n) =>
      `${n} is the hash of no bytes at all, so the file or archive was empty when it was read, as when it is rebuilt while planning, or several instances write it to one path`,
    sign: "the file is empty during the plan",
    isProven: true,
    advice: () => "Give each instance a path of its own, and build the file before Terraform runs.",
  },
  notRefreshed: {
    kind: "lost-on-apply",
    layer: "provider",
    cause: (n) =>
      `the provider's refresh does not read ${n} from the live object, so the plan compares the configuration with what was last applied`,
    sign: "the old value here is the last applied one, and not the one in the service",
    advice: (n) => `The provider can mend it by setting ${n} from the API's answer in its Read.`,
  },
  destroyAsked: {
    kind: "requested",
    layer: "configuration",
    cause: () => "the run is a destroy, which removes all that the state has, whatever the configuration says",
    sign: "the command was destroy, or had -destroy",
    advice: () => "The plan's lines then say nothing of what went wrong. Post the error, if there is one.",
  },
  movedAddress: {
    kind: "renamed",
    layer: "configuration",
    cause: () =>
      "the same object now has another address, which Terraform takes for one to destroy and another to create, in no fixed order",
    sign: "the two have the same name in the service",
    advice: () => "Move it with a moved block or terraform state mv before you apply.",
  },
  blockGone: {
    kind: "removed",
    layer: "configuration",
    cause: () => "its block, or its key in count or for_each, is gone from the configuration",
    sign: "the configuration has nothing at this address",
    advice: () => "To keep the object and stop managing it, run terraform state rm.",
  },
  joined: {
    kind: "joined-element",
    layer: "configuration",
    cause: () =>
      "the element is several values joined by commas, which the API keeps and returns apart, so it is never read back",
    sign: "the state has its parts",
    advice: () => "Write each value as an element of its own.",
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
  dataSource: {
    kind: "edited",
    layer: "configuration",
    cause: (n) => `${n} comes from a data source that now finds something else, such as a newer image`,
    sign: "the new value is written nowhere in the configuration",
    advice: (n) => `Pin what the data source looks for, or put ${n} in ignore_changes.`,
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
  hiddenAfterwards: {
    kind: "edited",
    layer: "configuration",
    cause: (n) => `${n} was edited, and the reporter or a CI log has hidden its old value`,
    sign: "the state has the real value",
    advice: (n) => `To keep what exists, give ${n} its old value again.`,
  },
  randomSuffix: {
    kind: "always-changes",
    layer: "configuration",
    cause: (n) =>
      `${n} ends in a random suffix that is made anew on each run, by uuid() or by a random resource that is itself replaced`,
    sign: "the suffix is another after each apply",
    advice: () => "Take the suffix from a random_id or random_string whose keepers do not change.",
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
  generated: {
    kind: "always-changes",
    layer: "configuration",
    cause: (n) =>
      `${n} is made from something that is new on each run, such as timestamp(), uuid() or the date of a file`,
    sign: "two plans in a row give two values",
    isProven: true,
    advice: (n) =>
      `Use a resource such as time_static or random_uuid, which keeps its value, or put ${n} in ignore_changes.`,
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
  unknownEntry: {
    kind: "turns-unknown",
    layer: "configuration",
    cause: (n) =>
      `one value in ${n} is unknown while planning, as one from timestamp() is on every run, and that makes the whole map unknown`,
    sign: "an entry calls such a function, or refers to something with a pending change",
    advice: (n) =>
      `Take that entry from something that keeps its value, such as time_static, or put it in ignore_changes under ${n}.`,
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
  recomputed: {
    kind: "turns-unknown",
    layer: "provider",
    cause: (n) => `the provider computes ${n}, and plans it as unknown in place of keeping the state's value`,
    sign: "the configuration does not set it",
    advice: (n) =>
      `Set ${n} if it can be set, or put it in ignore_changes. The provider can mend it by planning the state's value, with UseStateForUnknown before any RequiresReplace.`,
  },
  neverSaved: {
    kind: "turns-unknown",
    layer: "provider",
    cause: (n) => `the provider computes ${n} and has no value for it in the state, so each plan has it unknown again`,
    sign: "terraform state show lacks it after an apply",
    advice: (n) =>
      `Set ${n} if it can be set, or put it in ignore_changes. The provider can mend it by saving a value, or an empty one, in Create and Read, and by planning that.`,
  },
  waits: {
    kind: "turns-unknown",
    layer: "configuration",
    cause: (n) =>
      `${n} comes from something that is unknown in this plan, such as a resource that is being replaced, or a data source that is put off until apply by a depends_on or by a pending change in what it refers to`,
    sign: 'the whole plan has a "will be read during apply", or a change to what it refers to',
    advice: (n) =>
      `Look for a depends_on on the data source or the module that ${n} comes from, and take it away. Or refer to the resource itself.`,
  },
  readLater: {
    kind: "turns-unknown",
    layer: "configuration",
    cause: (n) =>
      `${n} comes from a data source that is not read until apply, because it or its module has a depends_on, or it refers to something with a change pending`,
    sign: 'the whole plan has a "will be read during apply"',
    advice: (n) =>
      `Take the depends_on off the data source or its module, or give ${n} its value from a variable or from the resource itself.`,
  },
  sourceChanges: {
    kind: "turns-unknown",
    layer: "configuration",
    cause: (n) =>
      `${n} refers to another resource whose attribute is unknown in this plan, because that one is replaced, or is updated by a provider that does not keep what it computes`,
    sign: "the whole plan changes that resource",
    advice: () => "Find why that resource changes. If it is only updated, apply that first, with -target.",
  },
  sourceReaddressed: {
    kind: "turns-unknown",
    layer: "configuration",
    cause: (n) =>
      `${n} refers to a resource that the module's new release makes anew, since it gives it another address or name`,
    sign: "the whole plan creates or replaces the resource that has the old value",
    advice: () => "Follow the module's upgrade guide: move that resource to its new address, and keep its old name.",
  },
  moduleChanged: {
    kind: "edited",
    layer: "configuration",
    cause: (n) => `the module's new release gives ${n} another value or default than the object was made with`,
    sign: "the earlier release of the module plans nothing with the same provider",
    advice: (n) => `Look for ${n} in the module's upgrade guide, and pass the module the value that the state has.`,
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
  otherState: {
    kind: "drift",
    layer: "configuration",
    cause: () =>
      "the run does not read the state of the earlier apply, as with another backend or workspace, or a state that was not kept",
    sign: "terraform state list lacks it before the plan",
    advice: () => "Check the backend and the workspace. If the state is lost, import the objects.",
  },
  unseen: {
    kind: "turns-unknown",
    layer: "provider",
    cause: () =>
      "a difference that the lines do not show, such as null against empty, sets off the update, and computed values turn unknown with it",
    sign: "terraform show -json has another difference",
    isSignBest: true,
    advice: () => "Compare before and after in terraform show -json.",
  },
  unseenImport: {
    kind: "turns-unknown",
    layer: "provider",
    cause: () =>
      "the import leaves out an argument that is used only at creation, which sets off the update, and computed values turn unknown with it",
    sign: "terraform show -json has an argument that is null only before",
    isSignBest: true,
    advice: () => "Compare before and after in terraform show -json.",
  },
  markOnly: {
    kind: "sensitive-spreads",
    layer: "Terraform",
    cause: () => "a value keeps its content and only its sensitive mark differs from the state's",
    sign: "before_sensitive and after_sensitive differ in terraform show -json",
    advice: () =>
      "Apply it, which changes only the state. Compare before and after in terraform show -json if it shows again.",
  },
  schemaMarks: {
    kind: "sensitive-spreads",
    layer: "provider",
    cause: (n) =>
      `the provider's schema marks ${n} as sensitive whatever it holds, so a real change to it is hidden too`,
    sign: "terraform providers schema -json calls it sensitive",
    advice: () => "terraform show -json has both values. Only the provider can take the mark away.",
  },
  markInherited: {
    kind: "sensitive-spreads",
    layer: "configuration",
    cause: (n) => `${n} is made from something sensitive, and the mark spreads to all of the result`,
    sign: "its expression refers to a sensitive variable, output or attribute",
    advice: () => "Keep the secret apart from the rest, or put nonsensitive() around what is safe to show.",
  },
  schemaUnmarked: {
    kind: "sensitive-spreads",
    layer: "provider",
    cause: (n) => `the provider's schema does not mark ${n} as sensitive, so the plan prints it`,
    sign: "terraform providers schema -json does not call it sensitive",
    advice: (n) => `Put sensitive() around the value. The provider can mend it by marking ${n} as sensitive.`,
  },
  markLost: {
    kind: "sensitive-spreads",
    layer: "Terraform",
    cause: () =>
      "it is a copy of a sensitive value that has lost its mark on the way, as a provider's own mark does through any reference before Terraform 0.15",
    sign: "its expression refers to something that the plan hides elsewhere",
    advice: () => "Put sensitive() around the value, or pass it through a sensitive variable.",
  },
  providerAsks: {
    kind: "edited",
    layer: "provider",
    cause: () => "the provider's own planning code asks for it, whatever the values are",
    sign: "before and after are equal in terraform show -json",
    advice: () => "Compare before and after in terraform show -json.",
  },
} as const satisfies Record<string, Explanation>;

export type ExplanationName = keyof typeof EXPLANATIONS;
