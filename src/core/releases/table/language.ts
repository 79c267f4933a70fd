import {
  addedIn,
  addedInOpenTofu,
  between,
  difference,
  documented,
  guessedFrom,
  recorded,
  type Difference,
  type Era,
} from "../difference.ts";

function functionsAdded(names: string, terraform: string, opentofu?: string): Difference<boolean> {
  return addedIn({
    about: `Functions: ${names}`,
    terraform,
    opentofu,
    does: `has ${names}`,
    didNot: `lacks ${names}`,
    evidence: documented(`the function table of Terraform ${terraform}`),
  });
}

/** A fix in go-cty 1.16.1 or 1.16.2. Terraform took them up for 1.10.5, but 1.11 had branched off without them. */
function fixedInCty(version: string, about: string, does: string, didNot: string): Difference<boolean> {
  const evidence = documented(`the changelog of go-cty ${version}`);
  const era = (from: string, value: boolean): Era<boolean> => ({ from, value, does: value ? does : didNot, evidence });
  return {
    about,
    terraform: [era("0.0.0", false), era("1.10.5", true), era("1.11.0", false), era("1.12.0", true)],
    opentofu: [era("1.10.0", true)],
  };
}

const FUNCTIONS = {
  hasRangeAndYaml: functionsAdded("range, uuidv5, yamldecode and yamlencode", "0.12.2"),
  hasAbspath: functionsAdded("abspath", "0.12.4"),
  hasRegex: functionsAdded("regex and regexall", "0.12.7"),
  hasFileset: functionsAdded("fileset", "0.12.8"),
  hasCidrsubnets: functionsAdded("cidrsubnets and parseint", "0.12.10"),
  hasTrim: functionsAdded("trim, trimprefix and trimsuffix", "0.12.17"),
  hasTry: functionsAdded("try and can", "0.12.20"),
  hasSetsubtract: functionsAdded("setsubtract", "0.12.21"),
  hasSum: functionsAdded("sum", "0.13.0"),
  hasAlltrue: functionsAdded("alltrue, anytrue, textdecodebase64 and textencodebase64", "0.14.0"),
  hasSensitive: functionsAdded("one, sensitive and nonsensitive", "0.15.0"),
  hasStartswith: functionsAdded("startswith, endswith and timecmp", "1.3.0"),
  hasStrcontains: functionsAdded("strcontains and plantimestamp", "1.5.0"),
  hasIssensitive: functionsAdded("issensitive", "1.8.0", "1.7.0"),
  hasTfvarsFunctions: functionsAdded("encode_expr, encode_tfvars and decode_tfvars", "1.8.0", "1.10.0"),
  hasTemplatestring: functionsAdded("templatestring", "1.9.0", "1.7.0"),
  hasEphemeralasnull: functionsAdded("ephemeralasnull", "1.10.0", "1.11.0"),
  hasConvert: functionsAdded("convert", "1.15.0"),
  hasCidrcontains: addedInOpenTofu({
    about: "Functions: cidrcontains, base64gunzip and urldecode",
    opentofu: "1.7.0",
    does: "has cidrcontains, base64gunzip and urldecode",
    didNot: "lacks cidrcontains, base64gunzip and urldecode",
    evidence: documented("the changelog of OpenTofu 1.7.0"),
  }),
  hasDefaults: difference({
    about: "Functions: defaults",
    terraform: [
      { from: "0.0.0", value: false, does: "lacks defaults", evidence: recorded("Terraform 0.13.7") },
      {
        from: "0.14.0",
        value: true,
        does: "has defaults, as an experiment",
        evidence: documented("the function table of Terraform 0.14.0"),
      },
      { from: "1.3.0", value: false, does: "no longer has defaults", evidence: recorded("Terraform 1.3.9") },
    ],
  }),
  dropsListAndMap: addedIn({
    about: "Functions: list and map",
    terraform: "0.15.0",
    does: "refuses list() and map(), in favour of tolist() and tomap()",
    didNot: "has list() and map()",
    evidence: documented("the Terraform 0.15 upgrade guide"),
  }),
  nestedTemplates: addedInOpenTofu({
    about: "Templates inside templates",
    opentofu: "1.7.0",
    does: "lets a template call the template functions, and templatestring take and give any value",
    didNot: "refuses a template function inside a template",
    evidence: documented("the changelog of OpenTofu 1.7.0"),
  }),
};

const UNKNOWNS = {
  refinesUnknowns: addedIn({
    about: "Refined unknowns",
    terraform: "1.6.0",
    opentofu: "1.6.0",
    does: "remembers that an unknown is not null, how it begins, and the bounds of its size",
    didNot: "knows nothing of an unknown but its type",
    evidence: between("1.5.7", "1.7.5", "1.6.0"),
  }),
  triesUnknowns: addedIn({
    about: "try and can with unknowns",
    terraform: "1.6.0",
    opentofu: "1.6.0",
    does: "evaluates the arguments of try and can, and gives an unknown only if the result holds one",
    didNot: "gives an unknown from try and can as soon as an argument refers to anything unknown",
    evidence: documented("hashicorp/hcl #622"),
  }),
  shortCircuits: addedIn({
    about: "&& and || stop early",
    terraform: "1.12.0",
    opentofu: "1.10.0",
    does: "lets one operand of && or || decide, whatever errors or unknowns the other has",
    didNot: "needs both operands of && and || to be valid and known",
    evidence: between("1.11.2", "1.13.5", "1.12.0"),
  }),
  splatOfUnknownIsUnknown: addedIn({
    about: "[*] on one unknown value",
    terraform: "1.1.0",
    does: "gives an unknown, since the value may turn out null",
    didNot: "gives a tuple of one unknown element",
    evidence: documented("hashicorp/hcl #493"),
  }),
  lookupInPartlyKnown: addedIn({
    about: "lookup in a map that holds an unknown",
    terraform: "0.14.0",
    does: "gives the element that is asked for",
    didNot: "gives an unknown, whichever element is asked for",
    evidence: documented("hashicorp/terraform #26427"),
  }),
  setLengthMayBeUnknown: addedIn({
    about: "A set with unknown members",
    terraform: "0.14.0",
    does: "takes its length and its overlaps to be unknown, since members may turn out equal",
    didNot: "counts every unknown member as distinct",
    evidence: documented("the changelog of go-cty 1.6.0"),
  }),
  containsWaits: addedIn({
    about: "contains with an unknown element",
    terraform: "0.13.0",
    does: "gives an unknown",
    didNot: "gives true",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
  splatOfNullIsEmpty: addedIn({
    about: "[*] on null without a type",
    terraform: "0.14.0",
    does: "gives an empty tuple",
    didNot: "gives an unknown",
    evidence: documented("the changelog of HCL 2.7.2"),
  }),
  flattenWaitsForUntyped: addedIn({
    about: "flatten with an unknown of no type",
    terraform: "1.0.1",
    does: "gives an unknown, since that element may be a list",
    didNot: "counts it as one element",
    evidence: documented("zclconf/go-cty #106"),
  }),
  formatTakesUntyped: fixedInCty(
    "1.16.1",
    "format with null or an unknown of no type",
    "formats null, and gives an unknown string for an unknown of no type",
    "gives an unknown of no type for either",
  ),
};

const MARKS = {
  conditionalSpreadsMarks: addedIn({
    about: "Sensitive parts of a conditional",
    terraform: "1.10.0",
    opentofu: "1.10.0",
    does: "makes a conditional sensitive if its condition or either result is",
    didNot: "makes a conditional sensitive only if the chosen result is",
    evidence: recorded("Terraform 1.9.8 and 1.10.3"),
    opentofuEvidence: guessedFrom("OpenTofu 1.11.5"),
  }),
  unknownResultsKeepMarks: addedIn({
    about: "Sensitive arguments of a function whose result is unknown",
    terraform: "1.10.0",
    opentofu: "1.10.0",
    does: "keeps the unknown result sensitive",
    didNot: "forgets that the result is sensitive until it is known",
    evidence: documented("zclconf/go-cty #196"),
  }),
  needlessNonsensitive: addedIn({
    about: "nonsensitive of a plain value",
    terraform: "1.7.0",
    opentofu: "1.7.0",
    does: "lets nonsensitive take a value that is not sensitive",
    didNot: "refuses nonsensitive of a value that is not sensitive",
    evidence: between("1.5.7", "1.7.5", "1.7.0"),
  }),
  unknownMayBeSensitive: addedIn({
    about: "issensitive of an unknown",
    terraform: "1.10.0",
    opentofu: "1.11.0",
    does: "gives an unknown, since the value may turn out sensitive",
    didNot: "gives false",
    evidence: recorded("Terraform 1.9.8 and 1.10.3"),
  }),
};

const RESULTS = {
  convertsUntyped: addedIn({
    about: "tostring and its like, of null or an unknown of no type",
    terraform: "1.2.0",
    does: "gives the result the type that is asked for",
    didNot: "leaves the result without a type",
    evidence: between("0.13.7", "1.3.9", "1.2.0"),
  }),
  yamlIntegers: difference({
    about: "Integers in yamldecode",
    terraform: [
      { from: "0.12.0", value: "decimal", does: "reads 1_000 but not 0x1F", evidence: recorded("Terraform 0.12.31") },
      { from: "0.13.0", value: "loose", does: "reads 1_000 and -0x1F", evidence: recorded("Terraform 0.13.7") },
      { from: "1.10.0", value: "strict", does: "follows YAML 1.2", evidence: recorded("Terraform 1.10.3") },
    ],
    opentofu: [{ from: "1.9.0", value: "strict", does: "follows YAML 1.2", evidence: recorded("OpenTofu 1.9.1") }],
  }),
  decodesNullYaml: addedIn({
    about: "yamldecode of a null document",
    terraform: "1.4.0",
    does: "gives null",
    didNot: "gives an unknown",
    evidence: between("1.3.9", "1.5.7", "1.4.0"),
  }),
  shortGroupNames: addedIn({
    about: "(?<name>…) in a pattern",
    terraform: "1.5.7",
    does: "takes it for (?P<name>…)",
    didNot: "refuses it",
    evidence: recorded("Terraform 1.3.9 and 1.5.7; it depends on the Go that built the binary"),
  }),
  typedMerge: addedIn({
    about: "merge",
    terraform: "0.13.0",
    does: "merges maps that hold unknowns, skips nulls, and gives a map for maps of one type",
    didNot: "refuses null, gives an unknown if any element is unknown, and always gives an object",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
  refusesRepeatedJsonKeys: fixedInCty(
    "1.16.2",
    "jsondecode with a repeated key",
    "refuses a key whose two values differ in type",
    "takes the later value",
  ),
  encodesNull: addedIn({
    about: "jsonencode(null)",
    terraform: "0.13.0",
    does: "gives the text null",
    didNot: "refuses it",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
  blamesFileArgument: addedIn({
    about: "Errors of file, templatefile and rsadecrypt",
    terraform: "0.13.0",
    does: "points at the argument",
    didNot: "points at the call",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
  strictTimestamps: addedIn({
    about: "Timestamps in formatdate and timeadd",
    terraform: "1.6.0",
    opentofu: "1.6.0",
    does: "takes only timestamps that follow RFC 3339 to the letter",
    didNot: "also takes a timestamp with a one-digit hour",
    evidence: documented("zclconf/go-cty #152"),
  }),
  negativeTupleIndex: fixedInCty(
    "1.16.2",
    "element of a tuple with a negative index",
    "counts it from the end",
    "refuses it",
  ),
  negativeElementIndex: addedIn({
    about: "element with a negative index",
    terraform: "1.10.0",
    opentofu: "1.10.0",
    does: "counts a negative index from the end",
    didNot: "refuses a negative index",
    evidence: documented("the changelog of go-cty 1.15.0"),
  }),
};

export const LANGUAGE = { ...FUNCTIONS, ...UNKNOWNS, ...MARKS, ...RESULTS };
