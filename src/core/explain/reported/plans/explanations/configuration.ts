import type { Explanation } from "./explanation.ts";

/** The configuration, or the command, asks for the change. */
export const OF_CONFIGURATION = {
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
  rebuilt: {
    kind: "always-changes",
    layer: "configuration",
    cause: (n) =>
      `${n} is a hash of a file, an archive or a text whose bytes do not come out the same on each run or machine`,
    sign: "two builds of the same source give two hashes",
    advice: (n) => `Build it reproducibly, or make ${n} from the sources and not from what is built.`,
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
  dataSource: {
    kind: "edited",
    layer: "configuration",
    cause: (n) => `${n} comes from a data source that now finds something else, such as a newer image`,
    sign: "the new value is written nowhere in the configuration",
    advice: (n) => `Pin what the data source looks for, or put ${n} in ignore_changes.`,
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
  moduleChanged: {
    kind: "edited",
    layer: "configuration",
    cause: (n) => `the module's new release gives ${n} another value or default than the object was made with`,
    sign: "the earlier release of the module plans nothing with the same provider",
    advice: (n) => `Look for ${n} in the module's upgrade guide, and pass the module the value that the state has.`,
  },
  providerAsks: {
    kind: "edited",
    layer: "provider",
    cause: () => "the provider's own planning code asks for it, whatever the values are",
    sign: "before and after are equal in terraform show -json",
    advice: () => "Compare before and after in terraform show -json.",
  },
} as const satisfies Record<string, Explanation>;
