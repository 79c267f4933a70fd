import type { Evidence } from "../../base/index.ts";
import { addedIn, difference, documented, recorded, type Difference } from "../difference.ts";

interface Change {
  readonly about: string;
  readonly does: string;
  readonly didNot: string;
  readonly evidence: Evidence;
}

/** Something that OpenTofu added after the fork, and that Terraform does not do. */
function addedInOpenTofu(row: Change & { readonly opentofu: string }): Difference<boolean> {
  const { terraform, ...rest } = addedIn({ ...row, terraform: "0.0.0" });
  return { ...rest, terraform: terraform.slice(0, 1) };
}

export const PLANNING = {
  unknownDynamicBlock: difference({
    about: "Unknown dynamic block",
    terraform: [
      {
        from: "0.12.0",
        value: "placeholder",
        does: "expands a dynamic block with an unknown for_each to one placeholder block",
        evidence: recorded("Terraform 0.12.31"),
      },
      {
        from: "0.15.2",
        value: "wholeCollection",
        does: "makes all blocks of a type unknown when one dynamic block's for_each is unknown",
        evidence: recorded("Terraform 1.3.9 and 1.15.5; hashicorp/terraform#28424"),
      },
    ],
  }),
  blockLimits: difference({
    about: "Counting nested blocks",
    terraform: [
      {
        from: "0.12.0",
        value: "exact",
        does: "holds the blocks against the schema's minimum and maximum, and counts a placeholder as one block",
        evidence: documented("hashicorp/terraform#21436"),
      },
      {
        from: "0.12.6",
        value: "looseMinimum",
        does: "asks for one block where the schema asks for several, and leaves the true minimum to the provider",
        evidence: documented("hashicorp/terraform#22221"),
      },
      {
        from: "0.12.7",
        value: "loose",
        does: "asks for one block where the schema asks for several, and leaves the true limits to the provider",
        evidence: recorded("Terraform 0.12.31; hashicorp/terraform#22530"),
      },
      {
        from: "0.15.2",
        value: "exact",
        does: "holds the blocks against the schema's minimum and maximum once their number is known",
        evidence: recorded("Terraform 1.3.9 and 1.15.5; hashicorp/terraform#28424"),
      },
    ],
  }),
  placesBlockCountErrors: addedIn({
    about: "Place of an error about the number of blocks",
    terraform: "1.0.1",
    does: "reports too few or too many blocks at their place",
    didNot: "reports too few or too many blocks at line 0",
    evidence: recorded("Terraform 0.12.31 and 1.3.9"),
  }),
  sensitiveDynamicBlock: addedIn({
    about: "Sensitive for_each in a dynamic block",
    terraform: "1.10.0",
    opentofu: "1.7.0",
    does: "expands a dynamic block over a sensitive collection, and makes its blocks sensitive",
    didNot: "refuses a sensitive collection as a dynamic block's for_each",
    evidence: documented("hashicorp/hcl#679"),
  }),
  resourcesInValidation: addedIn({
    about: "Resources during validation",
    terraform: "1.15.0",
    does: "knows the types of a single resource's attributes during validation",
    didNot: "knows nothing of a resource's value during validation",
    evidence: documented("hashicorp/terraform v1.15.0, internal/terraform/evaluate.go"),
  }),
  moduleOutputsInValidation: addedIn({
    about: "Module outputs during validation",
    terraform: "0.13.0",
    does: "takes every module output as unknown during validation",
    didNot: "evaluates module outputs during validation, and checks their names on their own",
    evidence: documented("hashicorp/terraform v0.13.0, terraform/evaluate.go"),
  }),
  variableErrors: difference({
    about: "Unsuitable value for a module's variable",
    terraform: [
      {
        from: "0.12.0",
        value: "Invalid value for module argument",
        does: 'calls it "Invalid value for module argument"',
        evidence: recorded("Terraform 0.12.31"),
      },
      {
        from: "1.2.0",
        value: "Invalid value for input variable",
        does: 'calls it "Invalid value for input variable"',
        evidence: recorded("Terraform 1.3.9"),
      },
    ],
  }),
  validationAtValue: addedIn({
    about: "Place of a failed validation rule",
    terraform: "1.9.0",
    does: "reports a root variable's failed validation where the value is set",
    didNot: "reports a root variable's failed validation at its declaration",
    evidence: recorded("Terraform 1.5.7 and 1.15.5"),
  }),
  rootValuesInValidation: difference({
    about: "When root variables are checked",
    terraform: [
      {
        from: "0.12.0",
        value: true,
        does: "checks the root variables' values before anything else",
        evidence: recorded("Terraform 0.13.7"),
      },
      {
        from: "1.1.0",
        value: false,
        does: "checks the root variables' values while it plans",
        evidence: recorded("Terraform 1.3.9"),
      },
    ],
  }),
  variableErrorsAtDeclaration: addedInOpenTofu({
    about: "Place of an unsuitable value for a variable",
    opentofu: "1.11.0",
    does: "reports it at the variable's declaration",
    didNot: "reports it where the value is set",
    evidence: recorded("OpenTofu 1.11.5"),
  }),
  ownEphemeralErrors: addedInOpenTofu({
    about: "Errors about ephemeral values",
    opentofu: "1.11.0",
    does: "gives them OpenTofu's titles, and lets count be ephemeral",
    didNot: "gives them Terraform's titles",
    evidence: recorded("OpenTofu 1.11.5"),
  }),
  ownRefactoringErrors: addedInOpenTofu({
    about: "Errors about import and removed blocks",
    opentofu: "1.7.0",
    does: "reports them at the block, under OpenTofu's titles",
    didNot: "reports them at what the block names",
    evidence: recorded("OpenTofu 1.11.5"),
  }),
  impliedModuleMoves: addedInOpenTofu({
    about: "Adding or removing count on a module",
    opentofu: "1.11.0",
    does: "moves its objects between the unkeyed instance and instance 0",
    didNot: "destroys its objects and creates new ones",
    evidence: recorded("OpenTofu 1.11.5"),
  }),
  checksImportKeys: addedIn({
    about: "The key in an import's address",
    terraform: "1.10.0",
    does: "holds it against count and for_each during validation",
    didNot: "only finds that there is no such instance",
    evidence: recorded("Terraform 1.7.5 and 1.15.5"),
  }),
  oneForEachTitle: addedInOpenTofu({
    about: "A for_each set that does not hold strings",
    opentofu: "1.10.0",
    does: 'calls it "Invalid for_each argument"',
    didNot: 'calls it "Invalid for_each set argument"',
    evidence: recorded("OpenTofu 1.11.5"),
  }),
  checksUnknownForEachType: addedIn({
    about: "An unknown list in for_each",
    terraform: "1.7.0",
    opentofu: "1.10.0",
    does: "refuses it for its type, already during validation",
    didNot: "looks at its type only once it is known",
    evidence: recorded("Terraform 1.5.7 and 1.15.5"),
  }),
  refusesSelfCount: addedIn({
    about: "A count or for_each that reads its own resource",
    terraform: "1.10.0",
    does: "refuses it",
    didNot: "lets it see no instances",
    evidence: recorded("Terraform 1.5.7 and 1.15.5"),
  }),
  expandsInCycles: addedIn({
    about: "Names in a cycle",
    terraform: "0.13.0",
    does: 'adds "(expand)" to locals, outputs and module variables',
    didNot: "names locals, outputs and module variables by their addresses",
    evidence: recorded("Terraform 0.12.31 and 1.5.7"),
  }),
  deferredReads: difference({
    about: "When a data source waits for apply",
    terraform: [
      {
        from: "0.12.0",
        value: "anyDependsOn",
        does: "puts off every data source that has depends_on, or that refers to an instance that will change",
        evidence: recorded("Terraform 0.12.31"),
      },
      {
        from: "0.13.0",
        value: "dependsOn",
        does: "puts off a data source if something in its depends_on will change",
        evidence: recorded("Terraform 0.13.7"),
      },
      {
        from: "0.14.0",
        value: "references",
        does: "puts off a data source if a resource that it refers to or depends on will change",
        evidence: recorded("Terraform 1.15.5"),
      },
    ],
  }),
  deferredReadShowsPrior: difference({
    about: "Earlier result of a deferred read",
    terraform: [
      { from: "0.12.0", value: false, does: "shows a deferred read as new", evidence: recorded("Terraform 0.12.31") },
      {
        from: "0.13.0",
        value: true,
        does: "shows a deferred read against its result in the state",
        evidence: recorded("Terraform 0.13.7"),
      },
      { from: "1.2.0", value: false, does: "shows a deferred read as new", evidence: recorded("Terraform 1.3.9") },
    ],
  }),
  ignoresInConfiguration: addedIn({
    about: "How ignore_changes works",
    terraform: "0.14.0",
    does: "puts ignored values from the state into the configuration, so it can keep a map key that is not written",
    didNot: "puts ignored values from the state into the plan, and only where the plan has such a path",
    evidence: documented("hashicorp/terraform v0.14.0, terraform/eval_diff.go"),
  }),
  providerSensitivitySpreads: addedIn({
    about: "Attributes that a provider calls sensitive",
    terraform: "0.15.0",
    does: "makes whatever is computed from a provider's sensitive attribute sensitive too",
    didNot: "hides a provider's sensitive attribute only in its own resource",
    evidence: documented("Terraform 0.15.0 changelog"),
  }),
  tracksSensitivity: addedIn({
    about: "Sensitive values",
    terraform: "0.14.0",
    does: "follows sensitive values through expressions, and refuses them in an output that is not sensitive",
    didNot: "does not follow sensitive values through expressions",
    evidence: documented("Terraform 0.14.0 changelog"),
  }),
  sensitiveModuleOutputsNeedSaying: difference({
    about: "Sensitive values in a module's outputs",
    terraform: [
      {
        from: "0.12.0",
        value: true,
        does: "asks a module's output to say that it is sensitive, as it asks the root's",
        evidence: documented("hashicorp/terraform v0.14.0, terraform/node_output.go"),
      },
      {
        from: "0.15.1",
        value: false,
        does: "lets a sensitive value pass through a module's output",
        evidence: documented("Terraform 0.15.1 changelog"),
      },
    ],
  }),
  reportsImpliedMoves: addedIn({
    about: "Adding or removing count",
    terraform: "1.1.0",
    does: "reports the move between an unkeyed instance and instance 0",
    didNot: "moves between an unkeyed instance and instance 0 without saying so",
    evidence: documented("Terraform 1.1.0 changelog"),
  }),
  movesBetweenTypes: addedIn({
    about: "Moving to another resource type",
    terraform: "1.8.0",
    opentofu: "1.10.0",
    does: "asks the provider to convert the object",
    didNot: "refuses it",
    evidence: recorded("Terraform 1.5.7 and 1.15.5"),
  }),
  refusesDestroyCycles: addedIn({
    about: "Removing a create_before_destroy object while replacing what it depends on",
    terraform: "1.9.0",
    opentofu: "1.9.0",
    does: "fails with a cycle",
    didNot: "plans it",
    evidence: recorded("Terraform 1.8.5 and 1.9.8"),
  }),
  terraformData: addedIn({
    about: "terraform_data",
    terraform: "1.4.0",
    does: "has the built-in resource type terraform_data",
    didNot: "has no built-in resource type",
    evidence: recorded("Terraform 1.3.9 and 1.5.7"),
  }),
  sensitiveBlocksHideTheirSet: addedIn({
    about: "A sensitive attribute in a set of blocks",
    terraform: "1.4.0",
    does: "treats the whole set of blocks as sensitive",
    didNot: "hides only that attribute",
    evidence: recorded("Terraform 1.3.9 and 1.15.5"),
  }),
  qualifiedProvidersInState: addedIn({
    about: "Providers in the state",
    terraform: "0.13.0",
    does: "names a provider in the state by its source address",
    didNot: "names a provider in the state by its short name",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
};
