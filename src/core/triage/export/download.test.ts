import { expect, test } from "vitest";
import { applied } from "../../disclose/disclose.testing.ts";
import { loader } from "../../session/simulate.testing.ts";
import { downloadFiles } from "./download.ts";

// Terraform 1.15.5 plans no changes with these files and this command.
test("a download keeps its workspace and its flags, and goes to no remote backend", async () => {
  const source = `terraform {\n  backend "s3" { bucket = "x" }\n}\nvariable "a" { sensitive = true }\nvariable "b" {}\nresource "terraform_data" "t" { input = [var.a, var.b] }\n`;
  const scenario = await applied({
    files: { "main.tf": source, "env/a.tfvars": 'a = "swordfish"\n' },
    varFiles: ["env/a.tfvars"],
    variables: { b: "fl${ag}" },
    workspace: "blue",
  });
  const files = Object.fromEntries(await downloadFiles(scenario, loader));
  expect(files).toMatchObject({
    "env/a.tfvars": 'a = "withheld-1"\n',
    "terraform.tfstate.d/blue/terraform.tfstate": expect.stringContaining("withheld-1"),
    "whyplan.auto.tfvars": 'b = "fl$${ag}"\n',
    "whyplan_override.tf": expect.stringContaining('backend "local" {}'),
    "WHYPLAN.txt": expect.stringContaining(
      "terraform init -force-copy && TF_WORKSPACE=blue terraform plan -refresh=false -var-file=env/a.tfvars -var-file=whyplan.auto.tfvars",
    ),
  });
});
