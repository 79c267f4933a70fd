import { cleanText, ParsedFiles, type FileFacts, type FileRequest, type Files } from "../base/index.ts";
import type { PlanOptions } from "../plans/index.ts";
import type { CloudSettings } from "../providers/index.ts";
import type { UserSchemas } from "../schema/index.ts";

export const STATE_FILE = "terraform.tfstate";
export const LOCK_FILE = ".terraform.lock.hcl";
/** In `Scenario.outside`, it says that the workspace's name came from the environment. */
export const WORKSPACE_VARIABLE = "TF_WORKSPACE";

/** All the input of a simulation, as plain JSON data. */
export interface Scenario extends PlanOptions {
  /**
   * Texts by path, as in a folder given to Terraform: configuration, local modules, tfvars, terraform.tfstate, the
   * lock file and whatever the file functions read. With `index.ts` or `__main__.py` and no .tf, it is Pulumi.
   */
  readonly files: Readonly<Record<string, string>>;
  /** Files whose text is not held: those that are not text, and those that are only listed or hashed. */
  readonly fileFacts?: Readonly<Record<string, FileFacts>>;
  /** Paths of files that came from outside the project's folder. They count for the plan, and are never shared. */
  readonly outside?: readonly string[];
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

/** Source files get plain line ends, for ranges to point into. What Terraform reads byte for byte is kept beside them. */
export function filesOf(
  scenario: Scenario,
  onRequest?: (request: FileRequest) => void,
  parsed: ParsedFiles = new ParsedFiles(),
): Files {
  const [texts, saved] = [new Map<string, string>(), new Map<string, string>()];
  for (const [path, text] of Object.entries(scenario.files)) {
    texts.set(path, isSourceFile(path) ? cleanText(text) : text);
    if (texts.get(path) !== text) saved.set(path, text);
  }
  return Object.assign(texts, { saved, facts: new Map(Object.entries(scenario.fileFacts ?? {})), onRequest, parsed });
}

export function isConfigurationFile(path: string): boolean {
  return /\.(tf|tofu)(\.json)?$/.test(path);
}

export function isPulumi({ files }: Scenario): boolean {
  const paths = Object.keys(files);
  return paths.some((path) => /^(index\.[tj]s|__main__\.py)$/.test(path)) && !paths.some(isConfigurationFile);
}

/** The files of a Pulumi project that its preview depends on. */
export function isPulumiFile(path: string): boolean {
  return /^(?:index\.[tj]s|__main__\.py|Pulumi(?:\.[\w-]+)?\.ya?ml|package\.json|requirements\.txt)$/.test(path);
}

/** False if no text so much as looks like a file function or a data source that reads files, which spares a simulation to find out. */
export function mayReadFiles({ files }: Scenario): boolean {
  return Object.entries(files).some(
    ([path, text]) =>
      isConfigurationFile(path) && /file\w*\s*(?:\(|\/\*)|\b(?:archive|local|local_sensitive)_file\b/.test(text),
  );
}

/** Whether there is a configuration or a Pulumi program to simulate. */
export function hasCode(scenario: Scenario): boolean {
  return Object.keys(scenario.files).some(isConfigurationFile) || isPulumi(scenario);
}
