import { addedIn, addedInOpenTofu, between, difference, documented, guessedFrom, recorded } from "../difference.ts";

const OLDEST = recorded("Terraform 0.12.31");
const INCLUDING = "including problems\nwith the configuration, described below.";

/** How plans and errors are printed, from Terraform 0.12. */
export const LAYOUT = {
  planRenderer: difference({
    about: "Plan renderer",
    terraform: [
      { from: "0.12.0", value: "classic", does: "prints a plan from its typed values", evidence: OLDEST },
      {
        from: "1.4.0",
        value: "structured",
        does: "prints a plan from its JSON form, with removed set elements before added ones",
        evidence: between("1.3.9", "1.5.7", "1.4.0"),
      },
    ],
  }),
  hidesUnchanged: addedIn({
    about: "Unchanged parts of a resource",
    terraform: "0.14.0",
    does: "hides unchanged attributes, elements and blocks",
    didNot: "prints all of a changed resource",
    evidence: between("0.13.7", "1.3.9", "0.14.0"),
  }),
  namesProvidersInIntroduction: addedIn({
    about: "Introduction of a plan",
    terraform: "0.15.0",
    does: 'opens with "used the selected providers"',
    didNot: 'opens with "An execution plan has been generated"',
    evidence: between("0.13.7", "1.3.9", "0.15.0"),
  }),
  explainsIdlePlans: addedIn({
    about: "Plan that changes no resource",
    terraform: "0.15.4",
    does: "says that the infrastructure matches, or that only outputs change",
    didNot: 'says "up-to-date", or sums up zero changes',
    evidence: between("0.13.7", "1.3.9", "0.15.4"),
  }),
  printsPartialPlans: addedIn({
    about: "Plan that fails part of the way",
    terraform: "1.4.0",
    does: "prints what it had planned before the errors",
    didNot: "prints only the errors",
    evidence: between("1.3.9", "1.5.7", "1.4.0"),
  }),
  outputsInPlan: difference({
    about: "Outputs in a plan",
    terraform: [
      { from: "0.12.0", value: "none", does: "leaves outputs out of the plan", evidence: OLDEST },
      {
        from: "0.13.0",
        value: "changed-values",
        does: "lists outputs whose value changes",
        evidence: recorded("Terraform 0.13.7"),
      },
      {
        from: "0.14.0",
        value: "changed",
        does: "lists outputs whose value or sensitivity changes",
        evidence: between("0.13.7", "1.3.9", "0.14.0"),
      },
    ],
  }),
  multiLineStrings: difference({
    about: "Multi-line strings",
    terraform: [
      {
        from: "0.12.0",
        value: "quoted",
        does: "quotes a multi-line string, unless it is edited",
        evidence: documented("the source of Terraform 0.12.13"),
      },
      { from: "0.12.14", value: "<<~EOT", does: "prints multi-line strings after <<~EOT", evidence: OLDEST },
      {
        from: "0.14.0",
        value: "<<-EOT",
        does: "prints multi-line strings after <<-EOT",
        evidence: between("0.13.7", "1.3.9", "0.14.0"),
      },
    ],
  }),
  listAlignment: difference({
    about: "Matching the elements of a changed list",
    terraform: [
      {
        from: "0.12.0",
        value: "eager",
        does: "pairs a removed object with the next one, even if that one stays",
        evidence: documented("the source of Terraform 0.12.13"),
      },
      { from: "0.12.14", value: "common", does: "keeps the longest run of common elements", evidence: OLDEST },
      {
        from: "1.8.0",
        value: "position",
        does: "compares lists of equal length position by position, unless they are only reordered",
        evidence: between("1.7.5", "1.8.5", "1.8.0"),
      },
    ],
    opentofu: [
      {
        from: "1.11.0",
        value: "similar",
        does: "also pairs added objects, and multi-line strings that share a line",
        evidence: between("OpenTofu 1.9.1", "1.11.5", "1.11.0"),
      },
    ],
  }),
  tidyBlockSpacing: addedIn({
    about: "Blank lines around hidden blocks",
    terraform: "1.2.5",
    does: "leaves a blank line only before what it prints",
    didNot: "leaves a blank line for each kind of block, even a hidden one",
    evidence: documented("the source of Terraform 1.2.5"),
  }),
  quotesObjectKeys: addedIn({
    about: "Keys of an object",
    terraform: "1.1.8",
    does: "quotes keys that are no identifiers, and always shows id, name and tags",
    didNot: "prints keys bare",
    evidence: between("0.13.7", "1.3.9", "1.1.8"),
  }),
  explainsDestroys: addedIn({
    about: "Reason for a destroy",
    terraform: "1.1.0",
    does: "says why an object is destroyed",
    didNot: "gives no reason for a destroy",
    evidence: between("0.13.7", "1.3.9", "1.1.0"),
  }),
  explainsDeposed: addedIn({
    about: "Deposed objects",
    terraform: "0.15.4",
    does: "says that a deposed object is left over from a replacement",
    didNot: "only names a deposed object",
    evidence: between("0.13.7", "1.3.9", "0.15.4"),
  }),
  explainsReads: addedIn({
    about: "Reason for a deferred read",
    terraform: "1.2.0",
    does: "tells unknown arguments from pending dependencies",
    didNot: "blames every deferred read on unknown values",
    evidence: between("0.13.7", "1.3.9", "1.2.0"),
  }),
  oneSensitiveCaption: addedIn({
    about: "Caption of a sensitive value",
    terraform: "1.3.5",
    does: 'always prints "(sensitive value)"',
    didNot: 'prints "(sensitive)" for what the configuration marks',
    evidence: documented("the source of Terraform 1.3.5"),
  }),
  sensitiveForcesReplacement: addedIn({
    about: "Sensitive attribute that forces replacement",
    terraform: "0.15.2",
    does: "marks a sensitive attribute that forces replacement",
    didNot: "does not show that a sensitive attribute forces replacement",
    evidence: between("0.13.7", "1.3.9", "0.15.2"),
  }),
  comparesUntypedNulls: addedIn({
    about: "JSON that holds a null",
    terraform: "0.13.0",
    does: "prints its unchanged parts as unchanged",
    didNot: "marks every list and object around the null as changed",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
  saysSensitiveValueUnchanged: addedIn({
    about: "Warning when sensitivity changes",
    terraform: "0.15.4",
    does: "says whether the value itself is unchanged",
    didNot: "only says that the sensitivity changes",
    evidence: documented("the source of Terraform 0.15.4"),
  }),
  emptyStringsAnywhereAsNull: addedIn({
    about: "Empty strings",
    terraform: "1.8.0",
    does: "prints an empty string as null at any depth, if the schema could be the legacy SDK's",
    didNot: "takes only an attribute's own empty string for null",
    evidence: between("1.7.5", "1.8.5", "1.8.0"),
  }),
  printsExactNumbers: addedIn({
    about: "Long numbers in a plan",
    terraform: "1.7.4",
    opentofu: "1.7.0",
    does: "prints every digit of a number",
    didNot: "rounds numbers to 64-bit floats, if it prints from the JSON form",
    evidence: between("1.5.7", "1.7.5", "1.7.4"),
  }),
  textAfterJson: difference({
    about: "String with more text after a JSON value",
    terraform: [
      { from: "0.12.0", value: "kept", does: "prints it as a string", evidence: OLDEST },
      { from: "1.7.4", value: "dropped", does: "prints only the JSON", evidence: between("1.5.7", "1.7.5", "1.7.4") },
      { from: "1.8.1", value: "kept", does: "prints it as a string", evidence: between("1.7.5", "1.8.5", "1.8.1") },
    ],
    opentofu: [{ from: "1.7.0", value: "dropped", does: "prints only the JSON", evidence: recorded("OpenTofu 1.9.1") }],
  }),
  forcedUnknownNote: difference({
    about: "Value that becomes unknown and forces replacement",
    terraform: [
      {
        from: "1.4.0",
        value: "old",
        does: "marks only the old value, if it prints from the JSON form",
        evidence: documented("the source of Terraform 1.4.5"),
      },
      { from: "1.4.6", value: "both", does: "marks the old and the new value", evidence: recorded("Terraform 1.5.7") },
      { from: "1.9.6", value: "new", does: "marks the new value", evidence: recorded("Terraform 1.9.2 and 1.9.6") },
    ],
  }),
  unknownBlocksInPlan: difference({
    about: "Printing blocks that are unknown as a whole",
    terraform: [
      {
        from: "1.4.0",
        value: "omitted",
        does: "prints nothing for them, if it prints from the JSON form",
        evidence: recorded("Terraform 1.5.7"),
      },
      {
        from: "1.9.0",
        value: "one-block",
        does: 'prints one block "(known after apply)", with the attributes of its parent if it replaces others',
        evidence: between("1.8.5", "1.9.1", "1.9.0"),
      },
      {
        from: "1.9.6",
        value: "extra-line",
        does: 'prints a line "(known after apply)" before the blocks that it replaces',
        evidence: recorded("Terraform 1.9.2 and 1.9.6"),
      },
    ],
    opentofu: [
      {
        from: "1.9.0",
        value: "one-block",
        does: 'prints one block "(known after apply)", with the attributes of its parent if it replaces others',
        evidence: recorded("OpenTofu 1.9.1"),
      },
    ],
  }),
  writeOnlyInPlan: difference({
    about: "Write-only attributes in a plan",
    terraform: [
      { from: "0.12.0", value: "plain", does: "treats them as any null attribute", evidence: OLDEST },
      {
        from: "1.11.0",
        value: "hidden-in-update",
        does: "names them in a create or destroy",
        evidence: between("1.10.3", "1.11.2", "1.11.0"),
      },
    ],
    opentofu: [
      { from: "1.11.0", value: "always", does: "names them in every change", evidence: recorded("OpenTofu 1.11.5") },
    ],
  }),
  forgetLayout: difference({
    about: "Object that is removed from the state only",
    terraform: [
      { from: "1.7.0", value: "kept", does: "prints it as unchanged", evidence: recorded("Terraform 1.7.5") },
    ],
    opentofu: [
      { from: "1.7.0", value: "listed", does: "lists all its attributes", evidence: recorded("OpenTofu 1.9.1") },
      {
        from: "1.10.0",
        value: "counted",
        does: "lists all its attributes, and counts it in the summary",
        evidence: between("OpenTofu 1.9.1", "1.11.5", "1.10.0"),
      },
    ],
  }),
  taintedWording: difference({
    about: "Comment on a tainted object",
    terraform: [{ from: "0.12.0", value: "so must be replaced", does: 'says "so must"', evidence: OLDEST }],
    opentofu: [
      {
        from: "1.6.0",
        value: "so it must be replaced",
        does: 'says "so it must"',
        evidence: guessedFrom("OpenTofu 1.11.5"),
      },
    ],
  }),
  updateLegend: difference({
    about: "Legend of an update",
    terraform: [{ from: "0.12.0", value: "update in-place", does: 'says "update in-place"', evidence: OLDEST }],
    opentofu: [
      {
        from: "1.11.0",
        value: "update in-place (current -> planned)",
        does: 'adds "(current -> planned)"',
        evidence: between("OpenTofu 1.9.1", "1.11.5", "1.11.0"),
      },
    ],
  }),
  initRefusal: difference({
    about: "Heading when init refuses a configuration",
    terraform: [
      { from: "0.12.0", value: "", does: "prints only the errors", evidence: OLDEST },
      {
        from: "0.13.0",
        value: "There are some problems with the configuration, described below.",
        does: "introduces the errors",
        evidence: recorded("Terraform 0.13.7"),
      },
      {
        from: "1.5.5",
        value: `Terraform encountered problems during initialisation, ${INCLUDING}`,
        does: "says that initialisation failed",
        evidence: between("1.3.9", "1.5.7", "1.5.5"),
      },
      {
        from: "1.9.0",
        value: `Error: Terraform encountered problems during initialisation, ${INCLUDING}`,
        does: "makes that heading an error of its own",
        evidence: recorded("Terraform 1.8.5 and 1.9.8"),
      },
    ],
    opentofu: [
      {
        from: "1.6.0",
        value: `OpenTofu encountered problems during initialization, ${INCLUDING}`,
        does: "says that initialization failed",
        evidence: guessedFrom("OpenTofu 1.9.1"),
      },
    ],
  }),
  namesResourceInErrors: addedIn({
    about: "Resource named in an error",
    terraform: "0.15.1",
    does: 'names the instance in a "with" line',
    didNot: "gives only the file and line",
    evidence: between("0.13.7", "1.3.9", "0.15.1"),
  }),
  driftInPlan: difference({
    about: "Changes made outside Terraform",
    terraform: [
      { from: "0.12.0", value: "none", does: "says nothing of what the refresh found", evidence: OLDEST },
      {
        from: "0.15.4",
        value: "all",
        does: "lists all that the refresh found",
        evidence: documented("the source of Terraform 0.15.4 and 1.1.9"),
      },
      {
        from: "1.2.0",
        value: "relevant",
        does: "lists only the attributes that a planned change refers to",
        evidence: between("0.13.7", "1.3.9", "1.2.0"),
      },
    ],
  }),
  jsonPlanFormat: difference({
    about: "Format of the JSON plan",
    terraform: [
      { from: "0.12.0", value: "0.1", does: "writes format 0.1", evidence: OLDEST },
      { from: "1.0.1", value: "0.2", does: "writes format 0.2", evidence: documented("the source of Terraform 1.0.1") },
      { from: "1.1.0", value: "1.0", does: "writes format 1.0", evidence: documented("the source of Terraform 1.1.0") },
      { from: "1.2.0", value: "1.1", does: "writes format 1.1", evidence: recorded("Terraform 1.3.9") },
      { from: "1.5.0", value: "1.2", does: "writes format 1.2", evidence: recorded("Terraform 1.5.7") },
    ],
  }),
  jsonPlanVerdicts: difference({
    about: "Verdicts in the JSON plan",
    terraform: [
      { from: "0.12.0", value: "none", does: "writes none", evidence: recorded("Terraform 1.3.9 and 1.5.7") },
      {
        from: "1.6.0",
        value: "errored",
        does: "writes errored",
        evidence: documented("the source of Terraform 1.6.0"),
      },
      {
        from: "1.8.0",
        value: "all",
        does: "writes applyable, complete and errored",
        evidence: between("1.5.7", "1.15.5", "1.8.0"),
      },
    ],
    opentofu: [{ from: "1.6.0", value: "errored", does: "writes errored", evidence: recorded("OpenTofu 1.11.5") }],
  }),
  jsonPlanDescribesVariables: addedInOpenTofu({
    about: "Variables in the JSON plan",
    opentofu: "1.11.0",
    does: "gives a variable's type, and whether it is required or deprecated",
    didNot: "gives only a variable's default, description and sensitivity",
    evidence: recorded("OpenTofu 1.11.5"),
  }),
  jsonPlanHasSources: addedIn({
    about: "Providers in the JSON plan",
    terraform: "0.13.0",
    does: "gives a provider's source address",
    didNot: "gives a provider's short name",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
  jsonPlanHasSensitivity: addedIn({
    about: "Sensitivity in the JSON plan",
    terraform: "0.15.0",
    does: "writes before_sensitive and after_sensitive",
    didNot: "does not say what is sensitive",
    evidence: between("0.13.7", "1.3.9", "0.15.0"),
  }),
  jsonPlanHasReasons: addedIn({
    about: "Reasons in the JSON plan",
    terraform: "0.15.2",
    does: "writes action_reason",
    didNot: "gives no reason for an action",
    evidence: between("0.13.7", "1.3.9", "0.15.2"),
  }),
  jsonPlanHasReplacePaths: addedIn({
    about: "Causes of replacement in the JSON plan",
    terraform: "0.15.3",
    does: "writes replace_paths",
    didNot: "does not say what forces a replacement",
    evidence: between("0.13.7", "1.3.9", "0.15.3"),
  }),
  jsonPlanKeepsKnownParts: addedIn({
    about: "Partly unknown values in the JSON plan",
    terraform: "1.3.0",
    does: "keeps the known parts of an output, and a null for each unknown element",
    didNot: "leaves out a partly unknown output, and unknown elements of sets and tuples",
    evidence: between("0.13.7", "1.3.9", "1.3.0"),
  }),
};
