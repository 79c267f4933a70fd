import { capitalised, type Evidence } from "../../base/index.ts";
import { addedIn, addedInOpenTofu, between, difference, documented, recorded, type Difference } from "../difference.ts";

function inSource(terraform: string): Evidence {
  return documented(`the source of Terraform ${terraform}`);
}

/** A block, an argument or a form that older releases refuse. */
function accepts(what: string, terraform: string, opentofu?: string): Difference<boolean> {
  const [about, evidence] = [capitalised(what), inSource(terraform)];
  return addedIn({ about, terraform, opentofu, does: `accepts ${what}`, didNot: `refuses ${what}`, evidence });
}

/** A form that newer releases refuse. */
function refuses(what: string, terraform: string, opentofu?: string): Difference<boolean> {
  const [about, evidence] = [capitalised(what), inSource(terraform)];
  return addedIn({ about, terraform, opentofu, does: `refuses ${what}`, didNot: `accepts ${what}`, evidence });
}

/** A form that newer releases warn of. */
function warns(what: string, terraform: string): Difference<boolean> {
  const [about, evidence] = [capitalised(what), inSource(terraform)];
  return addedIn({ about, terraform, does: `warns of ${what}`, didNot: `says nothing of ${what}`, evidence });
}

function onlyInOpenTofu(about: string, what: string, opentofu: string): Difference<boolean> {
  const evidence = documented(`the source of OpenTofu ${opentofu}`);
  return addedInOpenTofu({ about, opentofu, does: `accepts ${what}`, didNot: `does not know ${what}`, evidence });
}

export const SYNTAX = {
  functionNamespaces: accepts("calls of provider functions", "1.8.0", "1.7.0"),
  unclosedBracketErrors: addedIn({
    about: "Unclosed brackets",
    terraform: "1.1.0",
    does: "reports an unclosed bracket where it opens",
    didNot: "reports an unclosed bracket at the end of the file",
    evidence: between("0.12.31", "1.3.9", "1.1.0"),
  }),
  resourceForEach: accepts("for_each on resources", "0.12.6"),
  providerRequirementObjects: accepts("objects in required_providers", "0.12.20"),
  moduleRepetition: accepts("count, for_each and depends_on on modules", "0.13.0"),
  variableValidation: accepts("validation blocks", "0.13.0"),
  providerAddresses: addedIn({
    about: "Provider addresses",
    terraform: "0.13.0",
    does: "finds providers by source address, from one required_providers block",
    didNot: "finds providers by name alone",
    evidence: documented("Terraform 0.13.0 changelog"),
  }),
  selfContainedDestroyProvisioners: refuses("destroy provisioners that refer to other objects", "0.13.0"),
  lockFile: refuses("a dependency lock file that cannot be read", "0.14.0"),
  sensitiveVariables: accepts("sensitive variables", "0.14.0"),
  optionalAttributesExperiment: accepts("optional() as an experiment", "0.14.0"),
  noLegacyQuoting: refuses('quoted types and ignore_changes = ["*"]', "0.15.0"),
  checksPassedProviders: refuses("providers that are passed to a module wrongly", "0.15.0"),
  escapingBlocks: accepts("the escaping block _", "0.15.4"),
  parsesModuleSources: addedIn({
    about: "Module sources",
    terraform: "1.1.0",
    does: "checks a module's source as it reads the block",
    didNot: "checks a module's source only when it installs it",
    evidence: documented("the source of Terraform 1.1.0"),
  }),
  nullableVariables: accepts("nullable on variables", "1.1.0"),
  movedBlocks: accepts("moved blocks", "1.1.0"),
  cloudBlocks: accepts("the cloud block", "1.1.0"),
  customConditions: accepts("preconditions and postconditions", "1.2.0"),
  freeErrorMessages: accepts("a validation message that is not a fixed, full sentence", "1.2.0"),
  replaceTriggeredBy: accepts("replace_triggered_by", "1.2.0"),
  optionalAttributes: accepts("optional() in types", "1.3.0"),
  importBlocks: accepts("import blocks", "1.5.0"),
  checkBlocks: accepts("check blocks", "1.5.0"),
  importExpressions: accepts("an import id that is computed", "1.6.0", "1.6.0"),
  importForEach: accepts("for_each on import blocks", "1.7.0", "1.7.0"),
  removedBlocks: accepts("removed blocks", "1.7.0", "1.7.0"),
  removedLifecycle: accepts("a lifecycle in a removed block", "1.7.0", "1.10.0"),
  validationSeesModule: accepts("validation that refers to more than its variable", "1.9.0", "1.9.0"),
  uniqueTypeAttributes: refuses("an object type that names an attribute twice", "1.6.0", "1.6.0"),
  ephemeralSyntax: accepts("ephemeral resources, variables and outputs", "1.10.0", "1.11.0"),
  importIdentity: accepts("identity in import blocks", "1.12.0", "1.12.0"),
  quotesBackendInTitles: addedIn({
    about: "A second backend",
    terraform: "1.13.0",
    does: "puts backend in quotes in the error's title",
    didNot: "writes backend without quotes in the error's title",
    evidence: between("1.9.8", "1.15.5", "1.13.0"),
  }),
  cloudName: difference({
    about: "The cloud block in errors",
    terraform: [
      { from: "1.1.0", value: "Terraform Cloud", does: "calls it Terraform Cloud", evidence: inSource("1.1.0") },
      { from: "1.9.0", value: "HCP Terraform", does: "calls it HCP Terraform", evidence: inSource("1.9.0") },
    ],
    opentofu: [{ from: "1.6.0", value: "cloud", does: "names no product", evidence: recorded("OpenTofu 1.11.5") }],
  }),
  dropsOldBackends: refuses("the backends artifactory, etcd, manta and swift", "1.3.0"),
  computedBackends: onlyInOpenTofu("Variables in a backend", "variables and locals in a backend block", "1.8.0"),
  refusesPrereleaseConstraints: refuses("a pre-release in required_version", "1.5.0"),
  refusesExperiments: {
    ...refuses("experiments, outside its alpha releases", "1.8.0"),
    opentofu: [{ from: "1.6.0", value: false, does: "accepts experiments", evidence: recorded("OpenTofu 1.11.5") }],
  },
  warnsOfWrapping: difference({
    about: "Interpolation-only expressions",
    terraform: [
      { from: "0.12.0", value: false, does: "says nothing of them", evidence: inSource("0.12.13") },
      { from: "0.12.14", value: true, does: "warns of them", evidence: recorded("Terraform 0.12.31") },
      { from: "0.15.0", value: false, does: "says nothing of them", evidence: between("0.13.7", "1.3.9", "0.15.0") },
    ],
  }),
  staticEvaluation: onlyInOpenTofu("Early evaluation", "any variable in a module's source, without const", "1.8.0"),
  tofuSymbol: onlyInOpenTofu("tofu.workspace", "tofu.workspace", "1.8.0"),
  warnsOfProviderVersions: warns("a version in a provider block", "0.14.0"),
  warnsOfProxyProviders: warns(
    "empty provider blocks in modules, and providers passed under undeclared names",
    "1.2.0",
  ),
  dropsVendorProvisioners: refuses("the chef, habitat, puppet and salt-masterless provisioners", "0.15.0"),
  removedProvisioners: accepts("provisioners in a removed block", "1.9.0", "1.10.0"),
  refusesImportOfItself: refuses("an import that reads its own target, with an error of its own", "1.10.0", "1.11.0"),
  skipsModuleChecks: addedIn({
    about: "Imports, backends and warnings in a module",
    terraform: "1.15.0",
    does: "ignores them without a word",
    didNot: "refuses an import there, and warns of a backend",
    evidence: recorded("Terraform 1.5.7 and 1.15.5"),
  }),
  deprecatedReads: difference({
    about: "Reading what is deprecated",
    terraform: [
      { from: "0.12.0", value: undefined, does: "gives no warning", evidence: inSource("1.2.0") },
      {
        from: "1.3.0",
        value: "Deprecated attribute",
        does: "warns of an attribute",
        evidence: recorded("Terraform 1.5.7"),
      },
      {
        from: "1.15.0",
        value: "Deprecated value used",
        does: "warns of an attribute or an output",
        evidence: recorded("Terraform 1.15.5"),
      },
    ],
  }),
  actionBlocks: accepts("actions", "1.14.0"),
  deprecatedArguments: accepts("deprecated on variables and outputs", "1.15.0", "1.10.0"),
  outputTypes: accepts("type on outputs", "1.15.0"),
  constVariables: accepts("const on variables", "1.15.0", "1.12.0"),
  computedModuleSources: accepts("variables in a module's source", "1.15.0", "1.8.0"),
  encryptionBlocks: onlyInOpenTofu("State encryption", "the encryption block", "1.7.0"),
  removedForgetsByDefault: onlyInOpenTofu(
    "Removed blocks",
    "a removed block without a lifecycle as an order to forget",
    "1.7.0",
  ),
  tofuFiles: onlyInOpenTofu("Files named .tofu", "files named .tofu", "1.8.0"),
  providerForEach: onlyInOpenTofu("Repeated providers", "for_each on providers", "1.9.0"),
  enabledArgument: onlyInOpenTofu("Enabled", "enabled in lifecycle blocks", "1.11.0"),
};
