import { realPlan } from "../real/plan.ts";
import { inWorkingDirectory, type Answer, type Project } from "../real/working-directory.ts";

export interface Question extends Project {
  /** A shell command to run after `terraform init`. Without one, the answer is the plan. */
  readonly shell?: string;
}

/** Asks a real Terraform, offline. */
export function askOracle({ shell: command, ...project }: Question): Answer {
  return inWorkingDirectory(project, (shell) => (command ? shell(command) : realPlan(shell)));
}
