import { cleanText, type Files } from "../base/index.ts";
import type { PlanOptions } from "../plans/index.ts";
import type { CloudSettings } from "../providers/index.ts";
import type { UserSchemas } from "../schema/index.ts";

export const STATE_FILE = "terraform.tfstate";

/** All the input of a simulation, as plain JSON data. */
export interface Scenario extends PlanOptions {
  /**
   * Texts by path, as in a folder given to Terraform: configuration, local modules, tfvars, terraform.tfstate, the
   * lock file and whatever the file functions read. With `index.ts` or `__main__.py` and no .tf, it is Pulumi.
   */
  readonly files: Readonly<Record<string, string>>;
  /** Values of root variables as `-var` takes them. They win over tfvars. */
  readonly variables?: Readonly<Record<string, string>>;
  /** `1.15.5` or `tofu-1.11.5`. If absent, the newest that the configuration allows. */
  readonly terraform?: string;
  /** Releases by short name, such as `aws`. One that is absent comes from the lock file or the constraints. */
  readonly providers?: Readonly<Record<string, string>>;
  /** HCL expressions in place of stand-ins, by assumption id. */
  readonly standIns?: Readonly<Record<string, string>>;
  readonly cloud?: CloudSettings;
  /** The user's own `terraform providers schema -json`, parsed. */
  readonly schemas?: UserSchemas;
  /** What someone reported about it: their words, plan output and errors. */
  readonly reported?: string;
  /** A real plan, as `terraform show -json` or `terraform plan` printed it. It is explained in place of a simulated one. */
  readonly plan?: string;
}

export function isSourceFile(path: string): boolean {
  return /\.(tf|tofu|tfvars|tfstate|hcl|ts|js|py)(\.json)?$/.test(path);
}

/** The texts that ranges point into. A file that only a function reads stays as it was saved, as for Terraform. */
export function filesOf(scenario: Scenario): Files {
  return new Map(
    Object.entries(scenario.files).map(([path, text]) => [path, isSourceFile(path) ? cleanText(text) : text]),
  );
}

export function isConfigurationFile(path: string): boolean {
  return /\.(tf|tofu)(\.json)?$/.test(path);
}

export function isPulumi({ files }: Scenario): boolean {
  const paths = Object.keys(files);
  return paths.some((path) => /^(index\.[tj]s|__main__\.py)$/.test(path)) && !paths.some(isConfigurationFile);
}

/** Whether there is a configuration or a Pulumi program to simulate. */
export function hasCode(scenario: Scenario): boolean {
  return Object.keys(scenario.files).some(isConfigurationFile) || isPulumi(scenario);
}
