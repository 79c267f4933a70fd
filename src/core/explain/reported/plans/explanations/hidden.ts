import type { Explanation } from "./explanation.ts";

/** The value is unknown or sensitive. */
export const OF_HIDDEN_VALUES = {
  wholeSplat: {
    kind: "turns-unknown",
    layer: "Terraform",
    cause: () =>
      "it is picked from a splat with element(), and one new instance makes that whole list unknown, for the existing instances too",
    sign: "it ends with [count.index] in place of element()",
    advice: () => "Index the list with [count.index].",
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
} as const satisfies Record<string, Explanation>;
