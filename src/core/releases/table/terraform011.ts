import { addedIn, difference, documented, recorded } from "../difference.ts";

const ADDED_IN_0_11 = "rsadecrypt timeadd filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512";
const ADDED_IN_0_10 = "contains base64gzip flatten urlencode indent abs transpose chunklist";
const FUNCTION_LISTS = documented(
  "config/interpolate_funcs.go at each tag; a minor release has what its last patch has",
);

export const TERRAFORM_011 = {
  language: difference({
    about: "Configuration language",
    terraform: [
      {
        from: "0.9.0",
        value: "terraform011",
        does: "reads HCL 1 with interpolations",
        evidence: recorded("Terraform 0.11.14"),
      },
      {
        from: "0.12.0",
        value: "hcl2",
        does: "reads HCL 2, with typed values",
        evidence: recorded("Terraform 0.12.31"),
      },
    ],
  }),
  missingInterpolationFunctions: difference<readonly string[]>({
    about: "Interpolation functions",
    terraform: [
      {
        from: "0.9.0",
        value: `${ADDED_IN_0_10} ${ADDED_IN_0_11}`.split(" "),
        does: "has the functions of 0.9",
        evidence: FUNCTION_LISTS,
      },
      { from: "0.10.0", value: ADDED_IN_0_11.split(" "), does: "has the functions of 0.10", evidence: FUNCTION_LISTS },
      { from: "0.11.0", value: [], does: "has the functions of 0.11", evidence: recorded("Terraform 0.11.14") },
    ],
  }),
  partlyUnknownVariables: addedIn({
    about: "Lists that hold an unknown",
    terraform: "0.9.5",
    does: "can index the known elements of a variable that holds an unknown",
    didNot: "treats a variable that holds an unknown as unknown throughout",
    evidence: documented("Terraform 0.9.5 changelog; recorded on 0.11.14"),
  }),
  localValues: addedIn({
    about: "Local values",
    terraform: "0.10.3",
    does: "accepts locals blocks",
    didNot: "refuses locals blocks",
    evidence: documented("Terraform 0.10.3 changelog"),
  }),
  alignsWholeFlatPlan: addedIn({
    about: "Layout of flat plans",
    terraform: "0.10.4",
    does: "prints a legend and each id, and lines up the values of all resources",
    didNot: "leaves out each id, and lines up the values of each resource by itself",
    evidence: documented("command/format/plan.go at 0.9.1 and 0.10.4; recorded on 0.11.14"),
  }),
  labelsEachError: addedIn({
    about: "Layout of errors",
    terraform: "0.11.0",
    does: 'prints "Error:" before each error',
    didNot: "prints errors as a bulleted list",
    evidence: documented("command/command.go at 0.9.1; recorded on 0.11.14"),
  }),
  reportsOutputErrors: addedIn({
    about: "Errors in outputs",
    terraform: "0.11.0",
    does: "reports an error in an output",
    didNot: "leaves an output with an error unknown",
    evidence: documented("Terraform 0.11 upgrade guide; recorded on 0.11.14"),
  }),
};
