import { difference, recorded } from "../difference.ts";

export const HIL = {
  language: difference({
    about: "Configuration language",
    terraform: [
      { from: "0.9.0", value: "hil", does: "reads HCL 1 with interpolations", evidence: recorded("Terraform 0.11.14") },
      {
        from: "0.12.0",
        value: "hcl2",
        does: "reads HCL 2, with typed values",
        evidence: recorded("Terraform 0.12.31"),
      },
    ],
  }),
};
