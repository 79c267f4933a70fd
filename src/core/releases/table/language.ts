import { addedIn, difference, documented, recorded, type Difference } from "../difference.ts";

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

function onlyInOpenTofu(about: string, from: string, does: string, didNot: string): Difference<boolean> {
  return {
    about,
    terraform: [{ from: "0.0.0", value: false, does: didNot, evidence: recorded("Terraform 1.15.5") }],
    opentofu: [{ from, value: true, does, evidence: recorded("OpenTofu 1.9.1 and 1.11.5") }],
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
  hasTfvarsFunctions: functionsAdded("encode_expr, encode_tfvars and decode_tfvars", "1.8.1", "1.10.0"),
  hasTemplatestring: functionsAdded("templatestring", "1.9.0", "1.7.0"),
  hasEphemeralasnull: functionsAdded("ephemeralasnull", "1.10.0", "1.11.0"),
  hasConvert: functionsAdded("convert", "1.15.0"),
  hasCidrcontains: onlyInOpenTofu(
    "Functions: cidrcontains, base64gunzip and urldecode",
    "1.7.0",
    "has cidrcontains, base64gunzip and urldecode",
    "lacks cidrcontains, base64gunzip and urldecode",
  ),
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
  nestedTemplates: onlyInOpenTofu(
    "Templates inside templates",
    "1.7.0",
    "lets a template call the template functions, and templatestring take and give any value",
    "refuses a template function inside a template",
  ),
};

const UNKNOWNS = {
  refinesUnknowns: addedIn({
    about: "Refined unknowns",
    terraform: "1.6.0",
    opentofu: "1.6.0",
    does: "remembers that an unknown is not null, how it begins, and the bounds of its size",
    didNot: "knows nothing of an unknown but its type",
    evidence: recorded("Terraform 1.5.7 and 1.6.6"),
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
    evidence: recorded("Terraform 1.11.2 and 1.12.2"),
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
    terraform: "0.14.1",
    does: "gives an empty tuple",
    didNot: "gives an unknown",
    evidence: documented("the changelog of HCL 2.7.2"),
  }),
  flattenWaitsForUntyped: addedIn({
    about: "flatten with an unknown of no type",
    terraform: "1.0.2",
    does: "gives an unknown, since that element may be a list",
    didNot: "counts it as one element",
    evidence: documented("zclconf/go-cty #106"),
  }),
  formatTakesUntyped: addedIn({
    about: "format with null or an unknown of no type",
    terraform: "1.12.0",
    opentofu: "1.10.0",
    does: "formats null, and gives an unknown string for an unknown of no type",
    didNot: "gives an unknown of no type for either",
    evidence: documented("the changelog of go-cty 1.16.1"),
  }),
};

const MARKS = {
  conditionalSpreadsMarks: addedIn({
    about: "Sensitive parts of a conditional",
    terraform: "1.10.0",
    opentofu: "1.10.0",
    does: "makes a conditional sensitive if its condition or either result is",
    didNot: "makes a conditional sensitive only if the chosen result is",
    evidence: recorded("Terraform 1.9.8 and 1.10.3"),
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
    evidence: recorded("Terraform 1.6.6 and 1.7.5"),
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
  typedMerge: addedIn({
    about: "merge",
    terraform: "0.13.0",
    does: "merges maps that hold unknowns, skips nulls, and gives a map for maps of one type",
    didNot: "refuses null, gives an unknown if any element is unknown, and always gives an object",
    evidence: recorded("Terraform 0.12.31 and 0.13.7"),
  }),
  refusesRepeatedJsonKeys: addedIn({
    about: "jsondecode with a repeated key",
    terraform: "1.12.0",
    opentofu: "1.10.0",
    does: "refuses a key whose two values differ in type",
    didNot: "takes the later value",
    evidence: documented("the changelog of go-cty 1.16.2"),
  }),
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
  negativeTupleIndex: addedIn({
    about: "element of a tuple with a negative index",
    terraform: "1.12.0",
    opentofu: "1.10.0",
    does: "counts it from the end",
    didNot: "refuses it",
    evidence: documented("the changelog of go-cty 1.16.2"),
  }),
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
