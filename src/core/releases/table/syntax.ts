import { difference, recorded } from "../difference.ts";

export const SYNTAX = {
  functionNamespaces: difference({
    about: "Provider functions",
    terraform: [
      { from: "0.9.0", value: false, does: "cannot read `::`", evidence: recorded("Terraform 1.7.5") },
      { from: "1.8.0", value: true, does: "reads `provider::`", evidence: recorded("Terraform 1.8.5") },
    ],
  }),
  unclosedBracketErrors: difference({
    about: "Unclosed",
    terraform: [
      { from: "0.9.0", value: false, does: "at end", evidence: recorded("Terraform 0.12.31") },
      { from: "1.1.0", value: true, does: "at bracket", evidence: recorded("Terraform 1.3.9") },
    ],
  }),
};
